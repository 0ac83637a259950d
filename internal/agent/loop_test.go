package agent_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

type proposer func(agent.State) (agent.State, agent.Action)

func (p proposer) Turn(_ context.Context, state agent.State) (agent.State, agent.Action, error) {
	state, action := p(state)
	return state, action, nil
}

func ask(state agent.State) (agent.State, agent.Action) {
	id := "i"
	if state.BrowserRequest != nil {
		id += state.BrowserRequest.ID
	}
	state.BrowserRequest = &agent.BrowserRequest{ID: id}
	return state, agent.Action{Type: agent.TestSelectors, RequestID: state.BrowserRequest.ID}
}

func askTwice(state agent.State) (agent.State, agent.Action) {
	if state.BrowserResult == nil || state.BrowserResult.RequestID != "ii" {
		return ask(state)
	}
	state.FinalResult = &agent.Final{Status: agent.OK}
	return state, agent.Action{Type: agent.Finish}
}

func loop(p proposer, tested *[]string) agent.Loop {
	return agent.Loop{Proposer: p, Test: func(_ context.Context, request agent.BrowserRequest) (agent.BrowserResult, error) {
		*tested = append(*tested, request.ID)
		return agent.BrowserResult{}, nil
	}}
}

func TestTheLoopGoesOnFromEverySavedState(t *testing.T) {
	var states []agent.State
	first := loop(askTwice, new([]string))
	first.Save = func(state agent.State) { states = append(states, state) }
	_, err := first.Run(t.Context(), agent.State{})
	require.NoError(t, err)
	stillToTest := [][]string{{"i", "ii"}, {"ii"}, {"ii"}, nil}
	require.Len(t, states, len(stillToTest))
	for i, state := range states {
		var tested []string
		end, err := loop(askTwice, &tested).Run(t.Context(), state)
		require.NoError(t, err)
		assert.Equal(t, agent.Done, end.Status)
		assert.Equal(t, stillToTest[i], tested)
	}
}

func TestAProposerThatBreaksTheProtocolFails(t *testing.T) {
	answer := func(action agent.ActionType, errs ...agent.Error) proposer {
		return func(agent.State) (agent.State, agent.Action) {
			return agent.State{Errors: errs}, agent.Action{Type: action}
		}
	}
	for want, p := range map[string]proposer{
		"20 turns": ask, `"done" without`: answer(agent.Finish), `"test_selectors" without`: answer(agent.TestSelectors),
		"without saying why": answer(agent.GiveUp), "out of ideas": answer(agent.GiveUp, agent.Error{Message: "out of ideas"}),
	} {
		_, err := loop(p, new([]string)).Run(t.Context(), agent.State{})
		require.ErrorContains(t, err, want)
		assert.True(t, fault.Is(err, agent.ProposerFailed))
	}
}

func TestThePagesFailureEndsTheLoop(t *testing.T) {
	closed := errors.New("the tab was closed")
	test := func(context.Context, agent.BrowserRequest) (agent.BrowserResult, error) {
		return agent.BrowserResult{}, closed
	}
	_, err := agent.Loop{Proposer: proposer(ask), Test: test}.Run(t.Context(), agent.State{})
	require.ErrorIs(t, err, closed)
}
