package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

const (
	maxColumns = 30
	// maxSlots bounds the work on rows that are whole sections of a page.
	maxSlots = 120
	// A proposed column is filled in at least one row of this many.
	rarest = 8
)

// Column is a field with all the ways to it, best first. Its name may repeat another's.
type Column struct {
	Name, Attribute string
	Ways            []Way
}

// slot is something to read in one row.
type slot struct {
	node      *dom.Node
	attribute string
}

// Column returns the field that a click on n means. Where taken reports that its text is already
// a column, that is its link. The second result is false if n is in no row.
func (t *Table) Column(n *dom.Node, taken func(n *dom.Node, attribute string) bool) (Column, bool) {
	row := t.rowOf(n)
	if row == nil {
		return Column{}, false
	}
	s := slot{n, valueAttribute(n)}
	if s.attribute == "" && (n.Squashed() == "" || taken(n, "")) {
		if images := n.Under(n.Doc.WithTag("img")); len(images) > 0 && !taken(images[0], valueAttribute(images[0])) {
			s = slot{images[0], valueAttribute(images[0])}
		} else if link := Control(n); link.Has("href") && t.rowOf(link) == row {
			s = slot{link, "href"}
		}
	}
	column := t.column(row, s, t.Ways(s.node))
	return column, len(column.Ways) > 0
}

func (t *Table) column(row *dom.Node, s slot, ways []Way) Column {
	column := Column{Attribute: s.attribute, Ways: ways}
	switch {
	case len(ways) == 0:
	case s.node.Tag == "img":
		column.Name = "image"
	case s.attribute == "href":
		column.Name = "link"
		if name := nameOf(row, s.node, nil); name != "text" && name != "title" && name != "name" && s.node != row && s.node.Squashed() != "" {
			column.Name = name + "_link"
		}
	default:
		column.Name = nameOf(row, s.node, column.values())
	}
	return column
}

func (c Column) values() []string {
	values := make([]string, len(c.Ways[0].Found))
	for i, n := range c.Ways[0].Found {
		values[i] = recipe.Field{Attribute: c.Attribute}.Cell(n, nil)
	}
	return values
}

// Columns proposes the fields that carry the rows' data, in the order of the page. It leaves out
// captions that are the same in every row, rare fields and repeats.
func (t *Table) Columns() []Column {
	type proposal struct {
		Column
		values []string
		place  float64
	}
	var proposals []proposal
	covered := map[slot]bool{}
	fullest := slices.Clone(t.Sample)
	slices.SortStableFunc(fullest, func(a, b *dom.Node) int { return cmp.Compare(b.End-b.Order, a.End-a.Order) })
	tried := 0
	for _, row := range fullest {
		slots := t.slots(row, covered)
		for i, s := range slots {
			if covered[s] || tried == maxSlots || len(proposals) == maxColumns {
				continue
			}
			tried++
			column := t.column(row, s, t.waysFrom(row, s.node))
			if len(column.Ways) == 0 {
				continue
			}
			for _, n := range column.Ways[0].Found {
				covered[slot{n, s.attribute}] = true
			}
			values := column.values()
			if isInformative(values) && !slices.ContainsFunc(proposals, func(p proposal) bool { return repeats(values, p.values) }) {
				proposals = append(proposals, proposal{column, values, float64(i) / float64(len(slots))})
			}
		}
	}
	slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(a.place, b.place) })
	var columns []Column
	for _, p := range proposals {
		columns = append(columns, p.Column)
	}
	if len(columns) == 0 {
		return []Column{{Name: "text", Ways: []Way{{Found: t.Sample}}}}
	}
	nameTitle(columns)
	return columns
}

// nameTitle gives the name to the first link's text, in rows that have no other title.
func nameTitle(columns []Column) {
	if slices.ContainsFunc(columns, func(c Column) bool { return c.Name == "title" || c.Name == "name" }) {
		return
	}
	for i, c := range columns {
		if c.Name == "text" && slices.ContainsFunc(c.Ways[0].Found, func(n *dom.Node) bool { return n != nil && Control(n).Has("href") }) {
			columns[i].Name = "title"
			return
		}
	}
}

func isInformative(values []string) bool {
	filled := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	constant := len(filled) == len(values) && len(values) > 2 && len(slices.Compact(slices.Clone(filled))) == 1
	return len(filled)*rarest >= len(values) && !constant
}

func repeats(values, earlier []string) bool {
	for i, value := range values {
		if value != "" && value != earlier[i] {
			return false
		}
	}
	return true
}

// slots lists what there is to read in a row and in the siblings that belong to it.
func (t *Table) slots(row *dom.Node, covered map[slot]bool) []slot {
	var slots []slot
	var visit func(n *dom.Node, inText bool)
	visit = func(n *dom.Node, inText bool) {
		if n != row && dom.Holds(t.rows, n) || n.Foreign || slices.Contains(recipe.SilentTags, n.Tag) || n.Tag == "select" {
			return
		}
		if attribute := valueAttribute(n); attribute != "" {
			slots = append(slots, slot{n, attribute})
			inText = true
		} else if (!inText || n.Has("class") || n.Has("itemprop")) && (covered[slot{n, ""}] || holdsValue(n, row)) && !isCaption(n, row) {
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
