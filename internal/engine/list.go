package engine

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// ListOptions is the part of a Request that only lists have.
type ListOptions struct {
	// Reading is the place in Readings of the one that is wanted. Each new pick or exclusion
	// gives new readings, so it then goes back to 0, the likeliest.
	Reading int `json:"reading,omitempty"`
	// known is set if the picks are all the members.
	known bool
}

// ListResult is the part of a Result that only lists have.
type ListResult struct {
	// Readings are the sets that the examples may mean, likeliest first, the chosen one included.
	Readings []Reading `json:"readings,omitempty"`
}

// Reading describes one set that the examples may mean.
type Reading struct {
	// Label tells it from the others, as in "this group" or "all 3 groups".
	Label string `json:"label"`
	Count int    `json:"count"`
}

// PreviewList returns the Members and Readings that Generate would for the same request, without
// candidates, and so without waiting for the browser to run any.
func (e *Engine) PreviewList(ctx context.Context, request Request) (Result, error) {
	request.Mode = agent.List
	p, err := e.resolveValid(ctx, request)
	if err != nil {
		return Result{}, err
	}
	chosen, all, err := p.infer()
	if err != nil {
		return Result{}, err
	}
	result := Result{ListResult: all}
	for _, n := range chosen.Members {
		result.Members = append(result.Members, page.Element{Frame: p.frame, Node: n})
	}
	return result, nil
}

func (p *picked) list(ctx context.Context) (Result, error) {
	chosen, all, err := p.infer()
	if err != nil {
		return Result{}, err
	}
	target, err := p.target(ctx, chosen.Scope, chosen.Members)
	if err != nil {
		return Result{}, err
	}
	result, err := p.prove(ctx, target, chosen.Selectors)
	result.ListResult = all
	return result, err
}

func (p *picked) infer() (*list.Reading, ListResult, error) {
	if p.options.known {
		if exact := list.Exactly(p.scope(p.picks), p.picks, p.settings); exact != nil {
			return exact, ListResult{}, nil
		}
		return nil, ListResult{}, fault.New(fault.NoSelector, "no selector matches exactly the list that was found; pick it again, or allow more in the settings")
	}
	readings, err := list.Infer(p.scope(p.picks), p.picks, p.exclude, p.settings)
	if err != nil {
		return nil, ListResult{}, err
	}
	if p.options.Reading < 0 || p.options.Reading >= len(readings) {
		return nil, ListResult{}, fault.New(fault.InvalidPayload, "reading is %d; these examples have readings 0 to %d", p.options.Reading, len(readings)-1)
	}
	var all ListResult
	for _, reading := range readings {
		all.Readings = append(all.Readings, Reading{Label: reading.Label, Count: len(reading.Members)})
	}
	return readings[p.options.Reading], all, nil
}
