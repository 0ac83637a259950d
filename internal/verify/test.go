package verify

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Test returns what each candidate matches in the frame right now, searching under the element
// within, or the document for 0. It takes one round trip, which also refreshes the index, so all
// the results describe one instant. CSS and XPath are run by the browser; Playwright's rules are
// applied to the index, with the styles that they depend on read afresh. A candidate that is
// invalid, or that the browser and Playwright read differently, matches nothing.
func Test(ctx context.Context, frame *page.Frame, within dom.ID, candidates []selector.Candidate) ([][]dom.ID, error) {
	var request port.Request
	var styled []*dom.Node
	before := match.Piercing(frame.Doc.Root)
	for _, c := range candidates {
		if c.Kind != selector.Playwright {
			request.Queries = append(request.Queries, page.Query(c, within))
			continue
		}
		if c.Source != nil {
			styled = before.AppendStyleSources(styled, c.Source.Selector)
		}
		if hasHost(c) {
			request.Queries = append(request.Queries, page.Query(selector.Candidate{Selector: c.Source.Host}, within))
		}
	}
	request.Styles = page.IDs(dom.Sort(styled))
	reply, err := frame.Read(ctx, request)
	if err != nil {
		return nil, err
	}
	now := match.Piercing(frame.Doc.Root)
	found := make([][]dom.ID, len(candidates))
	for i, c := range candidates {
		var native []dom.ID
		if c.Kind != selector.Playwright || hasHost(c) {
			native, reply.Matches = reply.Matches[0].IDs, reply.Matches[1:]
		}
		switch {
		case c.Kind == selector.Playwright:
			if c.Source != nil && (!hasHost(c) || slices.Equal(native, []dom.ID{c.Source.Scope})) {
				found[i] = inPlaywright(now, c.Source)
			}
		case c.Kind == selector.XPath || c.Source == nil || !frame.Doc.HasShadow || slices.Equal(native, inPlaywright(now, c.Source)):
			found[i] = native
		}
	}
	return found, nil
}

func hasHost(c selector.Candidate) bool { return c.Source != nil && c.Source.Host != "" }

func inPlaywright(fromRoot *match.Matcher, source *selector.Source) []dom.ID {
	if source.Scope == 0 {
		return page.IDs(fromRoot.All(source.Selector))
	}
	scope := fromRoot.Scope().Doc.Node(source.Scope)
	if scope == nil {
		return nil
	}
	return page.IDs(match.Piercing(scope).All(source.Selector))
}
