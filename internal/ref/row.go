package ref

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

const (
	// rowText is the most text that passes for a row when nothing shows that it repeats.
	rowText = 2000
	// rowCells is the most siblings that pass for one row of a list without row elements.
	rowCells = 20
)

// Row is the part of the page that says what an element is about: an element, or none for ID 0.
type Row struct {
	ID dom.ID `json:"id"`
	// Flat adds the text beside it, and Reach siblings on each side, for rows that nothing wraps.
	Flat  bool `json:"flat,omitempty"`
	Reach int  `json:"reach,omitempty"`
}

func (r Row) holds(n *dom.Node) bool {
	row := n.Doc.Node(r.ID)
	return row != nil && row.Contains(n)
}

// rowOf returns the larger of the list item around n and the part of the page that n has to
// itself among its namesakes, which are in document order.
func rowOf(n *dom.Node, role string, namesakes []*dom.Node) Row {
	item := itemAround(n)
	if len(namesakes) > 1 && !slices.Contains(regions, role) {
		at := dom.FirstFrom(namesakes, n.Order)
		neighbours := append(append(make([]*dom.Node, 0, 2), namesakes[max(at-1, 0):at]...), namesakes[at+1:min(at+2, len(namesakes))]...)
		if own := share(n, neighbours); item == nil || own.Contains(item) {
			return flatten(own, neighbours)
		}
	}
	if item == nil {
		return Row{}
	}
	return Row{ID: item.ID}
}

// regions are the roles whose content changes while they stay what they are.
var regions = []string{"status", "alert", "dialog", "alertdialog", "list", "listbox", "menu", "tabpanel", "iframe"}

func itemAround(n *dom.Node) *dom.Node {
	for at := n; at != nil && (at == n || len(at.Squashed()) <= rowText); at = at.ParentOrHost() {
		if role := at.Attr("role"); at.Tag == "li" || at.Tag == "tr" || role == "row" || role == "listitem" || role == "treeitem" {
			return at
		}
	}
	return nil
}

func share(n *dom.Node, neighbours []*dom.Node) *dom.Node {
	repeats := slices.ContainsFunc(neighbours, func(other *dom.Node) bool { return other.Depth == n.Depth })
	own := n
	for outer := own.ParentOrHost(); outer != nil; own, outer = outer, outer.ParentOrHost() {
		if slices.ContainsFunc(neighbours, outer.Contains) || !repeats && len(outer.Squashed()) > rowText {
			break
		}
	}
	return own
}

// flatten widens a row over the siblings that stand between it and the next.
func flatten(own *dom.Node, neighbours []*dom.Node) Row {
	for distance := 1; distance <= rowCells; distance++ {
		for _, sibling := range []*dom.Node{own.Sibling(-distance), own.Sibling(distance)} {
			if sibling != nil && slices.ContainsFunc(neighbours, sibling.Contains) {
				return Row{ID: own.ID, Flat: true, Reach: distance - 1}
			}
		}
	}
	return Row{ID: own.ID}
}
