package list

import (
	"math"
	"math/bits"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// wholeSample is the size up to which selectors are searched for on a whole pool.
const wholeSample = 1000

// pool holds every element with the picks' tag, sorted by how it differs from them.
type pool struct {
	*examples
	scope           *dom.Node
	matcher         *match.Matcher
	settings        *settings.Settings
	picks, excluded []*dom.Node

	all   []*dom.Node
	sorts []*sort
	// sample stands for all in the search, and standIn[i] is the place in it of all[i] or its like.
	sample  []*dom.Node
	standIn []int32
	// wanted and barred are the parts of the sample that must and must not be members.
	wanted, barred set
	clues          []*clue
}

// sort is the elements that differ from the examples in the same ways, and so share one fate.
type sort struct {
	signs   signs
	count   int
	sampled set
	logOdds float64
}

// weight grows slowly with size, because a sort's elements are far from independent evidence.
func (s *sort) weight() float64 { return 1 + math.Log(float64(s.count))/2 }

// The signs of elements whose fate is certain; no comparison gives either.
const (
	certainlyIn  signs = 0
	certainlyOut signs = math.MaxUint64
)

func newPool(scope *dom.Node, picks, excluded []*dom.Node, s *settings.Settings) *pool {
	p := &pool{scope: scope, matcher: match.Piercing(scope), settings: s, picks: picks, excluded: excluded}
	p.all = p.matcher.Scope().Under(scope.Doc.WithTag(picks[0].Tag))
	shown := picks
	if len(picks) == 1 {
		if twin := twinOf(picks[0], p.all, excluded); twin != nil && (twin.Tree == picks[0].Tree || scope.Tag != dom.ShadowRootTag) {
			shown = dom.Sort([]*dom.Node{picks[0], twin})
		}
	}
	p.examples = examplesOf(shown)
	all := make([]signs, len(p.all))
	for i, n := range p.all {
		all[i] = p.compare(n)
	}
	p.markNested(all)
	p.markOutliers(all)
	p.markOtherGroups(all)
	p.markCertain(all)
	p.drawSample(all)
	return p
}

// isCore reports whether nothing in an element's place or name speaks against it.
func isCore(s signs) bool {
	return !s.any(outside|hopeless|lacksName|innerLacksName|otherMark|notNumber) && (!s.any(otherPath) || s.any(pathsVary))
}

func (p *pool) markNested(all []signs) {
	var outer *dom.Node
	for i, n := range p.all {
		if all[i].any(pathNamed) && !all[i].any(outside) {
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
	size, first, last := 0, -1, -1
	for i, s := range all {
		if !isCore(s) {
			continue
		}
		if size, last = size+1, i; first < 0 {
			first = i
		}
		for odd := s & contentSigns; odd != 0; odd &= odd - 1 {
			counts[bits.TrailingZeros64(uint64(odd))]++
		}
	}
	var rare signs
	for bit, count := range counts {
		rare |= when(count <= 1 || 5*count <= size, 1<<bit)
	}
	for i, s := range all {
		ways := bits.OnesCount64(uint64(s & contentSigns & rare))
		odd := ways > 0 || s.any(extraName|lacksAttr|otherWidth|innerExtra|innerLacksSome|lacksLooks|lacksSomeName)
		all[i] |= when(ways > 0, outlier) | when(ways > 1, outlierTwice) | when(odd && i == first, outlierFirst) | when(odd && i == last, outlierLast) |
			when((odd || s.any(outside)) && !s.any(hopeless) && p.all[i].Order < p.nodes[0].Order, oddBefore)
	}
}

// markOtherGroups compares each group elsewhere, as a whole, with the examples' own.
func (p *pool) markOtherGroups(all []signs) {
	type tally struct {
		count, logLength, digits float64
		aside                    bool
	}
	groups, groupOf := map[*dom.Node]*tally{p.group: {}}, make([]*tally, len(all))
	if !slices.ContainsFunc(all, func(s signs) bool { return s.any(outside) && !s.any(hopeless|lacksName) }) {
		return
	}
	texts := map[string]bool{}
	for i, n := range p.all {
		if all[i].any(hopeless|lacksName|otherPath|empty|notNumber) && !isCore(all[i]) {
			continue
		}
		group, text := p.groupOf(n), n.Squashed()
		if groups[group] == nil {
			groups[group] = &tally{aside: p.isHeadedAsAside(group)}
		}
		t := groups[group]
		groupOf[i], t.count, t.logLength = t, t.count+1, t.logLength+math.Log(float64(len(text)+1))
		if text != "" && text[0]-'0' <= 9 {
			t.digits++
		}
		if group == p.group && text != "" {
			texts[text] = true
		}
	}
	own := groups[p.group]
	for i, n := range p.all {
		if !all[i].any(outside) || all[i].any(hopeless|lacksName) {
			continue
		}
		if texts[n.Squashed()] {
			all[i] |= when(!p.usual.all.number, copied) | when(p.usual.all.number && !all[i].any(otherLink|notNumber), copiedNumber)
		}
		if t := groupOf[i]; t != nil {
			all[i] |= when(math.Abs(t.logLength/t.count-own.logLength/own.count) > 0.9 || math.Abs(t.digits/t.count-own.digits/own.count) > 0.75, outsideUnlike) |
				when(t.aside, outsideAside)
		}
	}
}

// isHeadedAsAside reports whether a heading such as "Related" stands before a group elsewhere.
func (p *pool) isHeadedAsAside(group *dom.Node) bool {
	for n := group; !n.Contains(p.group); n = n.Parent {
		before := n.Sibling(-1)
		if n == group && len(n.Children) > 0 && isHeading(n.Children[0]) {
			before = n.Children[0]
		}
		if before != nil && isHeading(before) {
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

// drawSample takes, from a large pool, some elements of each sort and ancestry.
func (p *pool) drawSample(all []signs) {
	type key struct {
		signs   signs
		lineage uint32
	}
	type drawn struct{ seen, last int32 }
	draws := map[key]*drawn{}
	var sampled []signs
	p.standIn = make([]int32, len(p.all))
	var lineages lineages
	for i, n := range p.all {
		if len(p.all) > wholeSample && all[i] != certainlyOut && !dom.Holds(p.nodes, n) {
			k := key{signs: all[i]}
			if len(p.sample) < 2*wholeSample {
				k.lineage = lineages.of(n)
			}
			if draws[k] == nil {
				draws[k] = &drawn{}
			}
			d := draws[k]
			// The first few, then ever fewer.
			if d.seen++; d.seen > 4 && d.seen&(d.seen-1) != 0 {
				p.standIn[i] = d.last
				continue
			}
			d.last = int32(len(p.sample))
		}
		p.standIn[i], p.sample, sampled = int32(len(p.sample)), append(p.sample, n), append(sampled, all[i])
	}
	p.wanted, p.barred = newSet(len(p.sample)), newSet(len(p.sample))
	bySigns := map[signs]*sort{certainlyIn: {sampled: p.wanted}, certainlyOut: {sampled: p.barred}}
	sortAt := make([]*sort, len(sampled))
	for i, s := range sampled {
		if bySigns[s] == nil {
			bySigns[s] = &sort{signs: s, sampled: newSet(len(p.sample))}
			p.sorts = append(p.sorts, bySigns[s])
		}
		sortAt[i] = bySigns[s]
		sortAt[i].sampled.add(i)
	}
	for _, at := range p.standIn {
		sortAt[at].count++
	}
}

// lineages hashes the tags and classes on the way to elements that come in document order.
type lineages struct {
	path   []*dom.Node
	hashes []uint32
}

func (l *lineages) of(n *dom.Node) uint32 {
	depth := int(n.Depth)
	if depth == 0 {
		return 0
	}
	if depth > len(l.path) || l.path[depth-1] != n {
		h := hash(l.of(n.Parent), n.Tag)
		for _, class := range n.Classes[:min(len(n.Classes), 2)] {
			h = hash(h, class)
		}
		if n.TypeIndex == 0 || n.TypeIndex == n.TypeCount-1 || isCell(n) {
			h += 1 + uint32(min(n.TypeIndex, maxParts))
		}
		l.path, l.hashes = append(l.path[:depth-1], n), append(l.hashes[:depth-1], h)
	}
	return l.hashes[depth-1]
}

// weigh gives each sort its odds of being members, and puts the likeliest first.
func (p *pool) weigh(m *Model) {
	for _, s := range p.sorts {
		s.logOdds = m.Member.Sum(s.signs.features())
	}
	order.Falling(p.sorts, func(each *sort) float64 { return each.logOdds })
}

// expand returns the elements that a part of the sample stands for.
func (p *pool) expand(s set) []*dom.Node {
	var nodes []*dom.Node
	for i, n := range p.all {
		if s.has(int(p.standIn[i])) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
