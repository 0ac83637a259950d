package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// level is what the examples' ancestors at one height have in common. Level 0 is the examples.
type level struct {
	nodes []*dom.Node
	names names
	// named and looks are the classes that all have; seen those that any has.
	named, looks, seen []string
	// marks are the identifying attributes with one value in all; attrs those that all have.
	marks []dom.Attr
	attrs []string
	// spread is set if each has a parent of its own, and inSlot if they have one position there.
	spread, inSlot bool
	slot           int32
	// label is the caption before each, if they have parents of their own.
	label string

	// The last element that was compared, as neighbours share their ancestors.
	last     *dom.Node
	lastDiff difference
}

// difference is how an element compares with a level.
type difference struct {
	// signs are as for the element itself; examples.compare translates them for an ancestor.
	signs     signs
	sameNamed bool
}

var markingAttributes = []string{"id", "itemprop", "role", "aria-label", "aria-labelledby", "data-testid", "data-test", "data-label", "data-th", "headers"}

func levelOf(nodes []*dom.Node, known names) *level {
	first := nodes[0]
	l := &level{nodes: nodes, names: known, inSlot: true, slot: position(first)}
	for _, n := range nodes {
		l.seen = append(l.seen, n.Classes...)
		l.spread, l.inSlot = l.spread || n.Parent != first.Parent, l.inSlot && position(n) == l.slot
	}
	if label := labelOf(first); l.spread && !l.some(func(n *dom.Node) bool { return labelOf(n) != label }) {
		l.label = label
	}
	for _, class := range first.Classes {
		switch name := known.of(class); {
		case name.form == volatile.State || l.some(func(n *dom.Node) bool { return !slices.Contains(n.Classes, class) }):
		case name.says() && !isStripe(first, class):
			l.named = append(l.named, class)
		default:
			l.looks = append(l.looks, class)
		}
	}
	for i := range first.Attrs {
		switch attr := &first.Attrs[i]; {
		case slices.Contains(markingAttributes, attr.Name) && volatile.Name(attr.Value) != volatile.Generated && !l.some(func(n *dom.Node) bool { return !hasMark(n, attr) }):
			l.marks = append(l.marks, *attr)
		case attr.Name != "class" && !l.some(func(n *dom.Node) bool { return !n.Has(attr.Name) }):
			l.attrs = append(l.attrs, attr.Name)
		}
	}
	return l
}

func (l *level) some(test func(*dom.Node) bool) bool { return slices.ContainsFunc(l.nodes, test) }

// hasMark ignores digits, so that post-1 and post-2 have the same mark.
func hasMark(n *dom.Node, mark *dom.Attr) bool {
	value, present := n.Lookup(mark.Name)
	return present && hash(0, value) == hash(0, mark.Value)
}

// headersOf returns the text of a table's row of headers, or "".
func headersOf(table *dom.Node) string {
	if headers := table.Under(table.Doc.WithTag("th")); len(headers) > 0 && headers[0].TypeCount > 1 {
		return headers[0].Parent.Squashed()
	}
	return ""
}

// position counts a cell from the end of its row where cells that span rows shorten the start.
func position(n *dom.Node) int32 {
	if !trait.IsCell(n) {
		return n.TypeIndex
	}
	if body := n.Parent.Parent; body != nil && slices.ContainsFunc(firstFew(body.Under(n.Doc.WithAttr("rowspan")), maxParts), spansRows) {
		return n.Index - int32(len(n.Parent.Children))
	}
	return n.Index
}

func spansRows(cell *dom.Node) bool { return cell.Attr("rowspan") != "1" && cell.Index == 0 }

func (l *level) compare(n *dom.Node) difference {
	if n != l.last {
		l.last, l.lastDiff = n, l.compareNames(n)
		l.lastDiff.signs |= l.comparePosition(n)
	}
	return l.lastDiff
}

func (l *level) compareNames(n *dom.Node) difference {
	var s signs
	var named, looks int
	// Most members have the very classes of an example.
	if !slices.Equal(n.Classes, l.nodes[0].Classes) {
		named, looks, s = lacking(n, l.named), lacking(n, l.looks), l.extraClasses(n)
		if named > 0 {
			s |= when(named == len(l.named), lacksName) | when(named < len(l.named), lacksSomeName)
		}
		if looks > 0 {
			s |= lacksLooks | when(len(l.named) == 0 && looks > 1 && 2*looks > len(l.looks), lacksMostLooks)
		}
	}
	for i := range l.marks {
		s |= when(!hasMark(n, &l.marks[i]), otherMark)
	}
	if n.Tag == "table" {
		s |= when(!l.some(func(table *dom.Node) bool { return headersOf(table) == headersOf(n) }), otherMark)
	}
	for _, name := range l.attrs {
		s |= when(!n.Has(name), lacksAttr)
	}
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		if odd := oddity(attr); odd != 0 && !l.some(func(example *dom.Node) bool { return example.Has(attr.Name) && example.Attr(attr.Name) == attr.Value }) {
			s |= odd
		}
	}
	if l.names.marksAdvert(n) && !l.some(l.names.marksAdvert) {
		s |= intruder
	}
	return difference{s, s&otherMark == 0 && (named < len(l.named) || len(l.marks) > 0 || looks == 0 && len(l.looks) > 1)}
}

func lacking(n *dom.Node, classes []string) (count int) {
	for _, class := range classes {
		if !slices.Contains(n.Classes, class) {
			count++
		}
	}
	return count
}

// extraClasses returns what the classes that no example has say of n.
func (l *level) extraClasses(n *dom.Node) (s signs) {
	for _, class := range n.Classes {
		if slices.Contains(l.seen, class) {
			continue
		}
		name := l.names.of(class)
		s |= name.marks&hidden | when(name.marks&intruder != 0 && !l.isVariant(class), intruder) | when(name.form == volatile.Utility, extraLooks) |
			when(strings.HasSuffix(class, "bold"), caption)
		if name.says() && !isStripe(n, class) {
			s |= extraName | when(len(l.seen) == 0, extraOnBare)
		}
	}
	return s
}

// isVariant reports whether the class only varies one of the examples' own, as title--long does.
func (l *level) isVariant(class string) bool {
	for _, seen := range l.seen {
		if strings.HasPrefix(class, seen) && !l.names.of(class[len(seen):]).marks.any(intruder) {
			return true
		}
	}
	return false
}

var intruderRoles = []string{"separator", "presentation", "heading"}

// oddity returns what an attribute says of an element, unless an example has it too.
func oddity(attr *dom.Attr) signs {
	switch attr.Name {
	case "hidden":
		return hidden
	case "style":
		return when(strings.Contains(attr.Value, "display:none") || strings.Contains(attr.Value, "display: none"), hidden)
	case "colspan":
		return when(attr.Value != "1", otherWidth)
	case "role":
		return when(slices.Contains(intruderRoles, attr.Value), intruder)
	default:
		return 0
	}
}

var itemTags = []string{"li", "tr", "article", "section", "option"}

func (l *level) comparePosition(n *dom.Node) (s signs) {
	if n.Tag == "tr" {
		s = when(!l.some(func(row *dom.Node) bool { return len(row.Children) == len(n.Children) }), otherWidth)
	}
	switch {
	case l.label != "":
		return s | when(labelOf(n) != l.label, otherLabel)
	case !l.inSlot || position(n) == l.slot:
		return s
	case trait.IsCell(n):
		return otherColumn
	case !l.spread:
		return s
	}
	first := l.nodes[0]
	inList := slices.Contains(itemTags, n.Tag) || n.Tag == "a" && len(l.named) > 0
	fixed := !l.some(func(other *dom.Node) bool { return other.TypeCount != n.TypeCount })
	return s | otherSlot | when(first.TypeIndex == 0, slotFirst) | when(inList, slotInList) | when(fixed, slotFixed) |
		when(n.End-n.Order > 2 && !inList && slices.EqualFunc(firstFew(n.Descendants(), 2), firstFew(first.Descendants(), 2), trait.Alike), slotRich)
}
