package table

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Records returns the rows that a list's members stand for. People click on titles and cells, so
// these are the widest ancestors that each hold one member and are all alike, if they hold more
// than the members do.
func Records(members []*dom.Node) []*dom.Node {
	records := members
	for level := members; len(members) > 1; {
		parents := make([]*dom.Node, len(level))
		var grown int
		for i, n := range level {
			parent := n.ParentOrHost()
			parents[i] = parent
			if parent == nil || parent.Tag != parents[0].Tag || i > 0 && (parents[i-1].Contains(parent) || parent.Contains(parents[i-1])) {
				return records
			}
			if len(parent.Squashed()) > len(records[i].Squashed()) || parent.Has("href") || len(parent.Children) > 1 {
				grown++
			}
		}
		if level = parents; 2*grown > len(level) {
			records = level
		}
	}
	return records
}

// LeftOut returns the rows near the records that have an element like the members and yet none of
// them. The list passed these over on purpose, so the table does too.
func LeftOut(records, members []*dom.Node) []*dom.Node {
	around := dom.CommonAncestor(records...)
	example, rise := members[0], members[0].Depth-records[0].Depth
	var rows []*dom.Node
	for _, n := range around.Under(around.Doc.WithTag(example.Tag)) {
		if n.Depth != example.Depth || !slices.Equal(n.Classes, example.Classes) || n.Index != example.Index && len(n.Classes) == 0 || n.Squashed() == "" {
			continue
		}
		for range rise {
			n = n.Parent
		}
		if !dom.Holds(records, n) {
			rows = append(rows, n)
		}
	}
	return dom.Sort(rows)
}
