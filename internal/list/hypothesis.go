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
func (p *pool) hypotheses(m *Model) []hypothesis {
	var all []hypothesis
	var tried []set
	add := func(members set, byExtent bool) {
		if slices.ContainsFunc(tried, func(s set) bool { return slices.Equal(s, members) }) {
			return
		}
		tried, members = append(tried, members), p.closure(members)
		if members.common(p.barred) == 0 && !slices.ContainsFunc(all, func(h hypothesis) bool { return slices.Equal(h.members, members) }) {
			all = append(all, hypothesis{members, p.doubt(members), byExtent})
		}
	}
	likely := func(s *sort) bool { return s.logOdds > 0 }
	ignoring := func(ignored signs) set {
		return p.choose(func(s *sort) bool { return m.Member.Sum((s.signs &^ ignored).features()) > 0 })
	}
	best, everywhere := p.choose(likely), ignoring(placeSigns|oddBefore)
	add(best, false)
	for around := p.group; around != nil && p.matcher.Scope().Contains(around); around = around.Parent {
		inside := p.inside([]*dom.Node{around})
		add(best.and(inside), true)
		add(everywhere.and(inside), true)
	}
	for _, threshold := range []float64{-3, -1.5, 1.5, 3, math.Inf(1)} {
		add(p.choose(func(s *sort) bool { return s.logOdds > threshold }), false)
	}
	var present signs
	for _, s := range p.sorts {
		present |= s.signs
	}
	for rest := present &^ always; rest != 0; rest &= rest - 1 {
		one := rest & -rest
		add(ignoring(one), false)
		add(p.choose(func(s *sort) bool { return likely(s) && !s.signs.any(one) }), false)
	}
	unsure := slices.Clone(p.sorts)
	order.Rising(unsure, func(each *sort) float64 { return math.Abs(each.logOdds) })
	unsure = unsure[:min(len(unsure), 4)]
	for flips := 1; flips < 1<<len(unsure); flips++ {
		add(p.choose(func(s *sort) bool { at := slices.Index(unsure, s); return likely(s) != (at >= 0 && flips>>at&1 == 1) }), false)
	}
	order.Rising(all, func(each hypothesis) float64 { return each.doubt })
	return all
}

func (p *pool) choose(belongs func(*sort) bool) set {
	members := slices.Clone(p.wanted)
	for _, s := range p.sorts {
		if belongs(s) {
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

func (p *pool) everything() set { return p.inside([]*dom.Node{p.matcher.Scope()}) }

// inside returns the part of the sample that lies under any of some nodes in document order.
func (p *pool) inside(nodes []*dom.Node) set {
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
