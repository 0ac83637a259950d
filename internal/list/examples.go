package list

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// maxExamples is how many picks, of one tag, elements are compared with.
const maxExamples = 8

// examples is what the picks have in common.
type examples struct {
	nodes []*dom.Node
	// group is the deepest node that holds them all.
	group     *dom.Node
	levels    []*level
	usual     usual
	names     names
	pathsVary bool
	nesting   bool
	// advertised is set if an example looks like an advert, so that this says nothing against others.
	advertised bool
}

func examplesOf(picks []*dom.Node) *examples {
	x := &examples{group: dom.CommonAncestor(picks...), names: names{}}
	for i := range min(len(picks), maxExamples) {
		x.nodes = append(x.nodes, picks[i*(len(picks)-1)/max(min(len(picks), maxExamples)-1, 1)])
	}
	if x.group == picks[0] || isThread(x.group, x.nodes) {
		x.group = outermostLike(x.group).Parent
	}
	x.usual, x.advertised = usualOf(x.nodes), slices.ContainsFunc(x.nodes, x.holdsAdvert)
	for i, n := range x.nodes[1:] {
		x.pathsVary = x.pathsVary || meeting(n, x.nodes[0]) == nil
		x.nesting = x.nesting || x.nodes[i].Contains(n)
	}
	for nodes := x.nodes; ; {
		x.levels = append(x.levels, levelOf(nodes, x.names))
		parents := make([]*dom.Node, len(nodes))
		for i, n := range nodes {
			if parents[i] = n.ParentOrHost(); parents[i] == nil || parents[i].Tag != parents[0].Tag {
				return x
			}
		}
		nodes = parents
	}
}

// isThread reports whether the first example sits in post as the last does in a reply inside it.
func isThread(post *dom.Node, examples []*dom.Node) bool {
	first, reply := examples[0], examples[len(examples)-1]
	for ; first != nil && reply != nil && first != reply && first.Tag == reply.Tag; first, reply = first.Parent, reply.Parent {
		if first == post {
			return reply.Depth > first.Depth
		}
	}
	return false
}

func outermostLike(post *dom.Node) *dom.Node {
	const maxBetween = 3
	for n := post; n != nil && post.Depth-n.Depth <= maxBetween; n = n.ParentElement() {
		if n.Tag == post.Tag && (n.Tag == "li" || sharesName(n, post)) {
			post = n
		}
	}
	return post
}

// meeting returns the common ancestor of two elements if the same tags lead from it to both.
func meeting(a, b *dom.Node) *dom.Node {
	if a.Depth != b.Depth {
		return nil
	}
	for ; a != b; a, b = a.Parent, b.Parent {
		if a.Tag != b.Tag {
			return nil
		}
	}
	return a
}

// compare returns how an element with the examples' tag differs from them, taken by itself.
func (x *examples) compare(n *dom.Node) signs {
	s, guide, aligned := always, x.nodes[0], false
	for _, example := range x.nodes {
		if !aligned && meeting(n, example) != nil {
			guide, aligned = example, true
		}
		s |= when(!x.nesting && n != example && n.Contains(example), holdsExample)
	}
	own := x.levels[0].compare(n)
	s |= own.signs
	named, boxed, height := own.sameNamed, false, 1
	for a, b := n.ParentOrHost(), guide.ParentOrHost(); height < len(x.levels) && a != nil && a != b && a.Tag == b.Tag; height++ {
		d := x.levels[height].compare(a)
		if b.Depth > x.group.Depth {
			s, named = s|asInner(d.signs), named || d.sameNamed
		} else {
			s, boxed = s|asOuter(d.signs), boxed || d.sameNamed
		}
		s |= when(!aligned && height == 1 && d.sameNamed, pathSameParent)
		if a, b = a.ParentOrHost(), b.ParentOrHost(); !aligned && height == 2 {
			break
		}
	}
	if !aligned {
		sameParent := len(x.levels) > 1 && n.ParentOrHost() != nil && n.ParentOrHost().Tag == x.levels[1].nodes[0].Tag
		s |= otherPath | when(own.sameNamed, pathNamed) | when(x.pathsVary && (own.sameNamed || sameParent) && x.group.Contains(n), pathsVary)
	}
	if x.pathsVary {
		s &^= slotSigns
	}
	if !x.group.Contains(n) {
		rise := x.group.Depth - dom.CommonAncestor(x.group, n).Depth
		alike := aligned && !s.any(outerLacksName|outerOtherMark)
		s |= outside | when(rise >= 2, farOutside) | when(rise >= 4, veryFarOutside) | when(named && alike, outsideNamed) | when(boxed && alike, outsideSameBox)
	}
	if x.usual.all.number && aligned && !s.any(hopeless) && contentOf(n).number {
		// Pagers class their numbers by where they stand from the current page.
		s &^= lacksName | lacksSomeName | extraName | extraOnBare | otherMark
	}
	if s.any(hopeless) || s.any(otherPath) && s.any(lacksName) {
		return s & (always | hopeless | otherPath | lacksName | outside)
	}
	return s | x.compareContent(n)
}

// anywhere are the signs that mean the same on an ancestor as on the element.
var anywhere = intruder | hidden | otherColumn | otherWidth | otherLabel | slotSigns

func asInner(s signs) signs {
	return s&anywhere | when(s.any(lacksName|lacksMostLooks), innerLacksName) | when(s.any(lacksSomeName|lacksLooks|lacksAttr), innerLacksSome) |
		when(s.any(extraName), innerExtra) | when(s.any(otherMark), innerOtherMark)
}

func asOuter(s signs) signs {
	return s&anywhere | when(s.any(lacksName|lacksMostLooks), outerLacksName) | when(s.any(lacksSomeName|lacksLooks|lacksAttr), outerLacksSome) |
		when(s.any(extraName), outerExtra) | when(s.any(otherMark) || s.any(lacksSomeName) && s.any(extraName), outerOtherMark)
}

func (x *examples) compareContent(n *dom.Node) signs {
	const ratio = 3
	c, u := contentOf(n), &x.usual
	if c.blank && !u.some.blank {
		if isCell(n) && 2*filledCells(n.Parent) >= len(n.Parent.Children) {
			return emptyCell
		}
		return empty
	}
	lacking, wanted := bits.OnesCount64(u.all.parts&^c.parts), bits.OnesCount64(u.all.parts)
	return when(u.all.number && (!c.number || u.some.link != 0 && c.link == 0), notNumber) | when(u.all.digits && !c.digits, noDigits) |
		when(u.all.pattern != 0 && c.pattern != u.all.pattern, otherPattern) |
		when(ratio*c.length < u.shortest, shorter) | when(c.length > ratio*(u.longest+maxBrief/2), longer) |
		when(lacking > 0, lacksSomeParts) | when(3*lacking > 2*wanted, lacksMostParts) |
		when(c.heading && !u.some.heading && c.parts&^u.some.parts != 0 || x.isBanner(n), heading) | when(c.caption && !u.some.caption && !isCurrent(n), caption) |
		when(u.all.link != 0 && c.link != u.all.link, otherLink) | when(!x.advertised && x.holdsAdvert(n), advert)
}

// isBanner reports whether n is a row with one thing in it, across a table whose rows have several.
func (x *examples) isBanner(n *dom.Node) bool {
	return n.Tag == "tr" && filledCells(n) == 1 &&
		!slices.ContainsFunc(x.nodes, func(row *dom.Node) bool { return filledCells(row) < min(len(n.Children), 2)+1 })
}

// holdsAdvert reports whether n has a part that is named or worded as an advert.
func (x *examples) holdsAdvert(n *dom.Node) bool {
	if text := n.Squashed(); strings.HasPrefix(text, "sponsored") || strings.HasPrefix(text, "advertisement") {
		return true
	}
	return n.Tag != "p" && slices.ContainsFunc(partsOf(n), func(part *dom.Node) bool {
		return isAdvertWord(part.Squashed()) || slices.ContainsFunc(part.Attrs, marksAdvert) ||
			slices.ContainsFunc(part.Classes, func(class string) bool { return x.names.of(class).advert })
	})
}
