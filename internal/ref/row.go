package ref

import (
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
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
		neighbours := slices.Concat(namesakes[max(at-1, 0):at], namesakes[at+1:min(at+2, len(namesakes))])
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

// digests remembers the rows that have been hashed, since many refs share each.
type digests map[place]uint64

type place struct {
	doc *dom.Document
	row Row
}

func (known digests) of(doc *dom.Document, row Row) uint64 {
	n := doc.Node(row.ID)
	if digest, done := known[place{doc, row}]; done || row.ID == 0 {
		return digest
	}
	hash := fnv.New64a()
	for offset := -row.Reach; offset <= row.Reach; offset++ {
		if part := n.Sibling(offset); part != nil {
			describe(hash, part)
			if row.Flat {
				write(hash, n.Parent.TextBefore(int(part.Index))+" "+n.Parent.TextBefore(int(part.Index)+1))
			}
		}
	}
	known[place{doc, row}] = hash.Sum64()
	return hash.Sum64()
}

// describe writes the words and keys of a subtree, without what changes of its own accord or by typing.
func describe(w io.Writer, n *dom.Node) {
	for _, attr := range n.Attrs {
		if isKey(attr.Name) {
			write(w, attr.Value)
		}
	}
	if n.Editable() || n.Tag == "textarea" {
		return
	}
	aria.Content(n, func(text string) { write(w, text) }, func(child *dom.Node) {
		if role := aria.Role(child); role != "status" && role != "timer" {
			describe(w, child)
		}
	})
}

func isKey(attribute string) bool {
	return slices.Contains([]string{"href", "alt", "aria-label", "aria-rowindex", "aria-posinset"}, attribute) ||
		strings.HasSuffix(attribute, "id") && !strings.HasSuffix(attribute, "valid") ||
		strings.HasSuffix(attribute, "key") || strings.HasPrefix(attribute, "data-") && strings.HasSuffix(attribute, "index")
}

func write(w io.Writer, text string) {
	if words := dom.Normalize(text); words != "" {
		_, _ = io.WriteString(w, words+"\x00") // a hash takes every write
	}
}

// linkOf digests where a link leads, which may hold a token.
func linkOf(n *dom.Node) uint64 {
	if !n.Has("href") {
		return 0
	}
	hash := fnv.New64a()
	write(hash, n.Attr("href"))
	return hash.Sum64()
}
