package engine

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// ListOptions is the part of a Request that only lists have.
type ListOptions struct{}

// ListResult is the part of a Result that only lists have.
type ListResult struct{}

func (p *picked) list(ctx context.Context) (Result, error) {
	scope := p.scope(p.picks)
	readings, err := list.Infer(scope, p.picks, p.exclude, p.settings)
	if err != nil {
		return Result{}, err
	}
	target, err := p.target(ctx, scope, readings[0].Members)
	if err != nil {
		return Result{}, err
	}
	return p.prove(ctx, target, func() []selector.Ranked { return readings[0].Ranked })
}
