package fingerprint

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Limits that keep a fingerprint small.
const (
	neighbours = 4
	maxRecord  = 6
	maxAbove   = 14
	maxLineage = 4
)

// Place is where an element stands.
type Place struct {
	// Before and After are the runs on each side, nearest first.
	Before Digests `json:"before,omitempty"`
	After  Digests `json:"after,omitempty"`
	// Record has the runs of the row or card that the element has to itself.
	Record Digests `json:"record,omitempty"`
	// Above has the ids, classes and telling tags of its ancestors, nearest first.
	Above Digests `json:"above,omitempty"`
	// Column holds the heading of its column in a table, if there is one.
	Column Digests `json:"column,omitempty"`
	// Route holds digests of its path, by RouteExact and the like.
	Route Digests `json:"route"`
	// At is how far into the document it stands, in thousandths.
	At int `json:"at"`
}

// The places in Place.Route. After them come the tags of ever more ancestors.
const (
	// RouteExact is the whole path with positions, and RouteTags that without them.
	RouteExact = iota
	RouteTags
	// RouteNear is the positions of the last three steps.
	RouteNear
	RouteLineage
)

// PlaceOf describes where n stands among its twins, which are in document order and may hold n.
func PlaceOf(n *dom.Node, twins []*dom.Node) Place {
	return Place{
		Before: beside(n, true), After: beside(n, false), Record: recordRuns(n, twins),
		Above: above(n), Column: Digests(nil).add(columnOf(n)), Route: route(n), At: int(1000 * int64(n.Order) / int64(len(n.Doc.Nodes))),
	}
}

// recordOf returns the largest element around n that holds none of its twins. Without twins
// it is the row that n is in, or nil.
func recordOf(n *dom.Node, twins []*dom.Node) *dom.Node {
	first, after := dom.FirstFrom(twins, n.Order), dom.FirstFrom(twins, n.End)
	for first > 0 && twins[first-1].Contains(n) {
		first--
	}
	if first == 0 && after == len(twins) {
		for n != nil && n.Tag != "tr" && n.Attr("role") != "row" {
			n = n.Parent
		}
		return n
	}
	for (first == 0 || !n.Parent.Contains(twins[first-1])) && (after == len(twins) || !n.Parent.Contains(twins[after])) {
		n = n.Parent
	}
	return n
}

// recordRuns starts from the record's top, where its title is, and not from the element, where
// the other buttons of the row are.
func recordRuns(n *dom.Node, twins []*dom.Node) (runs Digests) {
	record := recordOf(n, twins)
	if record == nil {
		return nil
	}
	w := walk{runs: make([]Run, 0, maxRecord), want: maxRecord, nodes: reach, skip: n}
	w.inside(record)
	// A row's number passes to the next row, so it counts only where there is nothing else.
	words := slices.ContainsFunc(w.runs, func(run Run) bool { return !run.counter })
	for _, run := range w.runs {
		if !words || !run.counter {
			runs = runs.add(run.Digest)
		}
	}
	return runs
}

func columnOf(n *dom.Node) Digest {
	for n != nil && n.Tag != "td" {
		n = n.Parent
	}
	table := n
	for table != nil && table.Tag != "table" {
		table = table.Parent
	}
	if table == nil {
		return 0
	}
	rows := table.Under(n.Doc.WithTag("tr"))
	if len(rows) == 0 || len(rows[0].Children) != len(n.Parent.Children) {
		return 0
	}
	if heading := rows[0].Children[n.Index]; heading.Tag == "th" {
		return WordingOf(heading)
	}
	return 0
}

func above(n *dom.Node) Digests {
	var room [64]Digest
	names := Digests(room[:0])
	for outer := n.ParentOrHost(); outer != nil && outer.Tag != "body" && len(names) < len(room)-3; outer = outer.ParentOrHost() {
		if outer.Tag != "div" && outer.Tag != "span" {
			names = names.add(digestOf(outer.Tag))
		}
		names = names.add(Stem(outer.Attr("id")))
		if len(outer.Classes) > 0 {
			names = names.add(Stem(outer.Classes[0]))
		}
	}
	// The nearest say what it is part of and the outermost which region it is in.
	if len(names) > maxAbove {
		names = append(names[:maxAbove/2], names[len(names)-maxAbove/2:]...)
	}
	return append(Digests(nil), names...)
}

func route(n *dom.Node) Digests {
	parts := make(Digests, RouteLineage, RouteLineage+maxLineage/2)
	for depth := 1; n.Parent != nil; n, depth = n.Parent, depth+1 {
		parts[RouteTags] = parts[RouteTags].with(n.Tag)
		parts[RouteExact] = (parts[RouteExact] + Digest(n.TypeIndex)).with(n.Tag)
		if depth <= 3 {
			parts[RouteNear] = parts[RouteExact]
		}
		if depth <= maxLineage && depth%2 == 0 {
			parts = append(parts, parts[RouteTags])
		}
	}
	return parts
}
