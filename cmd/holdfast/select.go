package main

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/act"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// Scoped holds what select and test share.
type Scoped struct {
	Intent    rank.Intent `enum:"auto,element,field" default:"auto" json:"intent,omitempty" help:"element: this very element after the site changes. field: this slot on pages with other content. auto judges from the element."`
	Frame     []string    `sep:"none" placeholder:"SELECTOR" json:"frames,omitempty" help:"Search inside this frame; repeat it for nested ones, outermost first."`
	Within    string      `placeholder:"TARGET" json:"within,omitempty" help:"Search inside this element, and make selectors relative to it."`
	Formatted `embed:""`
	Source    `embed:""`
}

type selectInput struct {
	Targets []string `arg:"" name:"target" sep:"none" json:"targets" help:"A ref, testid:ID or a selector. With --list, examples of the list."`
	List    bool     `json:"list,omitempty" help:"Select the whole list that the targets are examples of."`
	Exclude []string `sep:"none" placeholder:"TARGET" json:"exclude,omitempty" help:"Leave these out of the list."`
	Reading int      `placeholder:"N" json:"reading,omitempty" help:"Take another of the list's readings, counted from 0."`
	Scoped  `embed:""`
}

type selection struct {
	Candidates  []offered        `json:"candidates"`
	Readings    []engine.Reading `json:"readings,omitempty"`
	Advice      *inspect.Advice  `json:"advice,omitempty"`
	Fingerprint json.RawMessage  `json:"fingerprint,omitempty"`
}

var selectOperation = operation[selectInput, selection]{
	name: "select", summary: "Print ranked selectors for an element or a list.", readOnly: true,
	details: "Each was verified to match exactly that. The score estimates its chance of surviving a change to the site.",
	examples: []string{
		"select e3 --as playwright-python", "select e4 e7 --list --exclude .sponsored", `select "main h1" --intent field --html saved.html`,
	},
	run:  selectTargets,
	text: func(w io.Writer, out selection) { printCandidates(w, out.Candidates) },
}

func selectTargets(ctx context.Context, e *env, in selectInput) (out selection, err error) {
	if !in.List && len(in.Targets)+len(in.Exclude) > 1 {
		return selection{}, fault.New(usage, "several targets, and exclusions, describe a list; add --list, or quote a selector that has spaces")
	}
	ctx, cancel := in.Timeout.limit(ctx)
	defer cancel()
	err = act.Afresh(ctx, slices.Concat(in.Targets, in.Exclude, in.Frame, []string{in.Within}), func() error {
		out, err = selectOnce(ctx, e, in)
		return err
	})
	return out, err
}

func selectOnce(ctx context.Context, e *env, in selectInput) (selection, error) {
	s, scope, err := in.open(ctx, e, slices.Concat(in.Targets, in.Exclude)...)
	if err != nil {
		return selection{}, err
	}
	request := engine.Request{Mode: modeOf(in.List), Intent: in.Intent, Within: in.parent(scope), Settings: e.settings}
	request.Reading = in.Reading
	if request.Picks, err = s.picks(ctx, in.Targets, scope); err != nil {
		return selection{}, err
	}
	if !in.List && len(request.Picks) > 1 {
		return selection{}, fault.New(fault.Ambiguous, "%s matches %d elements; narrow it to one, or add --list", in.Targets[0], len(request.Picks))
	}
	if request.Exclude, err = s.picks(ctx, in.Exclude, scope); err != nil {
		return selection{}, err
	}
	// A selector for the examples may well match some of the exclusions too.
	excluded := map[string]bool{}
	for _, pick := range request.Exclude {
		excluded[pick.Element] = true
	}
	request.Picks = slices.DeleteFunc(request.Picks, func(pick page.Pick) bool { return excluded[pick.Element] })
	result, err := s.Generate(ctx, request)
	if err != nil {
		return selection{}, err
	}
	out := selection{Readings: result.Readings, Advice: result.Advice(&e.settings), Fingerprint: result.Fingerprint}
	e.noteAlternatives(out, in.Reading)
	out.Candidates, err = in.offerSome(result.Candidates, snippet.Use{List: in.List, Relative: request.Within != nil})
	return out, err
}

func (e *env) noteAlternatives(out selection, chosen int) {
	if e.JSON || e.stdout == nil {
		return
	}
	if out.Advice != nil {
		e.note("%s", out.Advice.Message)
	}
	for i, reading := range out.Readings {
		if i != chosen {
			e.note("--reading %d selects %s (%d elements)", i, reading.Label, reading.Count)
		}
	}
}

func modeOf(list bool) agent.Mode {
	if list {
		return agent.List
	}
	return agent.Single
}

// open returns the page, and where in it the flags say to search.
func (in Scoped) open(ctx context.Context, e *env, targets ...string) (s subject, scope page.Element, err error) {
	if err := in.check(); err != nil {
		return s, scope, err
	}
	steps := slices.DeleteFunc(append(slices.Clone(in.Frame), in.Within), func(step string) bool { return step == "" })
	if s, err = e.subject(ctx, in.Source, slices.Concat(targets, steps)...); err != nil {
		return s, scope, err
	}
	scope.Frame = s.Engine.Top
	for _, step := range steps {
		if scope, err = s.One(ctx, step, scope); err != nil {
			break
		}
	}
	return s, scope, err
}

// parent returns the element that selectors are to be relative to, or nil.
func (in Scoped) parent(scope page.Element) *page.Pick {
	if in.Within == "" || scope.Node.IsFrame() {
		return nil
	}
	return &page.Pick{Element: scope.Handle()}
}

func (s subject) picks(ctx context.Context, targets []string, scope page.Element) ([]page.Pick, error) {
	var picks []page.Pick
	for _, target := range targets {
		matches, err := s.All(ctx, target, scope)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			picks = append(picks, page.Pick{Element: match.Handle()})
		}
	}
	return picks, nil
}
