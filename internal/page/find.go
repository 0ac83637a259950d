package page

import (
	"context"
	"fmt"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Query returns the question that runs a CSS or XPath candidate in the browser.
func Query(c selector.Candidate, within dom.ID) port.Query {
	if c.Kind == selector.XPath {
		return port.Query{XPath: c.Selector, Within: within}
	}
	return port.Query{CSS: dialect.SplitChain(c.Selector), Within: within}
}

// Find runs a candidate on the live page, from the top frame f, and returns the frame that its
// chain leads to and its matches there. A frame step without a match gives no frame and no error.
func (f *Frame) Find(ctx context.Context, c selector.Candidate) (*Frame, []*dom.Node, error) {
	for _, step := range c.Frames {
		owners, err := f.Run(ctx, Typed(step, nil), 0)
		if err != nil || len(owners) == 0 {
			return nil, nil, err
		}
		if len(owners) > 1 {
			return nil, nil, fault.New(fault.Ambiguous, "the frame selector %s matches %d elements; narrow it to one", step, len(owners))
		}
		if f, err = f.Enter(ctx, owners[0]); err != nil {
			return nil, nil, err
		}
	}
	nodes, err := f.Run(ctx, c, 0)
	return f, nodes, err
}

// FindOne is Find for a candidate that must have exactly one match.
func (f *Frame) FindOne(ctx context.Context, c selector.Candidate) (Element, error) {
	frame, nodes, err := f.Find(ctx, c)
	switch {
	case err != nil:
		return Element{}, err
	case len(nodes) == 0:
		return Element{}, fault.New(fault.NotFound, "%s matches nothing on the page; check the selector, and that the page has loaded", c.Selector)
	case len(nodes) > 1:
		return Element{}, fault.New(fault.Ambiguous, "%s matches %d elements; narrow it to one", c.Selector, len(nodes))
	default:
		return Element{frame, nodes[0]}, nil
	}
}

// Run returns a candidate's matches in this frame, under the element within or the document for 0.
// It does not follow the candidate's Frames.
func (f *Frame) Run(ctx context.Context, c selector.Candidate, within dom.ID) ([]*dom.Node, error) {
	if c.Kind == selector.Playwright {
		return f.runOnIndex(ctx, c, within)
	}
	if c.Selector == "" {
		return nil, fault.New(fault.InvalidSelector, "the selector is empty; write CSS, XPath or a Playwright selector")
	}
	reply, err := f.Read(ctx, port.Request{Queries: []port.Query{Query(c, within)}})
	if err != nil {
		return nil, err
	}
	switch matches := reply.Matches[0]; {
	case matches.Invalid != "":
		return nil, invalid(c, refusal(c, matches.Invalid))
	case matches.Hosts > 1:
		return nil, fault.New(fault.Ambiguous, "a shadow host in %s matches %d elements; narrow it to one", c.Selector, matches.Hosts)
	default:
		return f.Nodes(matches.IDs), nil
	}
}

// refusal finds the place of a mistake, which a browser does not tell.
func refusal(c selector.Candidate, complaint string) error {
	parsed, err := parse.Selector(c.Kind, c.Selector)
	if err != nil {
		return err
	}
	mistake := &parse.SyntaxError{Message: complaint}
	if len(parsed.Unmodelled) > 0 {
		mistake.At = parsed.Unmodelled[0].At
	}
	return mistake
}

func invalid(c selector.Candidate, mistake error) error {
	return fmt.Errorf("cannot run %s as %s: %w", c.Selector, c.Kind, mistake)
}
