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
	// Neighbours in the page are mostly related, so a long list has few runs of them. Each is
	// joined in turn, and a few of its members stand for it.
	var joined []*dom.Node
	joins := func(n *dom.Node) bool {
		return slices.ContainsFunc(joined, func(other *dom.Node) bool { return related(n, other) })
	}
	apart := slices.Clone(picks)
	for from := 0; from >= 0; from = slices.IndexFunc(apart, joins) {
		to := from + 1
		for to < len(apart) && related(apart[to-1], apart[to]) {
			to++
		}
		joined = append(joined, trait.Spread(apart[from:to], maxExamples)...)
		apart = append(apart[:from], apart[to:]...)
	}
	if len(apart) == 0 {
		return nil
	}
	return fault.New(fault.NoList, "the examples %s and %s have nothing in common in their names or places; pick members of one list", called(picks[0]), called(apart[0]))
}

func called(n *dom.Node) string { return strings.TrimSpace("<" + n.Tag + "> " + quoted(n)) }

// related reports whether two picks have anything in common that could make them one list.
func related(a, b *dom.Node) bool {
	around := dom.CommonAncestor(a, b)
	together := around.Tag != "body" && regionOf(a, around) == regionOf(b, around)
	steps := a.Depth + b.Depth - 2*around.Depth
	switch {
	case sharesName(a, b) || meeting(a, b) != nil || trait.IsHeading(a) && trait.IsHeading(b) && around.Tag != "body":
		return true
	case a.Tag != b.Tag:
		one, other := contentOf(a), contentOf(b)
		alike := trait.IsHeading(a) && trait.IsHeading(b) || trait.IsCell(a) && trait.IsCell(b) || a.Parent.Tag == "dl" && b.Parent.Tag == "dl" ||
			one.pattern != 0 && one.pattern == other.pattern || bits.OnesCount64(one.parts&other.parts) > 1
		return alike && (steps <= maxNear && together && around != a && around != b || a.Parent == b.Parent)
	case steps <= maxNear && together || contentOf(a).marks&contentOf(b).marks&isNumber != 0:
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

var frameTags = []string{"header", "nav", "aside", "footer"}

// regionOf returns the outermost part of a page's frame that holds n below an ancestor, or "".
func regionOf(n, below *dom.Node) (region string) {
	for ; n != below; n = n.Parent {
		if slices.Contains(frameTags, n.Tag) {
			region = n.Tag
		}
	}
	return region
}

var namingAttributes = []string{"class", "itemprop", "data-testid"}

func sharesName(a, b *dom.Node) bool {
	for _, name := range namingAttributes {
		if value := a.Attr(name); value != "" && value == b.Attr(name) {
			return true
		}
	}
	return slices.Contains(b.Classes, trait.Named(a)) || slices.Contains(a.Classes, trait.Named(b))
}
