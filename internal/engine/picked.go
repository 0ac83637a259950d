package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// picked is a request whose picks have been found, all in one frame.
type picked struct {
	frame          *page.Frame
	picks, exclude []*dom.Node
	// within is the element that selectors are relative to, or nil.
	within   *dom.Node
	intent   rank.Intent
	settings *settings.Settings
	options  ListOptions
	// choose, if set, narrows each round's finalists to the one that is wanted.
	choose func([]selector.Candidate) selector.Candidate
	// whileProving, if set, may be given the members while the page runs their selectors.
	whileProving func(members []*dom.Node)
	// dialects limits the kinds of candidate; nil allows all.
	dialects []selector.Dialect
}

var errChanged = fault.New(fault.PageChanged, "the page kept changing while its selectors were checked; try again when it has settled")

func (e *Engine) resolve(ctx context.Context, request Request) (*picked, error) {
	all := slices.Concat(request.Picks, request.Exclude)
	if request.Within != nil {
		all = append(all, *request.Within)
	}
	elements, err := e.Top.Resolve(ctx, all...)
	if err != nil {
		return nil, err
	}
	p := &picked{frame: elements[0].Frame, intent: request.Intent, settings: &request.Settings, options: request.ListOptions}
	for i, element := range elements {
		switch inFrame := element.Frame == p.frame; {
		case i < len(request.Picks) && inFrame:
			p.picks = append(p.picks, element.Node)
		case i < len(request.Picks):
			return nil, fault.New(fault.NoList, "the examples are in different frames; pick members of one list")
		case i < len(request.Picks)+len(request.Exclude):
			if inFrame {
				p.exclude = append(p.exclude, element.Node)
			}
		case !inFrame || slices.ContainsFunc(p.picks, func(n *dom.Node) bool { return n == element.Node || !element.Node.Contains(n) }):
			return nil, fault.New(fault.NotFound, "the element is not inside the chosen parent; pick one that is, or choose another parent")
		default:
			p.within = element.Node
		}
	}
	return p, nil
}

// scope returns what selectors for the nodes search under: their shadow root if they share one,
// else the chosen parent or the document.
func (p *picked) scope(nodes []*dom.Node) *dom.Node {
	tree := dom.CommonAncestor(nodes...).Tree
	if p.within != nil && p.within.Tree == tree {
		return p.within
	}
	return tree
}

// target finds the verified way to a scope: the chain of frames and of shadow hosts.
func (p *picked) target(ctx context.Context, scope *dom.Node, members []*dom.Node) (verify.Target, error) {
	target := verify.Target{Members: members, Scope: scope, Dialects: p.dialects}
	if parent := p.frame.Parent; parent != nil && p.within == nil {
		owner, err := p.cssFor(ctx, parent, parent.Doc.Node(p.frame.Owner), nil)
		if err != nil {
			return target, err
		}
		target.Frames = append(slices.Clip(owner.Frames), owner.Selector)
		target.CrossOrigin = owner.CrossOrigin || p.frame.CrossOrigin
	}
	if scope.Tag != dom.ShadowRootTag {
		return target, nil
	}
	if scope.Parent == p.within {
		target.Host = ":scope"
		return target, nil
	}
	host, err := p.cssFor(ctx, p.frame, scope.Parent, p.within)
	if err == nil && (p.frame.Doc != scope.Doc || slices.ContainsFunc(members, func(n *dom.Node) bool { return !n.Connected() })) {
		err = errChanged
	}
	target.Host = host.Selector
	return target, err
}

// cssFor returns the best CSS for a frame element or shadow host on the way to the picks.
func (p *picked) cssFor(ctx context.Context, frame *page.Frame, n, within *dom.Node) (selector.Candidate, error) {
	if n == nil {
		return selector.Candidate{}, errChanged
	}
	step := picked{
		frame: frame, picks: []*dom.Node{n}, within: within, intent: rank.Element, settings: p.settings,
		dialects: []selector.Dialect{selector.CSS},
	}
	result, err := step.single(ctx)
	if err != nil {
		return selector.Candidate{}, err
	}
	return result.Candidates[0], nil
}

func (e *Engine) resolveValid(ctx context.Context, request Request) (*picked, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	return e.resolve(ctx, request)
}
