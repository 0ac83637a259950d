package engine

import (
	"context"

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
		func() []selector.Ranked { return rank.Single(piercing, n, p.intent, p.settings) },
		func() []selector.Ranked {
			return []selector.Ranked{lastResort(propose.Floor(piercing, n, p.settings)), lastResort(propose.Floor(native, n, p.settings))}
		},
		func() []selector.Ranked { return []selector.Ranked{lastResort(propose.Address(native, n))} },
	)
}
