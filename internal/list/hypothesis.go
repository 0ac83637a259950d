package list

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/order"
)

// hypothesis is a set that the examples may mean, and that the clues can tell from the rest.
type hypothesis struct {
	members set
	// doubt is the evidence, in log odds, that speaks against it.
	doubt float64
	// byExtent is set if it differs from the likeliest set only in how far it reaches.
	byExtent bool
}

// hypotheses returns the likeliest set and its plausible variations, least doubtful first.
func (p *pool) hypotheses() []*hypothesis {
	var all []*hypothesis
	seen := map[uint64]bool{}
	add := func(members set, byExtent bool) {
		if members = p.closure(members); members.common(p.barred) == 0 && !seen[members.key()] {
			seen[members.key()], all = true, append(all, &hypothesis{members, p.doubt(members), byExtent})
		}
	}
	best, everywhere := p.likely(0, 0), p.likely(placeSigns|oddBefore, 0)
	add(best, false)
	for around := p.group; around != nil && p.matcher.Scope().Contains(around); around = around.Parent {
		inside := p.inside(around)
		add(best.and(inside), true)
		add(everywhere.and(inside), true)
	}
	var present signs
	for _, s := range p.sorts {
		present |= s.signs
	}
	for ; present != 0; present &= present - 1 {
		one := present & -present
		add(p.likely(one, 0), false)
		add(p.likely(0, one), false)
	}
	order.Rising(all, func(each *hypothesis) float64 { return each.doubt })
	return all
}

// likely returns the picks and the sorts that probably belong, if some signs are ignored and others rule out.
func (p *pool) likely(ignored, barring signs) set {
	members := slices.Clone(p.wanted)
	for _, s := range p.sorts {
		if s.signs&barring == 0 && s.logOdds > (s.signs&ignored).sum(p.model.Member) {
			members.include(s.sampled)
		}
	}
	return members
}

// closure returns the least set with these members that the clues can describe.
func (p *pool) closure(members set) set {
	closed := p.everything()
	for _, c := range p.clues {
		if members.within(c.passes) {
			for i := range closed {
				closed[i] &= c.passes[i]
			}
		}
	}
	return closed
}

func (p *pool) everything() set { return p.inside(p.matcher.Scope()) }

// inside returns the part of the sample that lies under any of some nodes in document order.
func (p *pool) inside(nodes ...*dom.Node) set {
	s := newSet(len(p.sample))
	var end int32
	for i, n := range p.sample {
		for ; len(nodes) > 0 && nodes[0].Order < n.Order; nodes = nodes[1:] {
			end = max(end, nodes[0].End)
		}
		if n.Order < end {
			s.add(i)
		}
	}
	return s
}

func (p *pool) doubt(members set) (doubt float64) {
	for _, s := range p.sorts {
		wrong := float64(s.sampled.common(members)) / float64(s.sampled.common(s.sampled))
		if s.logOdds > 0 {
			wrong = 1 - wrong
		}
		// To part elements that nothing tells apart is nearly as bad as to be wrong on all.
		doubt += math.Sqrt(wrong) * math.Abs(s.logOdds) * s.weight()
	}
	return doubt
}
