// Package turn takes a backend's turn in the agent loop. All that it remembers travels in the state.
//
// A run submits the engine's selectors, then its last resorts if none held on the real page, then
// the model's until one of those is exact. What the browser found exact is ranked at the end.
package turn

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/llm"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// The rounds, as their call ids begin. An id is nine letters and digits, all that some endpoints take.
const (
	engineRound = "engine"
	resortRound = "resort"
	modelRound  = "model0"
)

// Proposer implements agent.ProposerOf for valid states. It is safe for concurrent use.
type Proposer struct {
	model    llm.Model
	deadline time.Duration
	// slots bounds the views that are parsed at once, and with them memory.
	slots chan struct{}
}

// New returns a proposer that asks the model, unless that is nil, until a run is deadline old.
func New(model llm.Model, deadline time.Duration) *Proposer {
	return &Proposer{model: model, deadline: deadline, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// RunID names the run that a state belongs to. Another page or target makes another run.
func RunID(state wire.State) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q ", state.SessionID, state.Mode, state.Targets)
	hash.Write([]byte(state.Example.InspectionView))
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Turn folds the browser's results into the state, and asks for more tests or ends the run.
func (p *Proposer) Turn(ctx context.Context, state wire.State) (wire.State, agent.Action, error) {
	r := resume(state)
	if r.last == "" {
		proposed, err := p.onView(ctx, r.State, (*parsedView).propose)
		if err != nil {
			return state, agent.Action{}, err
		}
		if proposed = r.untried(slices.Concat(r.seeds(), proposed)); len(proposed) > 0 {
			return r.test(engineRound, proposed, p.model != nil)
		}
		r.last = engineRound
	}
	if r.last == engineRound && len(r.CorrectSelectors) == 0 {
		proposed, err := p.onView(ctx, r.State, (*parsedView).lastResorts)
		if err != nil {
			return state, agent.Action{}, err
		}
		if proposed = r.untried(proposed); len(proposed) > 0 {
			return r.test(resortRound, proposed, p.model != nil)
		}
	}
	var trouble error
	if p.model != nil && (r.last != modelRound || !r.gained) {
		var proposed []wire.Selector
		if proposed, trouble = p.ask(ctx, r); len(proposed) > 0 {
			return r.test(modelRound, proposed, true)
		}
	}
	return p.finish(ctx, r, trouble)
}

func (p *Proposer) ask(ctx context.Context, r *run) ([]wire.Selector, error) {
	if r.rounds()+1 >= agent.MaxTurns {
		return nil, fault.New(llm.Failed, "the model found no exact selector in %d turns", agent.MaxTurns)
	}
	ctx, cancel := context.WithTimeout(ctx, min(p.deadline, time.Until(r.started.Add(p.deadline))))
	defer cancel()
	proposed, err := p.model.Submit(ctx, r.State)
	return r.untried(proposed), err
}

func (p *Proposer) finish(ctx context.Context, r *run, trouble error) (wire.State, agent.Action, error) {
	final := &wire.Final{Status: agent.OK, RunID: RunID(r.State)}
	r.FinalResult = final
	if len(r.CorrectSelectors) == 0 {
		r.Status, final.Status, final.Note = agent.Failed, agent.NoAnswer, "no selector matched exactly the targets on the page"
		r.Errors = []agent.Error{{Code: string(fault.NoSelector), Message: final.Note, Source: "backend"}}
	} else if len(r.CorrectSelectors) > 1 {
		var err error
		if r.CorrectSelectors, err = p.onView(ctx, r.State, (*parsedView).ranked); err != nil {
			return r.State, agent.Action{}, err
		}
	}
	if trouble != nil {
		r.Errors = append(r.Errors, agent.Error{Code: string(llm.Failed), Message: trouble.Error(), Source: "model", Recoverable: true})
	}
	if r.Status == agent.Failed {
		return r.State, agent.Action{Type: agent.GiveUp}, nil
	}
	if r.Status, final.BestSelector = agent.Done, &r.CorrectSelectors[0]; trouble != nil {
		final.Note = trouble.Error()
	}
	return r.State, agent.Action{Type: agent.Finish}, nil
}

func (p *Proposer) onView(ctx context.Context, state wire.State, work func(*parsedView) []wire.Selector) ([]wire.Selector, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
		return work(parseView(state)), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
