package table

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/order"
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
	Ways            []*Way
}

// slot is something to read in one row.
type slot struct {
	node      *dom.Node
	attribute string
}

// Column returns the field that a click on n means. Where taken reports that its text is already
// a column, that is its link. It is nil if n is in no row.
func (t *Table) Column(n *dom.Node, taken func(n *dom.Node, attribute string) bool) *Column {
	row := t.rowOf(n)
	if row == nil {
		return nil
	}
	s := slot{n, valueAttribute(n)}
	if s.attribute == "" && (n.Squashed() == "" || taken(n, "")) {
		if images := n.Under(n.Doc.WithTag("img")); len(images) > 0 && !taken(images[0], valueAttribute(images[0])) {
			s = slot{images[0], valueAttribute(images[0])}
		} else if link := Control(n); link.Has("href") && t.rowOf(link) == row {
			s = slot{link, "href"}
		}
	}
	return t.column(row, s, t.Ways(s.node))
}

// column returns nil if there is no way to the slot.
func (t *Table) column(row *dom.Node, s slot, ways []*Way) *Column {
	column := &Column{Attribute: s.attribute, Ways: ways}
	switch {
	case len(ways) == 0:
		return nil
	case s.node.Tag == "img":
		column.Name = "image"
	case s.attribute == "href":
		column.Name = "link"
		if name := t.nameOf(row, s.node, nil); name != "text" && name != "title" && name != "name" && s.node != row && s.node.Squashed() != "" {
			column.Name = name + "_link"
		}
	default:
		column.Name = t.nameOf(row, s.node, column.values())
	}
	return column
}

func (c *Column) values() []string {
	values := make([]string, len(c.Ways[0].Found))
	for i, n := range c.Ways[0].Found {
		values[i] = recipe.Field{Attribute: c.Attribute}.Cell(n, nil)
	}
	return values
}

// Columns proposes the fields that carry the rows' data, in the order of the page. It leaves out
// captions that are the same in every row, rare fields and repeats.
func (t *Table) Columns() []*Column {
	var proposals []*proposal
	// covered has every slot that a column was tried for, with the proposal that stands for it.
	covered := map[slot]*proposal{}
	fullest := slices.Clone(t.Sample)
	order.Falling(fullest, func(each *dom.Node) float64 { return float64(each.End - each.Order) })
	tried := 0
	for _, row := range fullest {
		place := 0
		for _, s := range t.slots(row, covered) {
			if _, known := covered[s]; !known && tried < maxSlots && len(proposals) < maxColumns {
				tried++
				proposals = propose(proposals, place, t.column(row, s, t.waysFrom(row, s.node)), covered)
			}
			place = max(place, slices.Index(proposals, covered[s])+1)
		}
	}
	if len(proposals) == 0 {
		return []*Column{{Name: "text", Ways: []*Way{{Found: t.Sample}}}}
	}
	columns := make([]*Column, len(proposals))
	for i, p := range proposals {
		columns[i] = p.Column
	}
	nameTitle(columns)
	return columns
}

type proposal struct {
	*Column
	values []string
}

// propose inserts a column at a place, unless it says nothing new. It takes over from one that
// says only part of what it does.
func propose(proposals []*proposal, place int, column *Column, covered map[slot]*proposal) []*proposal {
	if column == nil {
		return proposals
	}
	p := &proposal{column, column.values()}
	alike := slices.IndexFunc(proposals, func(other *proposal) bool { return repeats(p.values, other.values) || repeats(other.values, p.values) })
	switch {
	case !isInformative(p.values):
		p = nil
	case alike < 0:
		proposals = append(proposals, nil)
		copy(proposals[place+1:], proposals[place:])
		proposals[place] = p
	case repeats(p.values, proposals[alike].values):
		p = proposals[alike]
	default:
		*proposals[alike], p = *p, proposals[alike]
	}
	for _, n := range column.Ways[0].Found {
		covered[slot{n, column.Attribute}] = p
	}
	return proposals
}

// nameTitle gives the name to the first link's text, in rows that have no other title.
func nameTitle(columns []*Column) {
	if slices.ContainsFunc(columns, func(c *Column) bool { return c.Name == "title" || c.Name == "name" }) {
		return
	}
	for _, c := range columns {
		if c.Name == "text" && slices.ContainsFunc(c.Ways[0].Found, func(n *dom.Node) bool { return n != nil && isLinkText(n) }) {
			c.Name = "title"
			return
		}
	}
}

func isLinkText(n *dom.Node) bool {
	link := Bearer(n, "href")
	return link.Has("href") && len(link.Squashed()) >= len(n.Squashed())
}

func isInformative(values []string) bool {
	filled, constant := 0, len(values) > 2
	for _, value := range values {
		if constant = constant && value == values[0]; value != "" {
			filled++
		}
	}
	return filled*rarest >= len(values) && !constant
}

func repeats(values, earlier []string) bool {
	for i, value := range values {
		if value != "" && value != earlier[i] {
			return false
		}
	}
	return true
}
