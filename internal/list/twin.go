package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// twinOf returns the element among those with its tag that a lone pick most likely has for a
// second example, or nil.
func twinOf(pick *dom.Node, all, excluded []*dom.Node) *dom.Node {
	const reach, tolerable = 600, 7.0
	at := dom.FirstFrom(all, pick.Order)
	own, least := contentOf(pick), tolerable
	var twin *dom.Node
	for distance := 1; distance <= reach; distance++ {
		for _, i := range []int{at + distance, at - distance} {
			if i < 0 || i >= len(all) || meeting(pick, all[i]) == nil || dom.Holds(excluded, all[i]) {
				continue
			}
			if unlike := unlikeness(pick, all[i], own, least); unlike < least {
				twin, least = all[i], unlike
			}
		}
	}
	return twin
}

// unlikeness may stop counting at the limit.
func unlikeness(pick, other *dom.Node, own content, limit float64) (sum float64) {
	count := func(condition bool, cost float64) {
		if condition {
			sum += cost
		}
	}
	c := contentOf(other)
	count((c.marks^own.marks)&(isBlank|isNumber|isHeading) != 0, 4)
	count(c.parts != own.parts, 0.6)
	count((c.marks^own.marks)&hasDigits != 0 || c.pattern != own.pattern, 0.3)
	// Bare inline siblings are more often the fields of one row than a list.
	count(pick.Parent == other.Parent && len(pick.Classes) == 0 && slices.Contains(plainTags, pick.Tag) && len(pick.Children) == 0, 1)
	for a, b := pick, other; a != b && sum < limit; a, b = a.Parent, b.Parent {
		sum += 0.35
		count(!slices.Equal(a.Classes, b.Classes), 0.3)
		if name := trait.Named(a); name != "" {
			count(!sharesName(a, b) && !isStripe(a, name), 7)
		} else {
			count(trait.Named(b) != "", 1.5)
		}
		if position(a) != position(b) {
			count(trait.IsCell(a), 6)
			count(a.Parent != b.Parent, 1)
		}
	}
	return sum
}
