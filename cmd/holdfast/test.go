package main

import (
	"context"
	"fmt"
	"io"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

type testInput struct {
	Selector string `arg:"" json:"selector" help:"CSS, XPath or a Playwright selector."`
	Scoped   `embed:""`
}

type verdict struct {
	Kind     selector.Dialect `json:"kind"`
	Count    int              `json:"count"`
	Fragile  inspect.Findings `json:"fragile"`
	Sturdier []offered        `json:"sturdier"`
}

// ExitCode fails a script on a selector that matches nothing.
func (v verdict) ExitCode() int {
	if v.Count == 0 {
		return exitRefused
	}
	return exitOK
}

var testOperation = operation[testInput, verdict]{
	name: "test", summary: "Count a selector's matches, say what makes it fragile, and offer sturdier ones.", readOnly: true,
	examples: []string{`test "div:nth-child(3) > a"`, `test "//button[2]" --html saved.html --as cypress`},
	run:      testSelector, text: printVerdict,
}

func testSelector(ctx context.Context, e *env, in testInput) (verdict, error) {
	ctx, cancel := in.Timeout.limit(ctx)
	defer cancel()
	s, scope, err := in.open(ctx, e)
	if err != nil {
		return verdict{}, err
	}
	request := engine.InspectRequest{Selector: in.Selector, Frames: in.Frame, Within: in.parent(scope), Intent: in.Intent, Settings: e.settings}
	if in.Within != "" && request.Within == nil {
		return verdict{}, fault.New(usage, "%s is a frame; pass its selector to --frame", in.Within)
	}
	found, err := s.Inspect(ctx, request)
	if err != nil {
		return verdict{}, err
	}
	if found.Syntax != nil {
		return verdict{}, fmt.Errorf("cannot run %s as %s: %w", in.Selector, found.Candidate.Kind, found.Syntax)
	}
	count := found.Candidate.Count
	return verdict{
		Kind: found.Candidate.Kind, Count: count, Fragile: append(inspect.Findings{}, found.Fragile...),
		Sturdier: in.offer(found.Sturdier, snippet.Use{List: count > 1, Relative: request.Within != nil}),
	}, nil
}

func printVerdict(w io.Writer, v verdict) {
	fmt.Fprintf(w, "matches: %d\n", v.Count)
	if len(v.Fragile) == 0 && v.Count > 0 {
		fmt.Fprintln(w, "fragile: no known weakness")
	}
	for _, finding := range v.Fragile {
		fmt.Fprintln(w, "fragile:", finding.Message)
	}
	if len(v.Sturdier) > 0 {
		fmt.Fprintln(w, "sturdier:")
		printCandidates(w, v.Sturdier)
	}
}
