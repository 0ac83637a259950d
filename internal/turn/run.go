package turn

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	maxSeeds = 8
	// maxQuoted bounds the HTML of wrong matches in one round's report.
	maxQuoted = 6000
)

// run is a state, with what can be read from its last round.
type run struct {
	wire.State
	started time.Time
	// last is the kind of the last round, or "" before the first.
	last string
	// gained reports whether that round found an exact selector.
	gained bool
}

func resume(state wire.State) *run {
	r := &run{State: state, started: time.Now()}
	// The format has lists here, never null.
	r.SeedCandidates = append([]wire.Seed{}, state.SeedCandidates...)
	r.Messages = append([]wire.Message{}, state.Messages...)
	r.CorrectSelectors = append([]wire.Selector{}, state.CorrectSelectors...)
	r.BrowserRequest, r.BrowserResult, r.FinalResult, r.Errors, r.Status = nil, nil, nil, nil, agent.Running
	request := state.BrowserRequest
	if request == nil {
		r.Messages, r.CorrectSelectors = r.Messages[:0], r.CorrectSelectors[:0]
		return r
	}
	r.last = request.ToolCallID[:min(len(request.ToolCallID), len(engineRound))]
	if r.last != modelRound && r.last != resortRound {
		r.last = engineRound
	}
	_, stamp, _ := strings.Cut(request.ID, "-")
	if milliseconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
		r.started = time.UnixMilli(milliseconds)
	}
	r.fold(*request, *state.BrowserResult)
	return r
}

// verdict is what a model is told of one selector.
type verdict struct {
	wire.Selector
	Exact         bool   `json:"exact"`
	Matches       int    `json:"matches"`
	MissedTargets int    `json:"missedTargets,omitempty"`
	WrongMatch    string `json:"untrustedHtmlOfAWrongMatch,omitempty"`
}

// fold counts only selectors that were asked for and that the browser reported on.
func (r *run) fold(request wire.BrowserRequest, result wire.BrowserResult) {
	found := map[wire.Selector]set{}
	for _, tested := range result.SelectorResults {
		found[tested.Selector] = setOf(tested.FoundElementIDs)
	}
	targets := set{}
	for _, target := range r.Targets {
		targets[target.ElementID] = true
	}
	wanted := r.wanted(request, found, targets)
	verdicts, room := []verdict{}, maxQuoted
	for _, s := range request.Selectors {
		v := verdict{Selector: s, Matches: len(found[s]), MissedTargets: len(targets.outside(found[s]))}
		strays := found[s].outside(wanted)
		v.Exact = len(strays) == 0 && len(found[s]) == len(wanted)
		if v.Exact && !slices.Contains(r.CorrectSelectors, s) {
			r.CorrectSelectors, r.gained = append(r.CorrectSelectors, s), true
		}
		for _, id := range strays {
			if html := result.ElementHTMLByID[id]; html != "" && len(html) <= room {
				v.WrongMatch, room = html, room-len(html)
				break
			}
		}
		verdicts = append(verdicts, v)
	}
	report, _ := json.Marshal(verdicts) // plain data cannot fail
	r.Messages = append(r.Messages, wire.Message{Role: wire.ToolResult, ToolCallID: request.ToolCallID, Content: string(report)})
}

// wanted returns the elements that an exact selector matches. A list's targets are only examples,
// so the list is what the first selector that holds them all finds: a seed or the engine's, never
// the model's, which could otherwise widen it at will.
func (r *run) wanted(request wire.BrowserRequest, found map[wire.Selector]set, targets set) set {
	if r.Mode != agent.List {
		return targets
	}
	trusted := request.Selectors
	if r.last == modelRound {
		trusted = r.yardstick()
	}
	for _, s := range trusted {
		if len(targets.outside(found[s])) == 0 {
			return found[s]
		}
	}
	return targets
}

// yardstick holds the selector that defines a list, which each later round runs again.
func (r *run) yardstick() []wire.Selector {
	if r.Mode != agent.List {
		return nil
	}
	return r.CorrectSelectors[:min(1, len(r.CorrectSelectors))]
}

func (r *run) seeds() []wire.Selector {
	var seeds []wire.Selector
	for _, seed := range r.SeedCandidates {
		if seed.Exact && len(seeds) < maxSeeds {
			seeds = append(seeds, seed.Selector)
		}
	}
	return seeds
}

func (r *run) rounds() int { return len(r.Messages) / 2 }

// untried drops repeats and what earlier rounds ran, and keeps as many as a request may hold.
func (r *run) untried(selectors []wire.Selector) []wire.Selector {
	seen := map[wire.Selector]bool{}
	for _, message := range r.Messages {
		for _, call := range message.ToolCalls {
			for _, s := range call.Args.Selectors {
				seen[s] = true
			}
		}
	}
	var fresh []wire.Selector
	for _, s := range selectors {
		if !seen[s] && s.WellFormed() && len(fresh) < wire.MaxSelectors-1 {
			seen[s], fresh = true, append(fresh, s)
		}
	}
	return fresh
}

// test ends the turn with a request to the browser, whose id carries the run's start.
func (r *run) test(round string, selectors []wire.Selector, wantHTML bool) (wire.State, agent.Action, error) {
	call := wire.ToolCall{ID: fmt.Sprintf("%s%03d", round, r.rounds()+1), Name: wire.Tool, Args: wire.ToolArgs{Selectors: selectors}}
	r.Messages = append(r.Messages, wire.Message{Role: wire.Assistant, ToolCalls: []wire.ToolCall{call}})
	r.Status = agent.AwaitingBrowser
	r.BrowserRequest = &wire.BrowserRequest{
		ID: fmt.Sprintf("%s-%d", call.ID, r.started.UnixMilli()), Type: agent.TestSelectors, CreatedAt: agent.Timestamp(time.Now()),
		Selectors: slices.Concat(r.yardstick(), selectors), NeedHTMLForFeedback: wantHTML, ToolCallID: call.ID,
	}
	return r.State, agent.Action{Type: agent.TestSelectors, RequestID: r.BrowserRequest.ID}, nil
}

type set map[string]bool

func setOf(ids []string) set {
	s := make(set, len(ids))
	for _, id := range ids {
		s[id] = true
	}
	return s
}

// outside returns the members of s that other lacks, sorted.
func (s set) outside(other set) []string {
	var ids []string
	for id := range s {
		if !other[id] {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}
