//go:build !inpage

package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/remembered"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const (
	firstPageVersion = 1
	// unionTries is how many selectors of each page are paired when none serves both.
	unionTries = 6
	// unionShare lowers the score of a union, since a third page may be different again.
	unionShare = 0.85
)

// FirstPage is a page and what was picked on it, kept while the person opens a second page.
type FirstPage struct {
	Version  int      `json:"version"`
	Frames   []string `json:"frames,omitempty"`
	Document string   `json:"document"`
	Members  []dom.ID `json:"members"`
}

var errNotOnBoth = fault.New(fault.NoSelector, "no selector is exact on both pages; check that the same thing was picked on each, or keep a selector for each kind of page")

// Remember keeps the page that a locator's matches are in.
func (e *Engine) Remember(ctx context.Context, picked recipe.Locator) (FirstPage, error) {
	frame, members, err := e.locateSome(ctx, picked)
	if err != nil {
		return FirstPage{}, err
	}
	document, err := remembered.Keep(frame.Doc)
	return FirstPage{firstPageVersion, page.Typed(picked.Selector, picked.Frames).Frames, document, page.IDs(members)}, err
}

// reopen returns an engine for the first page, and what was picked there.
func (f FirstPage) reopen(ctx context.Context) (*Engine, []*dom.Node, error) {
	kept, err := remembered.Open(f.Document)
	first := New(kept)
	if f.Version == firstPageVersion && err == nil && first.Top.Sync(ctx) == nil {
		if members := first.Top.Nodes(f.Members); len(members) > 0 {
			return first, members, nil
		}
	}
	return nil, nil, fault.New(fault.InvalidPayload, "the first page was kept by another release, or is damaged; go back to it and start the check again")
}

// OnBothPages returns selectors that match exactly what was picked on the first page, and on this
// page what the locator matches. The browser runs them on this page, and the index on the first.
func (e *Engine) OnBothPages(ctx context.Context, kept FirstPage, second recipe.Locator, mode agent.Mode, s settings.Settings) (Result, error) {
	first, then, err := kept.reopen(ctx)
	if err != nil {
		return Result{}, err
	}
	return Retry(func() (Result, error) {
		frame, now, err := e.locateSome(ctx, second)
		if err != nil {
			return Result{}, err
		}
		p := picked{frame: frame, picks: now, settings: &s}
		if p.scope(now) == now[0].Tree {
			p.dialects = []selector.Dialect{selector.CSS, selector.XPath}
		}
		target, err := p.target(ctx, p.scope(now), now)
		if err != nil {
			return Result{}, err
		}
		if target.Frames, err = e.framesOfBoth(ctx, kept, frame); err != nil {
			return Result{}, err
		}
		here, there := sideOf(target.Scope, now, mode, &s), sideOf(p.scope(then), then, mode, &s)
		result, err := p.prove(ctx, target, func() []selector.Ranked { return onBoth(there, here) })
		result.Candidates = slices.DeleteFunc(result.Candidates, func(c selector.Candidate) bool {
			found, err := first.Top.Run(ctx, c, 0)
			return err != nil || !slices.Equal(found, then)
		})
		if fault.Is(err, fault.NoSelector) || err == nil && len(result.Candidates) == 0 {
			err = errNotOnBoth
		}
		return result, err
	})
}

// framesOfBoth returns the first page's chain of frames, if here it leads to the frame as well.
func (e *Engine) framesOfBoth(ctx context.Context, kept FirstPage, frame *page.Frame) ([]string, error) {
	reached, _, err := e.locate(ctx, recipe.Locator{Selector: ":root", Frames: kept.Frames})
	if err == nil && reached != frame {
		err = errNotOnBoth
	}
	return kept.Frames, err
}

// side is one of the two pages, with the selectors that are exact on it.
type side struct {
	matcher *match.Matcher
	members []*dom.Node
	ranked  []selector.Ranked
}

func sideOf(scope *dom.Node, members []*dom.Node, mode agent.Mode, s *settings.Settings) side {
	m := match.Piercing(scope)
	if mode == agent.Single {
		return side{m, members, rank.Single(m, members[0], rank.Field, s)}
	}
	return side{m, members, list.Exactly(scope, members, s).AllSelectors()}
}

// judge returns those of another page's selectors that are exact here, and the best few of those
// that match nothing wrong.
func (s side) judge(ranked []selector.Ranked) (exact, harmless []selector.Ranked) {
	for _, r := range ranked {
		found := s.matcher.All(r.Selector)
		switch {
		case slices.Equal(found, s.members):
			exact = append(exact, r)
		case len(harmless) < unionTries && r.Selector.Nth == 0 && !slices.ContainsFunc(found, func(n *dom.Node) bool { return !dom.Holds(s.members, n) }):
			harmless = append(harmless, r)
		}
	}
	return exact, harmless
}

// onBoth returns each page's selectors that also serve the other, then unions of one from each.
func onBoth(first, second side) []selector.Ranked {
	fromFirst, onlyFirst := second.judge(first.ranked)
	fromSecond, onlySecond := first.judge(second.ranked)
	all := slices.Concat(fromFirst, fromSecond)
	for _, a := range onlyFirst {
		for _, b := range onlySecond {
			union := selector.Selector{Steps: a.Selector.Steps, Or: slices.Concat(a.Selector.Or, b.Selector.Paths())}
			all = append(all, selector.Ranked{Selector: union, Score: a.Score * b.Score * unionShare, Reasons: []string{"one selector for each page"}, Anchor: "union"})
		}
	}
	for i := range all {
		all[i].Reasons = append([]string{"exact on both pages"}, all[i].Reasons...)
	}
	order.Falling(all, func(each selector.Ranked) float64 { return each.Score })
	return all
}
