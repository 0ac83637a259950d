// Package agent is the loop between a proposer, which suggests selectors, and the page, which runs
// them. It is the same for the local proposer and for a backend.
package agent

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// MaxTurns bounds a loop.
const MaxTurns = 20

// ProposerFailed names a proposer that broke the protocol or gave up without saying why.
const ProposerFailed fault.Name = "ProposerFailed"

// ActionType is what a proposer wants next.
type ActionType string

// The actions.
const (
	TestSelectors ActionType = "test_selectors"
	Finish        ActionType = "done"
	GiveUp        ActionType = "error"
)

// Action is a proposer's answer. For TestSelectors, RequestID names the state's BrowserRequest.
type Action struct {
	Type      ActionType `json:"type"`
	RequestID string     `json:"requestId,omitempty"`
}

// ProposerOf takes one turn: it reads the state and returns the next one.
type ProposerOf[S any] interface {
	Turn(ctx context.Context, state StateOf[S]) (StateOf[S], Action, error)
}

// LoopOf holds what a run depends on.
type LoopOf[S any] struct {
	Proposer ProposerOf[S]
	// Test runs a request's selectors on the page.
	Test func(ctx context.Context, request BrowserRequestOf[S]) (BrowserResultOf[S], error)
	// Save, if set, gets every state from which the loop could go on.
	Save func(StateOf[S])
}

// Run takes turns until the proposer is done. It goes on from any state that Save was given.
// On an error it returns the last state, unsettled.
func (l LoopOf[S]) Run(ctx context.Context, state StateOf[S]) (StateOf[S], error) {
	for range MaxTurns {
		if request := state.BrowserRequest; request != nil && (state.BrowserResult == nil || state.BrowserResult.RequestID != request.ID) {
			result, err := l.Test(ctx, *request)
			if err != nil {
				return state, err
			}
			result.RequestID = request.ID
			state.BrowserResult = &result
			l.save(state)
		}
		next, action, err := l.Proposer.Turn(ctx, state)
		if err != nil {
			return state, err
		}
		if err := check(next, action); err != nil {
			return state, err
		}
		state = next
		if action.Type == Finish {
			state.Status, state.BrowserRequest = Done, nil
			return state, nil
		}
		state.Status, state.BrowserResult = AwaitingBrowser, nil
		l.save(state)
	}
	return state, fault.New(ProposerFailed, "no answer after %d turns", MaxTurns)
}

func (l LoopOf[S]) save(state StateOf[S]) {
	if l.Save != nil {
		l.Save(state)
	}
}

func check[S any](state StateOf[S], action Action) error {
	switch {
	case action.Type == Finish && state.FinalResult != nil:
		return nil
	case action.Type == TestSelectors && state.BrowserRequest != nil && state.BrowserRequest.ID == action.RequestID:
		return nil
	case action.Type == GiveUp && len(state.Errors) > 0:
		return fault.New(ProposerFailed, "%s", state.Errors[0].Message)
	case action.Type == GiveUp:
		return fault.New(ProposerFailed, "the proposer gave up without saying why")
	default:
		return fault.New(ProposerFailed, "the proposer answered %q without the state that goes with it", action.Type)
	}
}
