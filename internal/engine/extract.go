//go:build !inpage

package engine

import (
	"context"
	"net/url"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

// Table is what a recipe reads from a page.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// Total counts the page's rows, those that were not wanted too.
	Total int `json:"total"`
	// Elements has the element of each of Rows. It holds until the engine's next read.
	Elements []page.Element `json:"-"`
}

// Extract reads the rows for which wanted, given a row's place and element, is true; nil wants
// all. A page without rows gives an empty table. The page's own engines run the selectors.
func (e *Engine) Extract(ctx context.Context, r recipe.Recipe, wanted func(int, page.Element) bool) (Table, error) {
	if err := r.Validate(); err != nil {
		return Table{}, err
	}
	return Retry(func() (Table, error) {
		frame, all, err := e.locate(ctx, r.Rows)
		table := Table{Columns: r.Columns(), Rows: [][]string{}, Total: len(all)}
		if err != nil || len(all) == 0 {
			return table, err
		}
		var rows []*dom.Node
		for i, n := range all {
			if wanted == nil || wanted(i, page.Element{Frame: frame, Node: n}) {
				rows = append(rows, n)
			}
		}
		found, err := findFields(ctx, frame, rows, r.Fields)
		if err != nil {
			return table, err
		}
		base := baseOf(frame)
		for i, row := range rows {
			cells := make([]string, len(r.Fields))
			for f, field := range r.Fields {
				cells[f] = field.Cell(found[f][i], base)
			}
			table.Rows, table.Elements = append(table.Rows, cells), append(table.Elements, page.Element{Frame: frame, Node: row})
		}
		return table, nil
	})
}

// Pager is the element that a recipe's Next or LoadMore matches first.
type Pager struct {
	page.Element
	// Link is its absolute address, or "" if it has none or only runs a script.
	Link string
}

// FindPager returns the page's way to more rows, or nil if there is none or it is disabled.
func (e *Engine) FindPager(ctx context.Context, locator recipe.Locator) (*Pager, error) {
	frame, found, err := e.locate(ctx, locator)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	n := found[0]
	if n.Has("disabled") || n.Attr("aria-disabled") == "true" || slices.Contains(n.Classes, "disabled") || slices.Contains(n.Parent.Classes, "disabled") {
		return nil, nil
	}
	pager := &Pager{Element: page.Element{Frame: frame, Node: n}}
	if written, err := url.Parse(n.Attr("href")); err != nil || written.Scheme != "javascript" && written.Host+written.Path+written.RawQuery != "" {
		pager.Link = recipe.Field{Attribute: "href"}.Cell(n, baseOf(frame))
	}
	return pager, nil
}

func (e *Engine) locate(ctx context.Context, locator recipe.Locator) (*page.Frame, []*dom.Node, error) {
	return e.Top.Find(ctx, page.Typed(locator.Selector, locator.Frames))
}

// locateSome is locate for a locator that must match.
func (e *Engine) locateSome(ctx context.Context, locator recipe.Locator) (*page.Frame, []*dom.Node, error) {
	frame, found, err := e.locate(ctx, locator)
	if err == nil && len(found) == 0 {
		err = fault.New(fault.NotFound, "%s matches nothing on this page; open the page that it was made on, or pick again", locator.Selector)
	}
	return frame, found, err
}

// findFields returns, for each field and row, the first match or nil. It takes one round trip.
func findFields(ctx context.Context, frame *page.Frame, rows []*dom.Node, fields []recipe.Field) ([][]*dom.Node, error) {
	var request port.Request
	queried := map[string]int{}
	for _, field := range fields {
		if _, known := queried[field.Selector]; known || field.Selector == "" {
			continue
		}
		queried[field.Selector] = len(request.Queries)
		query := page.Query(page.Typed(field.Selector, nil), 0)
		for _, row := range rows {
			query.Within = row.ID
			request.Queries = append(request.Queries, query)
		}
	}
	reply, err := frame.Read(ctx, request)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(rows, func(row *dom.Node) bool { return frame.Doc.Node(row.ID) != row }) {
		return nil, errChanged
	}
	found := make([][]*dom.Node, len(fields))
	for f, field := range fields {
		if found[f] = rows; field.Selector == "" {
			continue
		}
		found[f] = make([]*dom.Node, len(rows))
		for i, matches := range reply.Matches[queried[field.Selector]:][:len(rows)] {
			if matches.Invalid != "" {
				return nil, fault.New(fault.InvalidSelector, "the field %q has the selector %s, which is not valid CSS or XPath: %s", field.Name, field.Selector, matches.Invalid)
			}
			if len(matches.IDs) > 0 {
				found[f][i] = frame.Doc.Node(matches.IDs[0])
			}
		}
	}
	return found, nil
}

// baseOf returns what the frame's links resolve against, or nil if that is unknown.
func baseOf(frame *page.Frame) *url.URL {
	for ; frame != nil; frame = frame.Parent {
		if base, err := url.Parse(address.WithoutUser(frame.BaseURL)); err == nil && base.IsAbs() && base.Opaque == "" {
			return base
		}
	}
	return nil
}
