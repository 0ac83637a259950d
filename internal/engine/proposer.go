package engine

import (
	"context"
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/spare"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// round proposes selectors, best first. A later round is asked only for a dialect that the
// earlier ones left without an exact candidate.
type round func() []selector.Ranked

// prove runs the agent loop with the local proposer, and returns what the page found exact.
func (p *picked) prove(ctx context.Context, target verify.Target, rounds ...round) (Result, error) {
	local := &localProposer{frame: p.frame, version: p.frame.Version(), target: target, ids: page.IDs(target.Members), rounds: rounds, choose: p.choose}
	local.handles = handles(p.frame, local.ids)
	if p.within != nil {
		local.within = p.within.ID
	}
	if p.whileProving != nil {
		ctx = spare.Offer(ctx, func() { p.whileProving(target.Members) })
	}
	state, err := agent.Loop{Proposer: local, Test: local.test}.Run(ctx, agent.State{Status: agent.Running})
	if err != nil {
		return Result{}, err
	}
	result := Result{Candidates: state.CorrectSelectors}
	for _, n := range p.frame.Nodes(local.ids) {
		result.Members = append(result.Members, page.Element{Frame: p.frame, Node: n})
	}
	return result, nil
}

// localProposer needs no account and no network.
type localProposer struct {
	frame   *page.Frame
	version page.Version
	target  verify.Target
	within  dom.ID
	ids     []dom.ID
	handles []string
	rounds  []round
	choose  func([]selector.Candidate) selector.Candidate
}

func (l *localProposer) Turn(_ context.Context, state agent.State) (agent.State, agent.Action, error) {
	if state.BrowserResult != nil {
		for _, tested := range state.BrowserResult.SelectorResults {
			if slices.Equal(tested.FoundElementIDs, l.handles) {
				state.CorrectSelectors = append(state.CorrectSelectors, tested.Selector)
			}
		}
	}
	owed := l.owed(state.CorrectSelectors)
	if (len(owed) > 0 || len(state.CorrectSelectors) == 0) && l.frame.Version() != l.version {
		return state, agent.Action{}, errChanged
	}
	for ; len(l.rounds) > 0 && (state.BrowserResult == nil || len(owed) > 0); l.rounds = l.rounds[1:] {
		target := l.target
		if state.BrowserResult != nil {
			target.Dialects = owed
		}
		if finalists := verify.Finalists(target, l.rounds[0]()); len(finalists) > 0 {
			if l.choose != nil {
				finalists = []selector.Candidate{l.choose(finalists)}
			}
			id := "local-" + strconv.Itoa(len(l.rounds))
			state.BrowserRequest = &agent.BrowserRequest{ID: id, Type: agent.TestSelectors, Selectors: finalists}
			l.rounds = l.rounds[1:]
			return state, agent.Action{Type: agent.TestSelectors, RequestID: id}, nil
		}
	}
	if len(state.CorrectSelectors) == 0 {
		return state, agent.Action{}, fault.New(fault.NoSelector, "no selector matches exactly what was picked; pick its parent, or allow more in the settings")
	}
	order.Falling(state.CorrectSelectors, func(each selector.Candidate) float64 { return each.Score })
	state.FinalResult = &agent.Final{Status: agent.OK, BestSelector: &state.CorrectSelectors[0]}
	return state, agent.Action{Type: agent.Finish}, nil
}

// owed returns the dialects that can reach the target and have no exact candidate yet.
func (l *localProposer) owed(exact []selector.Candidate) []selector.Dialect {
	if l.choose != nil && len(exact) > 0 || slices.ContainsFunc(l.target.Members, func(n *dom.Node) bool { return n.Tree != l.target.Scope.Tree }) {
		return nil
	}
	return slices.DeleteFunc([]selector.Dialect{selector.CSS, selector.XPath}, func(kind selector.Dialect) bool {
		return kind == selector.XPath && l.target.Host != "" ||
			l.target.Dialects != nil && !slices.Contains(l.target.Dialects, kind) ||
			slices.ContainsFunc(exact, func(c selector.Candidate) bool { return c.Kind == kind })
	})
}

func (l *localProposer) test(ctx context.Context, request agent.BrowserRequest) (agent.BrowserResult, error) {
	found, err := verify.Test(ctx, l.frame, l.within, request.Selectors)
	var result agent.BrowserResult
	for i, ids := range found {
		tested := agent.SelectorResult{Selector: request.Selectors[i], FoundElementIDs: l.handles}
		if !slices.Equal(ids, l.ids) {
			tested.FoundElementIDs = handles(l.frame, ids)
		}
		result.SelectorResults = append(result.SelectorResults, tested)
	}
	return result, err
}

func handles(frame *page.Frame, ids []dom.ID) []string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = frame.Handle(id)
	}
	return all
}
