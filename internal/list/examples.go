package list

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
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
	x := &examples{group: dom.CommonAncestor(picks...), nodes: trait.Spread(picks, maxExamples), names: names{}}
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
		if !x.nesting && n.Order < example.Order && example.Order < n.End {
			s |= holdsExample
		}
	}
	own := x.levels[0].compare(n)
	s |= own.signs
	named, boxed, height := own.sameNamed, false, 1
	for a, b := n.ParentOrHost(), guide.ParentOrHost(); height < len(x.levels) && a != nil && a != b && a.Tag == b.Tag && (aligned || height <= 2); height++ {
		d := x.levels[height].compare(a)
		if b.Depth > x.group.Depth {
			s, named = s|asInner(d.signs), named || d.sameNamed
		} else {
			s, boxed = s|asOuter(d.signs), boxed || d.sameNamed
		}
		if !aligned && height == 1 && d.sameNamed {
			s |= pathSameParent
		}
		a, b = a.ParentOrHost(), b.ParentOrHost()
	}
	inGroup := x.group.Contains(n)
	if !aligned {
		s |= otherPath | when(own.sameNamed, pathNamed)
	}
	if x.pathsVary {
		parent := n.ParentOrHost()
		s = s&^slotSigns | when(!aligned && inGroup && (own.sameNamed || len(x.levels) > 1 && parent != nil && parent.Tag == x.levels[1].nodes[0].Tag), pathsVary)
	}
	if x.usual.all.marks&isNumber != 0 && aligned && s&hopeless == 0 && contentOf(n).marks&isNumber != 0 {
		// Pagers class their numbers by where they stand from the current page.
		s &^= lacksName | lacksSomeName | extraName | extraOnBare | otherMark
	}
	if !inGroup {
		s |= outside
	}
	if s&hopeless != 0 || !aligned && s&lacksName != 0 {
		return s & (always | hopeless | otherPath | lacksName | outside)
	}
	if !inGroup {
		rise := x.group.Depth - dom.CommonAncestor(x.group, n).Depth
		alike := aligned && s&(outerLacksName|outerOtherMark) == 0
		s |= when(rise >= 2, farOutside) | when(rise >= 4, veryFarOutside) | when(named && alike, outsideNamed) | when(boxed && alike, outsideSameBox)
	}
	return s | x.compareContent(n)
}

// A difference of an ancestor counts by whether that lies below the examples' group or not.
func asInner(s signs) signs {
	return translate(s, innerLacksName, innerLacksSome, innerExtra, innerOtherMark)
}

func asOuter(s signs) signs {
	if s&lacksSomeName != 0 && s&extraName != 0 {
		s |= otherMark
	}
	return translate(s, outerLacksName, outerLacksSome, outerExtra, outerOtherMark)
}

func translate(s, asLacksName, asLacksSome, asExtra, asOtherMark signs) signs {
	if s == 0 {
		return 0
	}
	return s&anywhere | when(s&(lacksName|lacksMostLooks) != 0, asLacksName) | when(s&(lacksSomeName|lacksLooks|lacksAttr) != 0, asLacksSome) |
		when(s&extraName != 0, asExtra) | when(s&otherMark != 0, asOtherMark)
}

func (x *examples) compareContent(n *dom.Node) signs {
	c, all, some := contentOf(n), &x.usual.all, &x.usual.some
	lacks, adds := all.marks&^c.marks, c.marks&^some.marks
	if adds&isBlank != 0 {
		if trait.IsCell(n) && 2*filledCells(n.Parent) >= len(n.Parent.Children) {
			return emptyCell
		}
		return empty
	}
	var s signs
	if lacking := bits.OnesCount64(all.parts &^ c.parts); lacking > 0 {
		s |= lacksSomeParts | when(3*lacking > 2*bits.OnesCount64(all.parts), lacksMostParts)
	}
	if all.marks&isNumber != 0 && (lacks&isNumber != 0 || some.marks&^c.marks&hasLink != 0) {
		s |= notNumber
	}
	if adds&isHeading != 0 && c.parts&^some.parts != 0 || x.isBanner(n) {
		s |= heading
	}
	return s | when(lacks&hasDigits != 0, noDigits) | when(all.pattern != 0 && c.pattern != all.pattern, otherPattern) | when(3*c.length < all.length, shorter) |
		when(adds&isCaption != 0 && !isCurrent(n), caption) | when(!x.advertised && x.holdsAdvert(n), advert)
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
	if n.Tag == "p" {
		return false
	}
	for _, part := range partsOf(n) {
		if isAmong(part.Squashed(), advertWords) || x.names.marksAdvert(part) {
			return true
		}
		for _, class := range part.Classes {
			if x.names.of(class).marks&advert != 0 {
				return true
			}
		}
	}
	return false
}
