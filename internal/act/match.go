package act

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/ref"
)

// One is All for a target that must have exactly one match.
func (a Actor) One(ctx context.Context, target string, scope page.Element) (page.Element, error) {
	matches, err := a.All(ctx, target, scope)
	switch {
	case err != nil:
		return page.Element{}, err
	case len(matches) > 1:
		return page.Element{}, fault.New(fault.Ambiguous, "%s matches %d elements; narrow it, add --within, or use a ref from a snapshot", target, len(matches))
	default:
		return matches[0], nil
	}
}

// All finds a ref anywhere, and "testid:ID" or a selector under scope, which is a document if it has
// no Node and the document inside if it is a frame. A bare word may be a test id or a tag. It
// needs no Tab, does not wait, and fails if nothing matches.
func (a Actor) All(ctx context.Context, target string, scope page.Element) ([]page.Element, error) {
	if ref.Is(target) {
		element, err := a.Refs.Resolve(ctx, a.Top, target)
		return []page.Element{element}, err
	}
	found, err := a.matches(ctx, target, scope)
	switch {
	case err != nil || len(found) > 0:
		return found, err
	case isWord(target):
		return nil, waiting(fault.NotFound, "%[1]s matches nothing as a test id or a tag; use a ref from a snapshot, or text=%[1]s for words on the page", target)
	default:
		return nil, waiting(fault.NotFound, "%s matches nothing; check it against a snapshot", target)
	}
}

func (a Actor) matches(ctx context.Context, target string, scope page.Element) ([]page.Element, error) {
	if scope.Node != nil && scope.Node.IsFrame() {
		inner, err := scope.Frame.Enter(ctx, scope.Node)
		if err != nil {
			return nil, err
		}
		scope = page.Element{Frame: inner}
	}
	frame, within := scope.Frame, dom.ID(0)
	if scope.Node != nil {
		within = scope.Node.ID
	}
	var nodes []*dom.Node
	var err error
	if testID, marked := strings.CutPrefix(target, "testid:"); marked || isWord(target) {
		if err = frame.Refresh(ctx); err != nil {
			return nil, err
		}
		for _, attribute := range a.Settings.TestIDs() {
			nodes = append(nodes, frame.Doc.WithAttrValue(attribute, testID)...)
		}
		nodes = dom.Sort(slices.Concat(nodes, frame.Doc.WithTag(strings.ToLower(target))))
	} else if typed := page.Typed(strings.TrimPrefix(target, "selector:"), nil); len(typed.Frames) > 0 {
		frame, nodes, err = frame.Find(ctx, typed)
		within = 0
	} else {
		nodes, err = frame.Run(ctx, typed, within)
	}
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	var found []page.Element
	if outer := frame.Doc.Node(within); outer != nil {
		for _, n := range outer.Under(nodes) {
			found = append(found, page.Element{Frame: frame, Node: n})
		}
	}
	return found, nil
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
