package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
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

var markingAttributes = strings.Fields(`id itemprop role aria-label aria-labelledby data-testid data-test data-label data-th headers`)

func levelOf(nodes []*dom.Node, known names) *level {
	l := &level{nodes: nodes, names: known}
	first := nodes[0]
	all := func(test func(*dom.Node) bool) bool {
		return !slices.ContainsFunc(nodes, func(n *dom.Node) bool { return !test(n) })
	}
	for _, n := range nodes {
		l.seen = append(l.seen, n.Classes...)
	}
	for _, class := range first.Classes {
		switch name := known.of(class); {
		case !all(func(n *dom.Node) bool { return slices.Contains(n.Classes, class) }) || name.form == volatile.State:
		case name.says() && !isStripe(first, class):
			l.named = append(l.named, class)
		default:
			l.looks = append(l.looks, class)
		}
	}
	for _, attr := range first.Attrs {
		switch {
		case slices.Contains(markingAttributes, attr.Name) && volatile.Name(attr.Value) != volatile.Generated &&
			all(func(n *dom.Node) bool { return hasMark(n, attr) }):
			l.marks = append(l.marks, attr)
		case attr.Name != "class" && all(func(n *dom.Node) bool { return n.Has(attr.Name) }):
			l.attrs = append(l.attrs, attr.Name)
		}
	}
	l.spread = !all(func(n *dom.Node) bool { return n.Parent == first.Parent })
	l.inSlot = all(func(n *dom.Node) bool { return position(n) == position(first) })
	if l.spread && all(func(n *dom.Node) bool { return labelOf(n) == labelOf(first) }) {
		l.label = labelOf(first)
	}
	return l
}

// hasMark ignores digits, so that post-1 and post-2 have the same mark.
func hasMark(n *dom.Node, mark dom.Attr) bool {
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
	if !isCell(n) {
		return n.TypeIndex
	}
	if body := n.Parent.Parent; body != nil && slices.ContainsFunc(firstFew(body.Under(n.Doc.WithAttr("rowspan"))), spansRows) {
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
	lacking := func(classes []string) (count int) {
		for _, class := range classes {
			if !slices.Contains(n.Classes, class) {
				count++
			}
		}
		return count
	}
	named, looks := lacking(l.named), lacking(l.looks)
	s := when(named > 0 && named == len(l.named), lacksName) | when(named > 0 && named < len(l.named), lacksSomeName) |
		when(looks > 0, lacksLooks) | when(len(l.named) == 0 && looks > 1 && 2*looks > len(l.looks), lacksMostLooks)
	for _, class := range n.Classes {
		if slices.Contains(l.seen, class) {
			continue
		}
		name := l.names.of(class)
		s |= when(name.hiding, hidden) | when(name.intruder && !l.mentionsIntruder(class), intruder) | when(name.form == volatile.Utility, extraLooks) |
			when(strings.HasSuffix(class, "bold"), caption)
		if name.says() && !isStripe(n, class) {
			s |= extraName | when(len(l.seen) == 0, extraOnBare)
		}
	}
	for _, mark := range l.marks {
		s |= when(!hasMark(n, mark), otherMark)
	}
	if n.Tag == "table" {
		s |= when(!slices.ContainsFunc(l.nodes, func(table *dom.Node) bool { return headersOf(table) == headersOf(n) }), otherMark)
	}
	for _, name := range l.attrs {
		s |= when(!n.Has(name), lacksAttr)
	}
	for _, attr := range n.Attrs {
		s |= l.compareAttribute(attr)
	}
	same := !s.any(otherMark) && (named < len(l.named) || len(l.marks) > 0 || looks == 0 && len(l.looks) > 1)
	return difference{s, same}
}

// mentionsIntruder reports whether the class only varies one of the examples' own: title--long.
func (l *level) mentionsIntruder(class string) bool {
	return slices.ContainsFunc(l.seen, func(seen string) bool {
		variant, isVariant := strings.CutPrefix(class, seen)
		return isVariant && !mentions(variant, intruderWords)
	})
}

func (l *level) compareAttribute(attr dom.Attr) signs {
	var s signs
	switch {
	case attr.Name == "hidden":
		s = hidden
	case attr.Name == "style":
		s = when(strings.Contains(attr.Value, "display:none") || strings.Contains(attr.Value, "display: none"), hidden)
	case attr.Name == "colspan":
		s = when(attr.Value != "1", otherWidth)
	case attr.Name == "role":
		s = when(attr.Value == "separator" || attr.Value == "presentation" || attr.Value == "heading", intruder)
	case marksAdvert(attr):
		return when(!slices.ContainsFunc(l.nodes, func(n *dom.Node) bool { return slices.ContainsFunc(n.Attrs, marksAdvert) }), intruder)
	}
	return when(s != 0 && !slices.ContainsFunc(l.nodes, func(n *dom.Node) bool { return slices.Contains(n.Attrs, attr) }), s)
}

func (l *level) comparePosition(n *dom.Node) signs {
	first := l.nodes[0]
	var s signs
	if n.Tag == "tr" {
		s = when(!slices.ContainsFunc(l.nodes, func(row *dom.Node) bool { return len(row.Children) == len(n.Children) }), otherWidth)
	}
	switch {
	case l.label != "":
		return s | when(labelOf(n) != l.label, otherLabel)
	case !l.inSlot || position(n) == position(first):
		return s
	case isCell(n):
		return otherColumn
	case !l.spread:
		return s
	}
	inList := n.Tag == "li" || n.Tag == "tr" || n.Tag == "article" || n.Tag == "section" || n.Tag == "option" ||
		n.Tag == "a" && len(l.named) > 0
	fixed := !slices.ContainsFunc(l.nodes, func(other *dom.Node) bool { return other.TypeCount != n.TypeCount })
	return s | otherSlot | when(first.TypeIndex == 0, slotFirst) | when(inList, slotInList) | when(fixed, slotFixed) |
		when(n.End-n.Order > 2 && !inList && sameParts(n, first), slotRich)
}

func sameParts(a, b *dom.Node) bool {
	return slices.EqualFunc(partsOf(a)[:min(len(partsOf(a)), 2)], partsOf(b)[:min(len(partsOf(b)), 2)], func(a, b *dom.Node) bool {
		return a.Tag == b.Tag && slices.Equal(a.Classes, b.Classes)
	})
}
