package page

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// runOnIndex applies Playwright's rules, with the styles that they depend on read afresh.
func (f *Frame) runOnIndex(ctx context.Context, c selector.Candidate, within dom.ID) ([]*dom.Node, error) {
	parsed, err := parse.Selector(c.Kind, c.Selector)
	if err != nil {
		return nil, invalid(c, err)
	}
	if err := f.Sync(ctx); err != nil {
		return nil, err
	}
	// Without shadow roots Playwright reads plain CSS as the browser does, which knows all of it.
	if first := parsed.Parts[0]; len(parsed.Parts) == 1 && first.Engine == parse.CSS && !f.Doc.HasShadow && isPlainCSS(first.Body) {
		return f.Run(ctx, selector.Candidate{Kind: selector.CSS, Selector: first.Body}, within)
	}
	if len(parsed.Unmodelled) > 0 {
		span := parsed.Unmodelled[0]
		return nil, invalid(c, &parse.SyntaxError{At: span.At, Message: "only Playwright itself can run " + span.Text + "; leave it out, or write plain CSS or XPath"})
	}
	var styled []*dom.Node
	m := match.Piercing(f.Doc.Root)
	for _, stage := range parsed.Stages {
		styled = m.AppendStyleSources(styled, stage.Selector)
	}
	if len(styled) > 0 {
		if _, err := f.Read(ctx, port.Request{Styles: IDs(dom.Sort(styled))}); err != nil {
			return nil, err
		}
	}
	found := f.Nodes([]dom.ID{within})
	if within == 0 && parsed.Stages[0].FromScope() {
		found = f.Doc.Root.Children
	}
	m = match.Piercing(f.Doc.Root)
	for _, stage := range parsed.Stages {
		found = search(m, found, stage)
		if stage.Selector.Nth != 0 && slices.ContainsFunc(found, func(n *dom.Node) bool { return n.Tree != found[0].Tree }) {
			return nil, invalid(c, &parse.SyntaxError{Message: "only Playwright itself can count matches across shadow roots; start from a shadow host, or leave out nth"})
		}
		found = match.Nth(found, stage.Selector.Nth)
	}
	return found, nil
}

func search(m *match.Matcher, scopes []*dom.Node, stage parse.Stage) []*dom.Node {
	// A host's matcher is its own, because what counts as the top of a shadow root depends on it.
	if len(scopes) == 1 {
		m = match.Piercing(scopes[0])
	}
	var found []*dom.Node
	for _, path := range stage.Selector.Paths() {
		found = append(found, m.Follow(scopes, path)...)
	}
	return slices.DeleteFunc(dom.Sort(found), func(n *dom.Node) bool { return !n.IsElement() || stage.Keep != nil && !stage.Keep(n) })
}
