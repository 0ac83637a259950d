// Package check says what has become of each selector in a selector file, and writes the repairs.
package check

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Unchecked is the standing of a selector whose page could not be asked. It says nothing of the element.
const Unchecked engine.Standing = "unchecked"

// recheckEvery is how often the selectors that do not hold are tried again on a live page.
const recheckEvery = 200 * time.Millisecond

// Options say how a check runs.
type Options struct {
	Pages    *Pages
	Settings settings.Settings
	// Jobs is how many pages are open at a time.
	Jobs int
	// Wait is how long a page that builds itself late is given, once it has loaded.
	Wait time.Duration
}

// Run checks the entries, opening each page once. The results are in the order of the entries.
func Run(ctx context.Context, entries []selectorfile.Entry, options Options) (Report, error) {
	if isFile(options.Pages.Saved) && slices.ContainsFunc(entries, func(e selectorfile.Entry) bool { return e.URL != entries[0].URL }) {
		return Report{}, fault.New(fault.InvalidPayload, "the selectors are on several pages, and %s is one; give a folder that holds them all", options.Pages.Saved)
	}
	report := Report{Version: ReportVersion, Results: make([]Result, len(entries))}
	byPage := map[Location][]*Result{}
	queue := make(chan Location, len(entries))
	for i, entry := range entries {
		result := &report.Results[i]
		*result = Result{Name: entry.Name, URL: entry.URL, Selector: entry.Selector, entry: entry}
		location, err := options.Pages.Locate(entry.URL)
		if err != nil {
			result.giveUp(err)
			continue
		}
		if byPage[location] == nil {
			queue <- location
		}
		byPage[location] = append(byPage[location], result)
	}
	close(queue)

	var workers sync.WaitGroup
	for range min(options.Jobs, len(byPage)) {
		workers.Go(func() {
			visitor := options.Pages.Visitor()
			defer visitor.Close()
			for location := range queue {
				options.checkPage(ctx, visitor, location, byPage[location])
			}
		})
	}
	workers.Wait()
	return report, ctx.Err()
}

func (o Options) checkPage(ctx context.Context, visitor *Visitor, location Location, results []*Result) {
	visit, err := visitor.Open(ctx, location)
	if err == nil {
		results, err = o.assess(ctx, visit, results)
	}
	if err != nil {
		for _, result := range results {
			result.giveUp(err)
		}
	}
}

// assess returns the results that do not hold, and an error if the page is to blame for them.
func (o Options) assess(ctx context.Context, visit *Visit, open []*Result) ([]*Result, error) {
	ctx, cancel := context.WithTimeout(ctx, o.Wait+o.Pages.Timeout)
	defer cancel()
	batched := &batch{Port: visit.port}
	e := engine.New(batched)
	for until := time.Now().Add(o.Wait); ; {
		var selectors []selector.Candidate
		for _, result := range open {
			selectors = append(selectors, page.Typed(result.Selector, result.entry.Frames))
		}
		if err := batched.prepare(ctx, e.Top, selectors); err != nil && !fault.Is(err, fault.PageChanged) {
			return open, err
		}
		open = slices.DeleteFunc(open, func(result *Result) bool {
			entry := result.entry
			recorded := engine.Recorded{Selector: entry.Selector, Frames: entry.Frames, List: entry.List, Fingerprint: entry.Fingerprint}
			result.record(e.Assess(ctx, recorded, o.Settings))
			return result.Status == engine.Holds
		})
		if len(open) == 0 {
			return nil, nil
		}
		if !visit.Live() || time.Now().After(until) {
			return open, visit.Stayed(ctx)
		}
		if err := cdp.Pause(ctx, recheckEvery); err != nil {
			return open, err
		}
	}
}

func (r *Result) record(verdict engine.Verdict, err error) {
	if err != nil {
		r.giveUp(err)
		return
	}
	r.Status, r.Matches, r.Repair, r.Error = verdict.Status, verdict.Matches, nil, nil
	if found := verdict.Repair; found != nil {
		// The tool that ran the old selector must be able to run the new one.
		best := Preferring(page.Typed(r.Selector, nil).Kind, found.Candidates)
		r.Repair = &Repair{
			Selector: best.Selector, Frames: best.Frames, Changes: found.Changes, Confidence: found.Confidence,
			Confident: found.Confidence >= relocate.Confident, fingerprint: found.Fingerprint,
		}
	}
}

func (r *Result) giveUp(err error) {
	if errors.Is(err, context.DeadlineExceeded) {
		err = fault.New(cdp.LoadFailed, "the page did not answer in time; try a longer --timeout")
	}
	r.Status, r.Matches, r.Repair, r.Error = Unchecked, 0, nil, fault.From(err)
}

// Preferring returns the best candidate in a dialect, or the best of all if there is none in it.
func Preferring(kind selector.Dialect, candidates []selector.Candidate) selector.Candidate {
	return candidates[max(0, slices.IndexFunc(candidates, func(c selector.Candidate) bool { return c.Kind == kind }))]
}
