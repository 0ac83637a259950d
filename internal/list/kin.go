package list

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// refuseStrangers fails unless a chain of related picks joins each pick to every other.
func refuseStrangers(picks []*dom.Node) error {
	// Neighbours in the page are mostly related, so a long list has few runs.
	var runs [][]*dom.Node
	for i, pick := range picks {
		if i == 0 || !related(picks[i-1], pick) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], pick)
	}
	joined, apart := runs[:1:1], runs[1:]
	for i := 0; i < len(joined) && len(apart) > 0; i++ {
		var still [][]*dom.Node
		for _, run := range apart {
			if anyRelated(firstFew(joined[i]), firstFew(run)) {
				joined = append(joined, run)
			} else {
				still = append(still, run)
			}
		}
		apart = still
	}
	if len(apart) == 0 {
		return nil
	}
	return fault.New(fault.NoList, "the examples %s and %s have nothing in common in their names or places; pick members of one list", called(picks[0]), called(apart[0][0]))
}

func anyRelated(some, others []*dom.Node) bool {
	for _, a := range some {
		for _, b := range others {
			if related(a, b) {
				return true
			}
		}
	}
	return false
}

func called(n *dom.Node) string { return strings.TrimSpace("<" + n.Tag + "> " + quoted(n)) }

// related reports whether two picks have anything in common that could make them one list.
func related(a, b *dom.Node) bool {
	around := dom.CommonAncestor(a, b)
	together := around.Tag != "body" && regionOf(a, around) == regionOf(b, around)
	steps := a.Depth + b.Depth - 2*around.Depth
	switch {
	case sharesName(a, b) || meeting(a, b) != nil || isHeading(a) && isHeading(b) && around.Tag != "body":
		return true
	case a.Tag != b.Tag:
		one, other := contentOf(a), contentOf(b)
		alike := isHeading(a) && isHeading(b) || isCell(a) && isCell(b) || a.Parent.Tag == "dl" && b.Parent.Tag == "dl" ||
			one.pattern != 0 && one.pattern == other.pattern || bits.OnesCount64(one.parts&other.parts) > 1
		return alike && (steps <= maxNear && together && around != a && around != b || a.Parent == b.Parent)
	case steps <= maxNear && together || contentOf(a).number && contentOf(b).number:
		return true
	}
	for x := a.Parent; x != around && a != around; x = x.Parent {
		for y := b.Parent; y != around && b != around; y = y.Parent {
			if sharesName(x, y) && (x == a.Parent && y == b.Parent || together && steps <= 2*maxNear) {
				return true
			}
		}
	}
	return a.Parent.Tag == b.Parent.Tag && together && steps <= 2*maxNear && (trait.Named(a) == "") == (trait.Named(b) == "")
}

// maxNear is the most steps through the tree between two elements that stand near each other.
const maxNear = 5

// regionOf returns the outermost part of a page's frame that holds n below an ancestor, or "".
func regionOf(n, below *dom.Node) (region string) {
	for ; n != below; n = n.Parent {
		switch n.Tag {
		case "header", "nav", "aside", "footer":
			region = n.Tag
		}
	}
	return region
}

func sharesName(a, b *dom.Node) bool {
	same := func(attribute string) bool { return a.Attr(attribute) != "" && a.Attr(attribute) == b.Attr(attribute) }
	return slices.Contains(b.Classes, trait.Named(a)) || slices.Contains(a.Classes, trait.Named(b)) || same("class") || same("itemprop") || same("data-testid")
}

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
			if unlike := unlikeness(pick, all[i], own); unlike < least {
				twin, least = all[i], unlike
			}
		}
	}
	return twin
}

func unlikeness(pick, other *dom.Node, own content) (sum float64) {
	count := func(condition bool, cost float64) {
		if condition {
			sum += cost
		}
	}
	c := contentOf(other)
	count(c.blank != own.blank || c.number != own.number || c.heading != own.heading, 4)
	count(c.parts != own.parts, 0.6)
	count(c.digits != own.digits || c.pattern != own.pattern, 0.3)
	// Bare inline siblings are more often the fields of one row than a list.
	count(pick.Parent == other.Parent && len(pick.Classes) == 0 && (pick.Tag == "span" || pick.Tag == "div") && len(pick.Children) == 0, 1)
	for a, b := pick, other; a != b; a, b = a.Parent, b.Parent {
		sum += 0.35
		count(!slices.Equal(a.Classes, b.Classes), 0.3)
		count(trait.Named(a) != "" && !sharesName(a, b) && !isStripe(a, trait.Named(a)), 7)
		count(trait.Named(a) == "" && trait.Named(b) != "", 1.5)
		count(position(a) != position(b) && isCell(a), 6)
		count(position(a) != position(b) && a.Parent != b.Parent, 1)
	}
	return sum
}
