package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// maxLessons is how many exclusions are generalised; the rest only go themselves.
const maxLessons = 16

// markCertain applies the picks and exclusions.
func (p *pool) markCertain(all []signs) {
	for _, n := range firstFew(p.excluded, maxLessons) {
		if dom.Holds(p.all, n) {
			p.markLike(n, all)
		}
	}
	if tree := p.nodes[0].Tree; p.scope.Doc.HasShadow && !p.levels[0].some(func(n *dom.Node) bool { return n.Tree != tree }) {
		for i, n := range p.all {
			all[i] |= when(n.Tree != tree, certainlyOut)
		}
	}
	p.mark(all, p.picks, certainlyIn)
	p.mark(all, p.excluded, certainlyOut)
}

func (p *pool) mark(all []signs, nodes []*dom.Node, s signs) {
	for _, n := range nodes {
		if at := dom.FirstFrom(p.all, n.Order); at < len(all) && p.all[at] == n {
			all[at] = s
		}
	}
}

// reasonsToExclude are the signs that get an element excluded, the likeliest first.
var reasonsToExclude = []signs{
	otherPath | nested | otherColumn | otherLabel | otherSlot | hidden | advert | heading | empty | notNumber | lacksName | innerLacksName | otherWidth,
	outerLacksName | outerOtherMark | outerLacksSome | copiedNumber | outsideUnlike | outsideAside,
	caption | lacksSomeName | lacksAttr | otherMark | innerOtherMark | lacksMostParts | intruder,
	outside | farOutside | veryFarOutside,
	lacksSomeParts | lacksLooks | innerLacksSome | noDigits | emptyCell,
}

// markLike guesses why an element was excluded, and marks the others of which that is true too.
// The surest reason is a class that no example has.
func (p *pool) markLike(excluded *dom.Node, all []signs) {
	own := all[dom.FirstFrom(p.all, excluded.Order)]
	var reason signs
	for i := 0; reason == 0 && i < len(reasonsToExclude); i++ {
		reason = own & reasonsToExclude[i]
	}
	height, class := p.strangeClass(excluded)
	for i, n := range p.all {
		for range height {
			if n.Parent != nil {
				n = n.Parent
			}
		}
		like := slices.Contains(n.Classes, class) || reason != 0 && all[i]&reason == reason && (class == "" || reason.any(reasonsToExclude[0]))
		all[i] |= when(like, likeExcluded)
	}
}

// strangeClass returns the nearest class, on n or above it, that the examples lack at that height.
func (p *pool) strangeClass(n *dom.Node) (height int, class string) {
	for ; height < len(p.levels) && !n.Contains(p.group); height, n = height+1, n.Parent {
		for _, own := range n.Classes {
			if !slices.Contains(p.levels[height].seen, own) && p.names.of(own).form != volatile.Numbered && !isStripe(n, own) {
				return height, own
			}
		}
	}
	return 0, ""
}
