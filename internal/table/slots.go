package table

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

// slots lists what there is to read in a row and in the siblings that belong to it.
func (t *Table) slots(row *dom.Node, covered map[slot]*proposal) []slot {
	var slots []slot
	var visit func(n *dom.Node, inText bool)
	visit = func(n *dom.Node, inText bool) {
		if n != row && dom.Holds(t.rows, n) || n.Foreign || slices.Contains(recipe.SilentTags, n.Tag) || n.Tag == "select" {
			return
		}
		if attribute := valueAttribute(n); attribute != "" {
			slots = append(slots, slot{n, attribute})
			inText = true
		} else if (!inText || n.Has("class") || n.Has("itemprop")) && (covered[slot{n, ""}] != nil || holdsValue(n, row)) && !isCaption(n, row) {
			if slots, inText = append(slots, slot{n, ""}), n != row || n.OwnText() != "" || len(n.Children) == 1; isSeries(n) && n != row {
				return
			}
		}
		if link := n.Attr("href"); link != "" && link != "#" && !strings.HasPrefix(link, "javascript:") {
			defer func() { slots = append(slots, slot{n, "href"}) }()
		}
		if n.Shadow != nil {
			for _, child := range n.Shadow.Children {
				visit(child, inText)
			}
		}
		for _, child := range n.Children {
			visit(child, inText)
		}
	}
	for _, part := range append([]*dom.Node{row}, t.trailers(row)...) {
		visit(part, false)
	}
	return slots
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
	return isSeries(n) || (isCell(n) || isHeading(n) || n.Tag == "dd") && len(n.Children) == 1 && len(n.Children[0].Children) <= 1
}

func isSeries(n *dom.Node) bool {
	unlike := func(child *dom.Node) bool {
		first := n.Children[0]
		return child.Tag != first.Tag || child.Attr("class") != first.Attr("class") || child.End-child.Order > 3
	}
	return len(n.Children) > 1 && !slices.ContainsFunc(n.Children, unlike) &&
		(slices.Contains([]string{"li", "a", "p"}, n.Children[0].Tag) || n.Children[0].Tag == "span" && n.Children[0].Has("class"))
}

func isCaption(n, row *dom.Node) bool {
	return n != row && n.Sibling(1) != nil && labelOf(n.Sibling(1)) != ""
}

// valueAttribute returns the attribute that holds n's value, or "" if its text does.
func valueAttribute(n *dom.Node) string {
	switch {
	case n.Tag == "img":
		// A lazy image's src is a placeholder until it is scrolled to.
		for _, lazy := range []string{"data-src", "data-lazy-src", "data-original"} {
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
