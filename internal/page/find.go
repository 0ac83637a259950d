package page

import (
	"context"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Typed returns a selector that a person wrote as a candidate of the dialect that it is in.
func Typed(text string, frames []string) selector.Candidate {
	text = strings.TrimSpace(text)
	kind := selector.CSS
	if xpath, marked := strings.CutPrefix(text, "xpath="); marked || strings.HasPrefix(strings.TrimLeft(text, "(."), "/") {
		kind, text = selector.XPath, xpath
	}
	return selector.Candidate{Kind: kind, Selector: text, Frames: frames}
}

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
		owners, err := f.run(ctx, Typed(step, nil))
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
	nodes, err := f.run(ctx, c)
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

func (f *Frame) run(ctx context.Context, c selector.Candidate) ([]*dom.Node, error) {
	reply, err := f.Read(ctx, port.Request{Queries: []port.Query{Query(c, 0)}})
	if err != nil {
		return nil, err
	}
	switch matches := reply.Matches[0]; {
	case matches.Invalid != "":
		return nil, fault.New(fault.InvalidSelector, "%s is not valid %s: %s", c.Selector, c.Kind, matches.Invalid)
	case matches.Hosts > 1:
		return nil, fault.New(fault.Ambiguous, "a shadow host in %s matches %d elements; narrow it to one", c.Selector, matches.Hosts)
	default:
		return f.Nodes(matches.IDs), nil
	}
}
