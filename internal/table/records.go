package table

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// records returns the rows that a list's members stand for. People click on titles and cells, so
// these are the widest ancestors that each hold one member and are all alike, if they hold more
// than the members do.
func records(members []*dom.Node) []*dom.Node {
	widest := members
	for level := members; len(members) > 1; {
		parents := make([]*dom.Node, len(level))
		var grown int
		for i, n := range level {
			parent := n.ParentOrHost()
			parents[i] = parent
			if parent == nil || parent.Tag != parents[0].Tag || i > 0 && (parents[i-1].Contains(parent) || parent.Contains(parents[i-1])) {
				return widest
			}
			if len(parent.Squashed()) > len(widest[i].Squashed()) || parent.Has("href") || len(parent.Children) > 1 {
				grown++
			}
		}
		if level = parents; 2*grown > len(level) {
			widest = level
		}
	}
	return widest
}

// Rows returns the rows that a list's members stand for: their records, and the rows of the same
// name among those that lack the field, such as a sold-out card in a list of prices. A row that
// has the field was left out of the list on purpose.
func Rows(members []*dom.Node) []*dom.Node {
	rows := records(members)
	name, field := trait.Named(rows[0]), members[0]
	if rows[0] == field || name == "" {
		return rows
	}
	isField := func(n *dom.Node) bool { return n.Tag == field.Tag && trait.Named(n) == trait.Named(field) }
	var lacking []*dom.Node
	for _, n := range dom.CommonAncestor(rows...).Under(field.Doc.WithClass(name)) {
		if n.Tag == rows[0].Tag && n.Depth == rows[0].Depth && !dom.Holds(rows, n) && isOrdinary(n, rows[0]) && !slices.ContainsFunc(n.Descendants(), isField) {
			lacking = append(lacking, n)
		}
	}
	return dom.Sort(append(lacking, rows...))
}

// isOrdinary reports whether n has a part that the row has too, unlike an advert or a heading.
func isOrdinary(n, row *dom.Node) bool {
	return slices.ContainsFunc(n.Children, func(part *dom.Node) bool {
		return slices.ContainsFunc(row.Children, func(own *dom.Node) bool { return trait.Alike(own, part) })
	})
}
