//go:build !inpage

package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/table"
)

// rowsOnBothPages is OnBothPages for a recipe's rows, from a list that was picked on this page.
func (e *Engine) rowsOnBothPages(ctx context.Context, kept FirstPage, members recipe.Locator, s settings.Settings) (recipe.Locator, error) {
	rows, err := Retry(func() (recipe.Locator, error) { return e.rowsOf(ctx, members, &s) })
	if err != nil {
		return rows, err
	}
	result, err := e.OnBothPages(ctx, kept, rows, agent.List, s)
	if err != nil {
		return rows, err
	}
	return LocatorOf(result.Candidates[0]), nil
}

// fieldOnBothPages returns the field with a selector that finds what it found in the first page's
// rows, and in this page's rows what the pick stands for.
func (e *Engine) fieldOnBothPages(ctx context.Context, kept FirstPage, rows recipe.Locator, field recipe.Field, pick page.Pick, s settings.Settings) (recipe.Field, error) {
	first, rowsThen, err := kept.reopen(ctx)
	if err != nil {
		return field, err
	}
	then := table.New(rowsThen, &s)
	before, err := findFields(ctx, first.Top, then.Sample, []recipe.Field{field})
	if err != nil {
		return field, err
	}
	old := []string{field.Selector}
	if filled := slices.IndexFunc(before[0], func(n *dom.Node) bool { return n != nil }); filled >= 0 {
		old = append(old, selectorsOf(then.Ways(before[0][filled]))...)
	}
	return Retry(func() (recipe.Field, error) {
		frame, now, n, err := e.openTableAt(ctx, rows, pick, &s)
		if err != nil {
			return field, err
		}
		ways := now.Ways(table.Bearer(n, field.Attribute))
		if len(ways) == 0 {
			return field, errOutsideRows
		}
		var tried []recipe.Field
		for _, text := range withUnions(old, selectorsOf(ways)) {
			tried = append(tried, recipe.Field{Name: field.Name, Selector: text, Attribute: field.Attribute})
		}
		there, err := findFields(ctx, first.Top, then.Sample, tried)
		if err != nil {
			return field, err
		}
		here, err := findFields(ctx, frame, now.Sample, tried)
		if err != nil {
			return field, err
		}
		for i := range tried {
			if slices.Equal(there[i], before[0]) && slices.Equal(here[i], ways[0].Found) {
				return tried[i], nil
			}
		}
		return field, errNotOnBoth
	})
}

// pagerOnBothPages returns a locator whose first match is the old one's on the first page, and that
// of the new pagers on this one.
func (e *Engine) pagerOnBothPages(ctx context.Context, kept FirstPage, old recipe.Locator, pagers []recipe.Locator) (*recipe.Locator, error) {
	first, _, err := kept.reopen(ctx)
	if err != nil {
		return nil, err
	}
	var fresh []string
	for _, pager := range pagers {
		fresh = append(fresh, pager.Selector)
	}
	startAlike := func(e *Engine, frames []string, a, b string) bool {
		_, one, errA := e.locate(ctx, recipe.Locator{Selector: a, Frames: frames})
		_, other, errB := e.locate(ctx, recipe.Locator{Selector: b, Frames: frames})
		return errA == nil && errB == nil && slices.Equal(one[:min(len(one), 1)], other[:min(len(other), 1)])
	}
	for _, text := range withUnions([]string{old.Selector}, fresh) {
		if slices.Equal(old.Frames, kept.Frames) && startAlike(first, nil, old.Selector, text) && startAlike(e, old.Frames, fresh[0], text) {
			return &recipe.Locator{Selector: text, Frames: old.Frames}, nil
		}
	}
	return nil, errNotOnBoth
}

func selectorsOf(ways []*table.Way) []string {
	texts := make([]string, len(ways))
	for i, way := range ways {
		texts[i] = way.Selector
	}
	return texts
}

// withUnions returns the selectors of both pages, then the unions of one from each.
func withUnions(first, second []string) []string {
	all := slices.Concat(first, second)
	for _, a := range first[:min(len(first), unionTries)] {
		for _, b := range second[:min(len(second), unionTries)] {
			kind, joint := page.Typed(a, nil).Kind, ", "
			if kind == selector.XPath {
				joint = " | "
			}
			if union := a + joint + b; a != "" && b != "" && kind == page.Typed(b, nil).Kind && !strings.Contains(union, " >> ") {
				all = append(all, union)
			}
		}
	}
	return all
}
