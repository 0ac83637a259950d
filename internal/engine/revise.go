//go:build !inpage

package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Part is a part of a recipe that a person picks.
type Part string

// The parts.
const (
	RowsPart     Part = "rows"
	FieldPart    Part = "field"
	NextPart     Part = "next"
	LoadMorePart Part = "loadMore"
)

// Revision is a pick that starts or changes a recipe.
type Revision struct {
	Recipe recipe.Recipe `json:"recipe"`
	Part   Part          `json:"part"`
	// Field names the field that is picked again; empty adds one.
	Field string `json:"field,omitempty"`
	// List is what was picked for the rows, and Click for any other part.
	List  recipe.Locator `json:"list,omitzero"`
	Click page.Pick      `json:"click,omitzero"`
	// First is set on a second page. A part that is picked again must then hold on both.
	First    *FirstPage        `json:"first,omitempty"`
	Settings settings.Settings `json:"settings,omitzero"`
}

// Revise returns the recipe after a pick. Rows that are picked without a first page start a new one.
func (e *Engine) Revise(ctx context.Context, v Revision) (r recipe.Recipe, err error) {
	r = v.Recipe
	switch v.Part {
	case RowsPart:
		if v.First == nil {
			return e.ProposeRecipe(ctx, v.List, v.Settings)
		}
		r.Rows, err = e.rowsOnBothPages(ctx, *v.First, v.List, v.Settings)
	case FieldPart:
		r.Fields, err = e.reviseFields(ctx, v)
	case NextPart:
		r.Next, err = e.revisePager(ctx, v, r.Next)
		r.LoadMore = nil
	case LoadMorePart:
		r.LoadMore, err = e.revisePager(ctx, v, r.LoadMore)
		r.Next = nil
	default:
		err = fault.New(fault.InvalidPayload, `part is %q; use "rows", "field", "next" or "loadMore"`, v.Part)
	}
	return r, err
}

func (e *Engine) reviseFields(ctx context.Context, v Revision) (fields []recipe.Field, err error) {
	fields = slices.Clone(v.Recipe.Fields)
	at := slices.Index(v.Recipe.Columns(), v.Field)
	switch {
	case at < 0:
		added, err := e.fieldAt(ctx, v.Recipe, v.Click, v.Settings)
		return append(fields, added), err
	case v.First != nil:
		fields[at], err = e.fieldOnBothPages(ctx, *v.First, v.Recipe.Rows, fields[at], v.Click, v.Settings)
	default:
		v.Recipe.Fields = slices.Concat(fields[:at], fields[at+1:])
		fields[at], err = e.fieldAt(ctx, v.Recipe, v.Click, v.Settings)
		fields[at].Name = v.Field
	}
	return fields, err
}

func (e *Engine) revisePager(ctx context.Context, v Revision, old *recipe.Locator) (*recipe.Locator, error) {
	pagers, err := e.pagersAt(ctx, v.Click, v.Settings)
	if err != nil {
		return nil, err
	}
	if v.First == nil || old == nil {
		return &pagers[0], nil
	}
	return e.pagerOnBothPages(ctx, *v.First, *old, pagers)
}
