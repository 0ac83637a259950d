// Package engine answers every question about a page, in whichever host it runs. A pick flows one
// way: snapshot, index, propose, rank, verify, print.
package engine

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// attempts is how often a page that changes under an answer is tried.
const attempts = 4

// Engine keeps one tab's indexes warm. It is not safe for concurrent use.
type Engine struct {
	// Top is the tab's top frame.
	Top *page.Frame

	survey *relocate.Survey
}

// New returns the engine for the tab whose top frame the port reads.
func New(p port.Port) *Engine { return &Engine{Top: page.Top(p)} }

// Request asks for selectors for an element, or for the list that some examples stand for.
type Request struct {
	Mode    agent.Mode  `json:"mode"`
	Picks   []page.Pick `json:"picks"`
	Exclude []page.Pick `json:"exclude,omitempty"`
	Intent  rank.Intent `json:"intent,omitempty"`
	// Within is an ancestor that the selectors are to be relative to.
	Within   *page.Pick        `json:"within,omitempty"`
	Settings settings.Settings `json:"settings,omitzero"`
	ListOptions
}

// Result holds selectors that were all found exact on the page.
type Result struct {
	// Candidates are best first.
	Candidates []selector.Candidate `json:"candidates"`
	// Fingerprint is opaque. Relocate finds the members again from it.
	Fingerprint json.RawMessage `json:"fingerprint,omitempty"`
	// Members is what they match. It holds until the engine's next read.
	Members []page.Element `json:"-"`
	ListResult
}

// Generate answers a pick. It changes nothing in the page.
func (e *Engine) Generate(ctx context.Context, request Request) (Result, error) {
	if err := request.validate(); err != nil {
		return Result{}, err
	}
	attempt := func() (Result, error) {
		picked, err := e.resolve(ctx, request)
		if err != nil {
			return Result{}, err
		}
		return picked.answer(ctx, kindOf(request, picked.picks[0]))
	}
	var result Result
	var err error
	if e.Top.Presuming(func() { result, err = attempt() }) && err == nil {
		return result, nil
	}
	return Retry(attempt)
}

// Retry repeats work while it fails because the page changed under it.
func Retry[T any](work func() (T, error)) (result T, err error) {
	for range attempts {
		if result, err = work(); !fault.Is(err, fault.PageChanged) {
			break
		}
	}
	return result, err
}

func (r *Request) validate() error {
	if err := cmp.Or(r.Mode.Validate(), cmp.Or(r.Intent, rank.Auto).Validate()); err != nil {
		return err
	}
	switch {
	case len(r.Picks) == 0:
		return fault.New(fault.InvalidPayload, "picks is empty; name at least one element")
	case r.Mode == agent.Single && len(r.Picks)+len(r.Exclude) > 1:
		return fault.New(fault.InvalidPayload, `a single pick takes one element and no exclusions; use mode "list" for several`)
	default:
		return r.Settings.Validate()
	}
}
