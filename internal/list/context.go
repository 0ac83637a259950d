package list

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// The signs in this file come from comparing the elements with each other.

// isCore reports whether nothing in an element's place or name speaks against it.
func isCore(s signs) bool {
	return s&(outside|hopeless|lacksName|innerLacksName|otherMark|notNumber) == 0 && s&(otherPath|pathsVary) != otherPath
}

func (p *pool) markNested(all []signs) {
	var outer *dom.Node
	for i, n := range p.all {
		if all[i]&(pathNamed|outside) == pathNamed {
			all[i] |= when(p.isAloneInRow(i, all), pathInRow)
		}
		if outer != nil && outer.Contains(n) {
			all[i] |= when(!p.nesting && !all[i].any(pathsVary), nested)
		} else if isCore(all[i]) {
			outer = n
		}
	}
}

// isAloneInRow reports whether an element lies in a row like the examples', which has no other
// element to stand for them.
func (p *pool) isAloneInRow(at int, all []signs) bool {
	row, height := p.all[at], p.groupHeight()-1
	for row.Depth > p.group.Depth+1 {
		row = row.Parent
	}
	if row == p.all[at] || height >= len(p.levels) || row.Tag != p.levels[height].nodes[0].Tag || p.levels[height].compare(row).signs.any(lacksName) {
		return false
	}
	from := dom.FirstFrom(p.all, row.Order)
	return !slices.ContainsFunc(all[from:min(dom.FirstFrom(p.all, row.End), from+maxParts)], isCore)
}

// markOutliers tells an oddity that few of the list share from the list's own variety.
func (p *pool) markOutliers(all []signs) {
	var counts [64]int
	size, first := 0, -1
	for i, s := range all {
		if !isCore(s) {
			continue
		}
		if size++; first < 0 {
			first = i
		}
		for odd := s & contentSigns; odd != 0; odd &= odd - 1 {
			counts[odd.index()]++
		}
	}
	var rare signs
	for bit, count := range counts {
		rare |= when(count <= 1 || 5*count <= size, 1<<bit)
	}
	for i, s := range all {
		if s&(contentSigns&rare|extraName|lacksAttr|otherWidth|innerExtra|innerLacksSome|lacksLooks|lacksSomeName) != 0 {
			all[i] |= when(s&contentSigns&rare != 0, outlier) | when(i == first, outlierFirst)
		} else if s&outside == 0 {
			continue
		}
		if s&hopeless == 0 && p.all[i].Order < p.nodes[0].Order {
			all[i] |= oddBefore
		}
	}
}

// tally sums up the texts of one group's elements.
type tally struct {
	count, logLength, digits float64
	aside                    signs
}

func (t *tally) add(text string) {
	t.count, t.logLength = t.count+1, t.logLength+math.Log(float64(len(text)+1))
	if text != "" && text[0]-'0' <= 9 {
		t.digits++
	}
}

// markOtherGroups compares each group elsewhere, as a whole, with the examples' own.
func (p *pool) markOtherGroups(all []signs) {
	isElsewhere := func(s signs) bool { return s&(outside|hopeless|lacksName) == outside }
	if !slices.ContainsFunc(all, isElsewhere) {
		return
	}
	own, numbers := &tally{}, map[string]bool{}
	tallies := make([]*tally, len(all))
	var group *dom.Node
	var t *tally
	for i, n := range p.all {
		if all[i]&(hopeless|lacksName|otherPath|empty|notNumber) != 0 && !isCore(all[i]) {
			continue
		}
		if next := p.groupOf(n); next == p.group {
			if group, t = next, own; p.usual.all.marks&isNumber != 0 {
				numbers[n.Squashed()] = true
			}
		} else if next != group {
			group, t = next, &tally{aside: when(p.isHeadedAsAside(next), outsideAside)}
		}
		tallies[i] = t
		t.add(n.Squashed())
	}
	for i, n := range p.all {
		if !isElsewhere(all[i]) {
			continue
		}
		all[i] |= when(all[i]&notNumber == 0 && numbers[n.Squashed()], copiedNumber)
		if t := tallies[i]; t != nil {
			all[i] |= t.aside | when(math.Abs(t.logLength/t.count-own.logLength/own.count) > 0.9 || math.Abs(t.digits/t.count-own.digits/own.count) > 0.75, outsideUnlike)
		}
	}
}

// isHeadedAsAside reports whether a heading such as "Related" stands before a group elsewhere.
func (p *pool) isHeadedAsAside(group *dom.Node) bool {
	for n := group; !n.Contains(p.group); n = n.Parent {
		before := n.Sibling(-1)
		if n == group && len(n.Children) > 0 && trait.IsHeading(n.Children[0]) {
			before = n.Children[0]
		}
		if before != nil && trait.IsHeading(before) {
			return mentions(before.TextUpTo(maxRead), asideWords)
		}
	}
	return false
}

// groupOf returns n's ancestor at the depth of the examples' group.
func (p *pool) groupOf(n *dom.Node) *dom.Node {
	for n.Depth > p.group.Depth {
		n = n.Parent
	}
	return n
}
