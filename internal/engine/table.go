//go:build !inpage

package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/table"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// ProposeRecipe returns a recipe, without its URL, for the list that a locator matches. If the
// members are one field of wider rows, such as the titles of cards, the table is of those rows.
func (e *Engine) ProposeRecipe(ctx context.Context, members recipe.Locator, s settings.Settings) (recipe.Recipe, error) {
	return Retry(func() (recipe.Recipe, error) {
		r := recipe.Recipe{Version: recipe.Version}
		var err error
		if r.Rows, err = e.rowsOf(ctx, members, &s); err != nil {
			return r, err
		}
		frame, rows, err := e.openTable(ctx, r.Rows, &s)
		if err != nil {
			return r, err
		}
		fields, err := provedFields(ctx, frame, rows, rows.Columns()...)
		for _, ways := range fields {
			if len(ways) > 0 {
				ways[0].Name = table.Unused(ways[0].Name, r.Columns())
				r.Fields = append(r.Fields, ways[0])
			}
		}
		return r, err
	})
}

func (e *Engine) rowsOf(ctx context.Context, members recipe.Locator, s *settings.Settings) (recipe.Locator, error) {
	frame, found, err := e.locateSome(ctx, members)
	if err != nil {
		return members, err
	}
	rows := table.Rows(found)
	if rows[0] == found[0] {
		return members, nil
	}
	wider := picked{frame: frame, picks: rows, settings: s}
	target, err := wider.target(ctx, wider.scope(rows), rows)
	if err != nil {
		return members, err
	}
	result, err := wider.prove(ctx, target, list.Exactly(target.Scope, rows, s).Selectors)
	if fault.Is(err, fault.NoSelector) {
		return members, nil
	}
	if err != nil {
		return members, err
	}
	return LocatorOf(result.Candidates[0]), nil
}

// LocatorOf returns a candidate as a recipe holds it.
func LocatorOf(c selector.Candidate) recipe.Locator {
	return recipe.Locator{Selector: c.Selector, Frames: c.Frames}
}

func (e *Engine) openTable(ctx context.Context, rows recipe.Locator, s *settings.Settings) (*page.Frame, *table.Table, error) {
	frame, found, err := e.locateSome(ctx, rows)
	if err != nil {
		return nil, nil, err
	}
	return frame, table.New(found, s), nil
}

// provedFields returns each column as a field for each of its ways that the page runs as the
// index does, best first.
func provedFields(ctx context.Context, frame *page.Frame, rows *table.Table, columns ...*table.Column) ([][]recipe.Field, error) {
	var tried []recipe.Field
	for _, column := range columns {
		for _, way := range column.Ways {
			tried = append(tried, recipe.Field{Name: column.Name, Selector: way.Selector, Attribute: column.Attribute})
		}
	}
	found, err := findFields(ctx, frame, rows.Sample, tried)
	if err != nil {
		return nil, err
	}
	proved := make([][]recipe.Field, len(columns))
	for c, column := range columns {
		for i, way := range column.Ways {
			if slices.Equal(found[i], way.Found) {
				proved[c] = append(proved[c], tried[i])
			}
		}
		tried, found = tried[len(column.Ways):], found[len(column.Ways):]
	}
	return proved, nil
}

var errOutsideRows = fault.New(fault.NotFound, "that element is in none of the table's rows; click a value inside a row")

// fieldAt returns the field that a click in one of the recipe's rows means, under an unused name.
func (e *Engine) fieldAt(ctx context.Context, r recipe.Recipe, pick page.Pick, s settings.Settings) (recipe.Field, error) {
	return Retry(func() (recipe.Field, error) {
		frame, rows, n, err := e.openTableAt(ctx, r.Rows, pick, &s)
		if err != nil {
			return recipe.Field{}, err
		}
		rows.Ways(n)
		existing, err := findFields(ctx, frame, rows.Sample, r.Fields)
		if err != nil {
			return recipe.Field{}, err
		}
		column := rows.Column(n, func(n *dom.Node, attribute string) bool {
			for i, field := range r.Fields {
				holdsSame := func(found *dom.Node) bool {
					return found != nil && found.Contains(n) && found.Squashed() == n.Squashed()
				}
				if field.Attribute == attribute && slices.ContainsFunc(existing[i], holdsSame) {
					return true
				}
			}
			return false
		})
		if column == nil {
			return recipe.Field{}, errOutsideRows
		}
		column.Name = table.Unused(column.Name, r.Columns())
		proved, err := provedFields(ctx, frame, rows, column)
		if err != nil {
			return recipe.Field{}, err
		}
		if len(proved[0]) == 0 {
			return recipe.Field{}, errChanged
		}
		return proved[0][0], nil
	})
}

func (e *Engine) openTableAt(ctx context.Context, locator recipe.Locator, pick page.Pick, s *settings.Settings) (*page.Frame, *table.Table, *dom.Node, error) {
	clicked, err := e.Top.Resolve(ctx, pick)
	if err != nil {
		return nil, nil, nil, err
	}
	frame, rows, err := e.openTable(ctx, locator, s)
	switch {
	case err != nil:
	case clicked[0].Frame != frame:
		err = errOutsideRows
	case !clicked[0].Node.Connected():
		err = errChanged
	}
	return frame, rows, clicked[0].Node, err
}

// pagersAt returns one locator or more for a clicked next-page link or load-more button, best first.
func (e *Engine) pagersAt(ctx context.Context, pick page.Pick, s settings.Settings) ([]recipe.Locator, error) {
	return Retry(func() ([]recipe.Locator, error) {
		p, err := e.resolveValid(ctx, Request{Mode: agent.Single, Picks: []page.Pick{pick}, Settings: s})
		if err != nil {
			return nil, err
		}
		p.picks[0], p.dialects = table.Control(p.picks[0]), []selector.Dialect{selector.CSS, selector.XPath}
		target, err := p.target(ctx, p.scope(p.picks), p.picks)
		if err != nil {
			return nil, err
		}
		var candidates []selector.Candidate
		var wanted [][]dom.ID
		for _, found := range table.Pager(target.Scope, p.picks[0], p.settings) {
			target.Members = found.Matches
			if printed := verify.Finalists(target, []selector.Ranked{{Selector: found.Selector}}); len(printed) > 0 {
				candidates, wanted = append(candidates, printed[0]), append(wanted, page.IDs(found.Matches))
			}
		}
		found, err := verify.Test(ctx, p.frame, 0, candidates)
		var locators []recipe.Locator
		for i := range found {
			if slices.Equal(found[i], wanted[i]) {
				locators = append(locators, LocatorOf(candidates[i]))
			}
		}
		if err == nil && len(locators) == 0 {
			err = fault.New(fault.NoSelector, `nothing about that element would mark it on the following pages; pick the "next" link or the "more" button itself, not a page number`)
		}
		return locators, err
	})
}
