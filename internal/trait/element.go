package trait

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Named returns the first class of n that says what it is, or "".
func Named(n *dom.Node) string {
	for _, class := range n.Classes {
		if volatile.Class(class) == volatile.Plain {
			return class
		}
	}
	return ""
}

// IsCell reports whether n is a cell of a table.
func IsCell(n *dom.Node) bool { return n.Tag == "td" || n.Tag == "th" }

// IsHeading reports whether n is one of h1 to h6.
func IsHeading(n *dom.Node) bool { return len(n.Tag) == 2 && n.Tag[0] == 'h' && n.Tag[1] <= '6' }

// Alike reports whether two elements have the same tag and classes.
func Alike(a, b *dom.Node) bool { return a.Tag == b.Tag && slices.Equal(a.Classes, b.Classes) }

// Label returns the element before n if that says what n holds, as in "<b>Size:</b> <span>…", or nil.
func Label(n *dom.Node) *dom.Node {
	label := n.Sibling(-1)
	if label != nil && (label.Tag == "dt" && n.Tag == "dd" || label.Tag == "label" || strings.HasSuffix(label.Squashed(), ":")) {
		return label
	}
	return nil
}

// Spread returns at most a few of the nodes to stand for all, evenly from the first to the last.
func Spread(nodes []*dom.Node, few int) []*dom.Node {
	spread := make([]*dom.Node, min(len(nodes), few))
	for i := range spread {
		spread[i] = nodes[i*(len(nodes)-1)/max(len(spread)-1, 1)]
	}
	return spread
}
