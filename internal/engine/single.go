package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func (p *picked) single(ctx context.Context) (Result, error) {
	n, scope := p.picks[0], p.scope(p.picks)
	target, err := p.target(ctx, scope, p.picks)
	if err != nil {
		return Result{}, err
	}
	piercing, native := match.Piercing(scope), match.Native(scope)
	lastResort := func(s selector.Selector) selector.Ranked {
		return selector.Ranked{Selector: s, Reasons: []string{"depends on position"}}
	}
	return p.prove(ctx, target,
		func() []selector.Ranked {
			ranked := rank.Single(piercing, n, p.intent, p.settings)
			// A union would make a chain of frames or hosts hard to read.
			return slices.DeleteFunc(ranked, func(r selector.Ranked) bool { return p.dialects != nil && len(r.Selector.Or) > 0 })
		},
		func() []selector.Ranked {
			return []selector.Ranked{lastResort(propose.Floor(piercing, n, p.settings)), lastResort(propose.Floor(native, n, p.settings))}
		},
		func() []selector.Ranked { return []selector.Ranked{lastResort(propose.Address(native, n))} },
	)
}

// PreviewSingle returns the one candidate that choose takes from those that Generate would verify.
// Only that one is run on the page, so it is quick enough to follow the pointer.
func (e *Engine) PreviewSingle(ctx context.Context, request Request, choose func([]selector.Candidate) selector.Candidate) (selector.Candidate, error) {
	return Retry(func() (selector.Candidate, error) {
		p, err := e.resolveValid(ctx, request)
		if err != nil {
			return selector.Candidate{}, err
		}
		p.choose = choose
		result, err := p.single(ctx)
		if err != nil {
			return selector.Candidate{}, err
		}
		return result.Candidates[0], nil
	})
}
