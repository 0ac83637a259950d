package table

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// slots lists what there is to read in a row and in the siblings that belong to it.
func (t *Table) slots(row *dom.Node, covered map[slot]*proposal) []slot {
	w := &slotWalk{rows: t.rows, row: row, covered: covered}
	w.visit(row, false)
	for _, trailer := range t.trailers(row) {
		w.visit(trailer, false)
	}
	return w.slots
}

type slotWalk struct {
	rows    []*dom.Node
	row     *dom.Node
	covered map[slot]*proposal
	slots   []slot
}

func (w *slotWalk) add(n *dom.Node, attribute string) { w.slots = append(w.slots, slot{n, attribute}) }

// visit passes over the bare parts of a text that is a slot already.
func (w *slotWalk) visit(n *dom.Node, inText bool) {
	row := w.row
	if n != row && dom.Holds(w.rows, n) || n.Foreign || slices.Contains(recipe.SilentTags, n.Tag) || n.Tag == "select" {
		return
	}
	if attribute := valueAttribute(n); attribute != "" {
		w.add(n, attribute)
		inText = true
	} else if (!inText || n.Has("class") || n.Has("itemprop")) && (w.covered[slot{n, ""}] != nil || holdsValue(n, row)) && !isCaption(n, row) {
		if w.add(n, ""); n != row && isSeries(n) {
			return
		}
		inText = n != row || n.OwnText() != "" || len(n.Children) == 1
	}
	if n.Shadow != nil {
		for _, child := range n.Shadow.Children {
			w.visit(child, inText)
		}
	}
	for _, child := range n.Children {
		w.visit(child, inText)
	}
	if link := n.Attr("href"); link != "" && link != "#" && !strings.HasPrefix(link, "javascript:") {
		w.add(n, "href")
	}
}

// trailers returns the siblings that belong to a row, if every row has one before the next row.
func (t *Table) trailers(row *dom.Node) []*dom.Node {
	var trailers []*dom.Node
	for offset := 1; offset <= maxTrailers; offset++ {
		trailer, followed := row.Sibling(offset), 0
		for _, other := range t.Sample {
			if next := other.Sibling(offset); next != nil && trailer != nil && next.Tag == trailer.Tag && !dom.Holds(t.rows, next) {
				followed++
			}
		}
		if 2*followed <= len(t.Sample) || dom.Holds(t.rows, trailer) || row.Parent != t.Sample[len(t.Sample)/2].Parent && row.Tag != "dt" {
			break
		}
		trailers = append(trailers, trailer)
	}
	return trailers
}

// holdsValue reports whether n's text is one value: it has words of its own, is a series such as
// tags, or is a cell or heading with one thing in it.
func holdsValue(n, row *dom.Node) bool {
	if strings.ContainsFunc(n.OwnText(), isWordy) {
		return true
	}
	if n == row || n.Squashed() == "" {
		return false
	}
	return isSeries(n) || (trait.IsCell(n) || trait.IsHeading(n) || n.Tag == "dd") && len(n.Children) == 1 && len(n.Children[0].Children) <= 1
}

var seriesTags = []string{"li", "a", "p"}

func isSeries(n *dom.Node) bool {
	if len(n.Children) < 2 {
		return false
	}
	first := n.Children[0]
	for _, child := range n.Children {
		if !trait.Alike(child, first) || child.End-child.Order > 3 {
			return false
		}
	}
	return slices.Contains(seriesTags, first.Tag) || first.Tag == "span" && first.Has("class")
}

func isCaption(n, row *dom.Node) bool {
	return n != row && n.Sibling(1) != nil && labelOf(n.Sibling(1)) != ""
}

var lazySources = []string{"data-src", "data-lazy-src", "data-original"}

// valueAttribute returns the attribute that holds n's value, or "" if its text does.
func valueAttribute(n *dom.Node) string {
	switch {
	case n.Tag == "img":
		// A lazy image's src is a placeholder until it is scrolled to.
		for _, lazy := range lazySources {
			if n.Attr(lazy) != "" {
				return lazy
			}
		}
		return "src"
	case n.Tag == "time" && n.Has("datetime"):
		return "datetime"
	case n.Tag == "meta" && n.Has("itemprop"):
		return "content"
	default:
		return ""
	}
}

// Bearer returns the element that has the attribute: n, else one around it, else one inside it.
func Bearer(n *dom.Node, attribute string) *dom.Node {
	bearers := slices.Concat([]*dom.Node{n, Control(n)}, n.Descendants())
	return bearers[max(0, slices.IndexFunc(bearers, func(other *dom.Node) bool { return other.Has(attribute) }))]
}
