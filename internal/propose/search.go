package propose

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Draft is a selector that matches the target alone, with what the search learnt on the way.
type Draft struct {
	Selector selector.Selector
	// LastMatches and FirstMatches count what its last and first steps match on their own.
	LastMatches, FirstMatches int
	// Reach is the number of levels between the first step's element and the target.
	Reach int
}

// Bounds on the search, which keep a pick quick on any page.
const (
	maxAncestors     = 16
	anchorsPerPath   = 2
	anchorsPerUnique = 2
	beamWidth        = 3
	maxRounds        = 3
	enoughDrafts     = 10
)

type search struct {
	m        *match.Matcher
	target   *dom.Node
	settings *settings.Settings
	markups  map[*dom.Node][]*clue
	// anchors are the clues of the target's ancestors, least doubtful first.
	anchors []*clue
	drafts  []Draft
}

// path is a selector under construction, grown leftwards from the target.
type path struct {
	steps []selector.Step
	// head is the element that the first step stands for.
	head *dom.Node
	// rivals are the other elements from which the steps lead to something that is not the target.
	rivals      []*dom.Node
	doubt       float32
	lastMatches int
}

// Single returns many selectors that match the target alone under the matcher's scope.
func Single(m *match.Matcher, target *dom.Node, s *settings.Settings) []Draft {
	x := &search{m: m, target: target, settings: s, markups: map[*dom.Node][]*clue{}}
	x.collectAnchors()
	var paths []path
	for _, c := range slices.Concat(x.markup(target), x.wording(), x.contents()) {
		if p, ok := x.start(c); ok {
			paths = append(paths, p)
		}
	}
	wellNamed := x.isWellNamed(paths)
	if !wellNamed {
		x.relations(paths)
	}
	x.ordinals(paths)
	paths = append(paths, x.positioned(paths)...)
	for round := 1; round <= maxRounds && len(paths) > 0; round++ {
		for _, p := range paths {
			x.anchor(p)
		}
		if round == maxRounds || round > 1 && len(x.drafts) >= enoughDrafts || wellNamed {
			break
		}
		paths = x.narrow(paths)
	}
	floor := Floor(m, target, s)
	return append(x.drafts, Draft{Selector: floor, LastMatches: len(target.Doc.WithTag(target.Tag)), FirstMatches: 1, Reach: len(floor.Steps) - 1})
}

// isWellNamed reports whether the target has two lasting names of its own in its markup, which
// no roundabout way to it would beat.
func (s *search) isWellNamed(paths []path) bool {
	var first *selector.Pred
	for _, p := range paths {
		preds := p.steps[0].Preds
		if len(p.rivals) > 0 || p.doubt > worded+trusted || len(preds) == 0 || preds[0].Kind > selector.Attr || selector.IsWorded(preds[0].Name) || selector.IsAddress(preds[0].Name) {
			continue
		}
		if first != nil && first.Value != preds[0].Value {
			return true
		}
		first = &preds[0]
	}
	return false
}

func (s *search) collectAnchors() {
	level := 0
	for n := s.target.ParentElement(); n != nil && n != s.m.Scope() && n.Depth > 2; n = n.ParentElement() {
		// In a very deep tree only the nearest and the outermost ancestors are worth asking.
		if level++; level <= maxAncestors/2 || n.Depth <= maxAncestors/2 {
			s.anchors = append(s.anchors, s.markup(n)...)
		}
	}
	order.Rising(s.anchors, func(each *clue) float32 { return s.anchorDoubt(each) })
}

// anchorDoubt prefers the nearer of two like anchors.
func (s *search) anchorDoubt(c *clue) float32 {
	return c.doubt + min(float32(s.target.Depth-c.node.Depth), 10)/20
}

func (s *search) matches(c *clue) []*dom.Node {
	if c.matches == nil {
		c.matches = s.m.Advance([]*dom.Node{s.m.Scope()}, &c.step)
	}
	return c.matches
}

func (s *search) start(c *clue) (path, bool) {
	matches := s.matches(c)
	if !dom.Holds(matches, s.target) {
		return path{}, false
	}
	p := path{steps: []selector.Step{c.step}, head: s.target, rivals: without(matches, s.target), doubt: c.doubt, lastMatches: len(matches)}
	if len(p.rivals) == 0 {
		s.drafts = append(s.drafts, Draft{Selector: selector.Of(c.step), LastMatches: 1, FirstMatches: 1})
	}
	return p, true
}

func without(sorted []*dom.Node, n *dom.Node) []*dom.Node {
	at := dom.FirstFrom(sorted, n.Order)
	return slices.Concat(sorted[:at], sorted[at+1:])
}

// anchor finishes a path with the ancestors that shut out all of its rivals. A path without rivals
// is offered a region too, against the twin that a later version of the page may add.
func (s *search) anchor(p path) {
	wanted := anchorsPerPath
	if len(p.rivals) == 0 {
		if wanted = anchorsPerUnique; len(p.steps) > 1 || p.doubt > plain {
			return
		}
	}
	for _, c := range s.anchors {
		axis, ok := s.axisFrom(c.node, p)
		if !ok || len(p.rivals) == 0 && len(s.matches(c)) > 1 || len(s.holders(c, axis, p.rivals, 1)) > 0 {
			continue
		}
		s.drafts = append(s.drafts, Draft{
			Selector: selector.Of(joined(c.step, axis, p.steps)...), LastMatches: p.lastMatches,
			FirstMatches: len(s.matches(c)), Reach: int(s.target.Depth - c.node.Depth),
		})
		if wanted--; wanted == 0 {
			return
		}
	}
}

// axisFrom returns the loosest axis on which an ancestor leads to the path's head and no rival.
func (s *search) axisFrom(ancestor *dom.Node, p path) (selector.Axis, bool) {
	if ancestor.Depth >= p.head.Depth {
		return 0, false
	}
	inside := ancestor.Under(p.rivals)
	if len(inside) == 0 {
		return selector.Descendant, true
	}
	isChild := func(n *dom.Node) bool { return n.ParentOrHost() == ancestor }
	return selector.Child, isChild(p.head) && isCSS(p.steps[0]) && !slices.ContainsFunc(inside, isChild)
}

// isCSS reports whether a step can follow any combinator, which Playwright's own engines cannot.
func isCSS(step selector.Step) bool {
	return len(step.Preds) == 0 || step.Preds[0].Kind <= selector.HasText
}

// holders returns up to limit of the clue's matches that lead to a rival on the axis.
func (s *search) holders(c *clue, axis selector.Axis, rivals []*dom.Node, limit int) []*dom.Node {
	var found []*dom.Node
	if axis == selector.Child {
		for _, rival := range rivals {
			if parent := rival.ParentOrHost(); parent != nil && s.m.Passes(parent, &c.step) {
				if found = append(found, parent); len(found) == limit {
					break
				}
			}
		}
		return dom.Sort(found)
	}
	for _, n := range s.matches(c) {
		if rivals = rivals[dom.Seek(rivals, n.Order+1):]; len(rivals) > 0 && rivals[0].Order < n.End {
			if found = append(found, n); len(found) == limit {
				break
			}
		}
	}
	return found
}

func joined(first selector.Step, axis selector.Axis, rest []selector.Step) []selector.Step {
	steps := make([]selector.Step, 0, len(rest)+1)
	steps = append(append(steps, first), rest...)
	steps[1].Axis = axis
	return steps
}

// narrow extends the most promising paths by an ancestor that helps but does not settle it.
func (s *search) narrow(paths []path) []path {
	type option struct {
		from  path
		with  *clue
		axis  selector.Axis
		doubt float32
	}
	var options []option
	for _, p := range paths {
		if len(p.rivals) == 0 {
			continue
		}
		for _, c := range s.stepsOutward(p) {
			if axis, ok := s.axisFrom(c.node, p); ok {
				options = append(options, option{p, c, axis, p.doubt + c.doubt})
			}
		}
	}
	order.Rising(options, func(each option) float32 { return each.doubt })
	var next []path
	for _, o := range options[:min(len(options), 2*beamWidth)] {
		rivals := s.holders(o.with, o.axis, o.from.rivals, -1)
		p := path{joined(o.with.step, o.axis, o.from.steps), o.with.node, rivals, o.doubt, o.from.lastMatches}
		if len(rivals) > 0 && len(next) < beamWidth {
			next = append(next, p)
		} else if len(rivals) == 0 && o.with.doubt == byPosition {
			next = append(next, p)
			s.drafts = append(s.drafts, Draft{selector.Of(p.steps...), p.lastMatches, len(s.matches(o.with)), int(s.target.Depth - p.head.Depth)})
		}
	}
	return next
}

const byPosition = 2.5

// stepsOutward returns the best shared clues of the ancestors that hold no rival, and the position
// of the outermost of them, which is where the target's branch parts from its twins'.
func (s *search) stepsOutward(p path) []*clue {
	var found []*clue
	for _, c := range s.anchors {
		if _, ok := s.axisFrom(c.node, p); ok && len(found) < 2 && len(s.matches(c)) > 1 {
			found = append(found, c)
		}
	}
	if branch := s.branch(p); branch != p.head && branch.TypeCount > 1 {
		found = append(found, &clue{step: selector.Tagged(branch, selector.AtTypePosition(branch)), node: branch, doubt: byPosition})
	}
	return found
}

// branch returns the outermost ancestor of the path's head, or the head, that holds no rival.
func (s *search) branch(p path) *dom.Node {
	n := p.head
	for outer := n.ParentElement(); outer != nil && outer != s.m.Scope() && len(outer.Under(p.rivals)) == 0; outer = n.ParentElement() {
		n = outer
	}
	return n
}
