package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// InspectRequest asks about a selector that a person typed.
type InspectRequest struct {
	// Selector is CSS, XPath, a chain or a Playwright selector, to be run inside Frames.
	Selector string   `json:"selector"`
	Frames   []string `json:"frames,omitempty"`
	// Within is an element to search under, in place of the document that Frames lead to.
	Within   *page.Pick        `json:"within,omitempty"`
	Intent   rank.Intent       `json:"intent,omitempty"`
	Settings settings.Settings `json:"settings,omitzero"`
}

// Inspection is what there is to say about a typed selector.
type Inspection struct {
	// Candidate is the selector as it was understood, with its Count.
	Candidate selector.Candidate `json:"candidate"`
	// Syntax, if set, is why it could not be run. Its place counts in the text as it was typed.
	Syntax *parse.SyntaxError `json:"syntax,omitempty"`
	// Matches hold until the engine's next read.
	Matches []page.Element   `json:"-"`
	Fragile inspect.Findings `json:"fragile,omitempty"`
	// Sturdier holds less fragile selectors that were found to match the same elements, best first.
	Sturdier []selector.Candidate `json:"sturdier,omitempty"`
}

// Inspect runs a typed selector and judges it. A mistake in the selector is an answer, not an error.
func (e *Engine) Inspect(ctx context.Context, request InspectRequest) (Inspection, error) {
	if err := request.Settings.Validate(); err != nil {
		return Inspection{}, err
	}
	found := Inspection{Candidate: page.Typed(request.Selector, request.Frames)}
	frame, nodes, err := e.findTyped(ctx, found.Candidate, request.Within)
	if mistake, ok := errors.AsType[*parse.SyntaxError](err); ok {
		found.Syntax = &parse.SyntaxError{Message: mistake.Message}
		if start := strings.LastIndex(request.Selector, found.Candidate.Selector); start >= 0 {
			found.Syntax.At = utf8.RuneCountInString(request.Selector[:start]) + mistake.At
		}
		return found, nil
	} else if err != nil {
		return Inspection{}, err
	}
	found.Candidate.Count, found.Fragile = len(nodes), inspect.Fragility(found.Candidate, &request.Settings)
	if len(nodes) == 0 {
		return found, nil
	}
	ids := page.IDs(nodes)
	if len(found.Fragile) > 0 {
		equivalents, err := e.equivalents(ctx, request, frame, ids)
		if err != nil {
			return Inspection{}, err
		}
		found.Sturdier = slices.DeleteFunc(equivalents, func(c selector.Candidate) bool {
			return inspect.Fragility(c, &request.Settings).Gravity() >= found.Fragile.Gravity()
		})
	}
	for _, n := range frame.Nodes(ids) {
		found.Matches = append(found.Matches, page.Element{Frame: frame, Node: n})
	}
	return found, nil
}

func (e *Engine) findTyped(ctx context.Context, c selector.Candidate, within *page.Pick) (*page.Frame, []*dom.Node, error) {
	// A browser closes open brackets and quotes by itself, which other tools do not.
	parsed, err := parse.Selector(c.Kind, c.Selector)
	if err == nil {
		err = parsed.WantElements(c.Selector)
	}
	if err != nil {
		return nil, nil, err
	}
	if within == nil {
		return e.Top.Find(ctx, c)
	}
	parents, err := e.Top.Resolve(ctx, *within)
	if err != nil {
		return nil, nil, err
	}
	nodes, err := parents[0].Frame.Run(ctx, c, parents[0].Node.ID)
	return parents[0].Frame, nodes, err
}

// corrections is how often an inferred list is told where it differs from the wanted one.
const corrections = 4

// equivalents returns the candidates for exactly these elements, if there are any.
func (e *Engine) equivalents(ctx context.Context, typed InspectRequest, frame *page.Frame, ids []dom.ID) ([]selector.Candidate, error) {
	pick := func(id dom.ID) page.Pick { return page.Pick{Element: frame.Handle(id)} }
	request := Request{Mode: agent.Single, Picks: []page.Pick{pick(ids[0])}, Within: typed.Within, Intent: typed.Intent, Settings: typed.Settings}
	if len(ids) > 1 {
		request.Mode, request.Picks = agent.List, append(request.Picks, pick(ids[len(ids)-1]))
	}
	for range corrections {
		result, err := e.Generate(ctx, request)
		if err != nil {
			return nil, unlessRefusal(err)
		}
		members := page.IDs(result.nodes())
		if missing, ok := firstNotIn(ids, members); ok {
			request.Picks = append(request.Picks, pick(missing))
		} else if extra, ok := firstNotIn(members, ids); ok {
			request.Exclude = append(request.Exclude, pick(extra))
		} else {
			return result.Candidates, nil
		}
	}
	return nil, nil
}

// unlessRefusal drops the errors that only say that no selector could be given.
func unlessRefusal(err error) error {
	if slices.Contains([]fault.Name{fault.NoList, fault.NoSelector, fault.NotFound, fault.Stale, fault.PageChanged}, fault.From(err).Name) {
		return nil
	}
	return err
}

func firstNotIn(ids, others []dom.ID) (dom.ID, bool) {
	others = slices.Sorted(slices.Values(others))
	for _, id := range ids {
		if _, found := slices.BinarySearch(others, id); !found {
			return id, true
		}
	}
	return 0, false
}
