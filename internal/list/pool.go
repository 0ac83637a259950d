package list

import (
	"math"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
)

// pool holds every element with the picks' tag, sorted by how it differs from them.
type pool struct {
	*examples
	*question
	matcher *match.Matcher
	picks   []*dom.Node

	all []*dom.Node
	// sorts are likeliest first.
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

func (q *question) poolOf(picks []*dom.Node) *pool {
	scope := q.scope
	p := &pool{question: q, matcher: match.Piercing(scope), picks: picks}
	p.all = p.matcher.Scope().Under(scope.Doc.WithTag(picks[0].Tag))
	shown := picks
	if len(picks) == 1 {
		if twin := twinOf(picks[0], p.all, q.excluded); twin != nil && (twin.Tree == picks[0].Tree || scope.Tag != dom.ShadowRootTag) {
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
	p.sortSample(all)
	for _, s := range p.sorts {
		s.logOdds = s.signs.sum(q.model.Member)
	}
	order.Falling(p.sorts, func(each *sort) float64 { return each.logOdds })
	return p
}
