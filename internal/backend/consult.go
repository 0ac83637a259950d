package backend

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/plainjson"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/view"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// patience is how long a consultation may take, from its start or from a resume.
const patience = 90 * time.Second

// Page is the engine of the tab that a consultation is about. *engine.Engine is one.
type Page interface {
	View(ctx context.Context, c engine.Consultation) (engine.View, error)
	Try(ctx context.Context, c engine.Consultation) (engine.Trial, error)
	Adopt(ctx context.Context, c engine.Consultation) ([]selector.Candidate, error)
}

// Run is all that a consultation knows, so that another worker can go on from it.
type Run struct {
	Backend string              `json:"backend"`
	About   engine.Consultation `json:"about"`
	// State lacks the view, which is kept once, in Sent.
	State wire.State `json:"state"`
	// Seen holds the handle of each element that the backend knows, in the order of their ids.
	Seen []string      `json:"seen"`
	Sent protocol.Sent `json:"sent"`
}

// Advice is how a consultation ended.
type Advice struct {
	// Candidates are the engine's own, with any that the backend improved on them.
	Candidates []selector.Candidate `json:"candidates"`
	Improved   bool                 `json:"improved"`
	Note       string               `json:"note"`
	// RunID is set if the backend finished, and then takes feedback.
	RunID string `json:"runId,omitempty"`
}

// NewRun prepares to ask the backend about an answered pick. It sends nothing.
func NewRun(backend, sessionID, pageURL string, about engine.Consultation) *Run {
	page := agent.Page{URL: view.RedactURL(pageURL), Origin: "null", CapturedAt: agent.Timestamp(time.Now())}
	if address.Host(pageURL) != "" {
		page.Origin = address.Origin(pageURL)
	}
	state := agent.NewStateOf[wire.Selector](sessionID, about.Request.Mode, page)
	return &Run{Backend: backend, About: about, State: state}
}

// Consult takes the run to its end, and calls save wherever it could go on from. Whatever goes
// wrong, the advice holds the engine's own candidates and says why there are no others.
func (a *Account) Consult(ctx context.Context, page Page, run *Run, save func()) Advice {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	c := &consultation{Run: run, account: a, page: page, save: save}
	advice, err := c.advise(ctx)
	if err == nil {
		return advice
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		err = errors.New("the request to the backend was cancelled")
	} else if ctx.Err() != nil {
		err = errSlow
	}
	return Advice{Candidates: run.About.Own, Note: "This is the local answer: " + err.Error() + "."}
}

type consultation struct {
	*Run
	account *Account
	page    Page
	save    func()
}

func (c *consultation) advise(ctx context.Context) (Advice, error) {
	if c.Sent.View == "" {
		if err := c.look(ctx); err != nil {
			return Advice{}, err
		}
	}
	keep := func(state wire.State) {
		c.State = state
		c.save()
	}
	end, err := agent.LoopOf[wire.Selector]{Proposer: c, Test: c.test, Save: keep}.Run(ctx, c.State)
	if fault.Is(err, agent.ProposerFailed) {
		return Advice{}, fault.New(Nonsense, "the backend gave no answer (%s)", quote(err.Error()))
	}
	if err != nil {
		return Advice{}, err
	}
	offered := end.CorrectSelectors
	if best := end.FinalResult.BestSelector; best != nil {
		offered = slices.Insert(offered, 0, *best)
	}
	about := c.offering(offered[:min(len(offered), wire.MaxSelectors)])
	advice := Advice{RunID: quote(end.FinalResult.RunID), Note: "The backend found nothing sturdier than the local answer."}
	if advice.Candidates, err = c.page.Adopt(ctx, about); err != nil {
		return Advice{}, err
	}
	if advice.Improved = len(advice.Candidates) > len(about.Own); advice.Improved {
		advice.Note = "The backend added a selector, which was verified on this page."
	}
	if note := quote(end.FinalResult.Note); note != "" {
		advice.Note += " It says: " + note + "."
	}
	return advice, nil
}

func (c *consultation) look(ctx context.Context) error {
	v, err := c.page.View(ctx, c.About)
	if err != nil {
		return err
	}
	c.About.Request.Picks, c.About.Request.Exclude = v.Members, nil
	c.Sent.View, c.Seen, c.State.Status = v.HTML, v.Marked, agent.Running
	for i := range v.Marked {
		c.State.Targets = append(c.State.Targets, agent.Target{ElementID: engine.ElementID(i)})
		c.State.Example.TargetElementIDs = append(c.State.Example.TargetElementIDs, engine.ElementID(i))
	}
	for _, seed := range v.Seeds {
		if s := wire.From(seed); s.WellFormed() {
			c.State.SeedCandidates = append(c.State.SeedCandidates,
				wire.Seed{Selector: s, Strategy: "holdfast", MatchCount: seed.Count, Exact: true, Source: "extension_seed"})
		}
	}
	return nil
}

// Turn implements agent.ProposerOf.
func (c *consultation) Turn(ctx context.Context, state wire.State) (wire.State, agent.Action, error) {
	if now, err := c.account.Address(ctx); err != nil || now != c.Backend {
		return state, agent.Action{}, fault.New(NotSet, "the backend was changed in the options")
	}
	// The loop counts from a resume; this counts from the start.
	if len(c.Sent.Requests) >= agent.MaxTurns {
		return state, agent.Action{}, fault.New(Nonsense, "the backend gave no answer in %d turns", agent.MaxTurns)
	}
	c.Sent.Requests = append(c.Sent.Requests, plainjson.Encode(state))
	c.save()
	state.Example.InspectionView = c.Sent.View
	var reply wire.Turn
	_, err := c.account.call(ctx, c.Backend, post(wire.CreatePath, "application/json", plainjson.Encode(state)), &reply)
	reply.State.Example.InspectionView = ""
	if request := reply.State.BrowserRequest; err == nil && (reply.State.SessionID != state.SessionID || request != nil && len(request.Selectors) > wire.MaxSelectors) {
		err = errNonsense
	}
	return reply.State, reply.Action, err
}

func (c *consultation) offering(selectors []wire.Selector) engine.Consultation {
	about := c.About
	for _, s := range selectors {
		if !s.WellFormed() {
			s = wire.Selector{}
		}
		about.Offered = append(about.Offered, s.Candidate())
	}
	return about
}

func (c *consultation) test(ctx context.Context, request wire.BrowserRequest) (wire.BrowserResult, error) {
	about := c.offering(request.Selectors)
	about.WantHTML = request.NeedHTMLForFeedback
	trial, err := c.page.Try(ctx, about)
	ids := make(map[string]string, len(c.Seen))
	for i, handle := range c.Seen {
		ids[handle] = engine.ElementID(i)
	}
	result := wire.BrowserResult{SelectorResults: []wire.SelectorResult{}, ElementHTMLByID: map[string]string{}}
	for i, handles := range trial.Found {
		found := make([]string, len(handles))
		for j, handle := range handles {
			if ids[handle] == "" {
				ids[handle], c.Seen = engine.ElementID(len(c.Seen)), append(c.Seen, handle)
			}
			if found[j] = ids[handle]; trial.HTML[handle] != "" {
				result.ElementHTMLByID[found[j]] = trial.HTML[handle]
			}
		}
		result.SelectorResults = append(result.SelectorResults, wire.SelectorResult{Selector: request.Selectors[i], FoundElementIDs: found})
	}
	result.CompletedAt = agent.Timestamp(time.Now())
	return result, err
}
