// Package propose finds the selectors that match one element alone, by every anchor it has.
package propose

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Floor always gives an answer, and quickly: a unique test id, else a unique id, else the
// shortest child path that is unique or starts at an ancestor with one of those.
func Floor(m *match.Matcher, target *dom.Node, s *settings.Settings) selector.Selector {
	var path []selector.Step
	var rivals []*dom.Node
	for n := target; ; n = n.Parent {
		if anchor, ok := uniqueName(m, n, s); ok {
			return pathFrom(anchor, path)
		}
		step := placeOf(n)
		if n == target {
			rivals = slices.Clone(m.All(selector.Of(step)))
		}
		rivals = slices.DeleteFunc(rivals, func(rival *dom.Node) bool { return rival == nil || rival == n || !m.Passes(rival, &step) })
		if len(rivals) == 0 {
			return pathFrom(step, path)
		}
		if isTop(m, n) {
			return pathFrom(topStep(m, n), path)
		}
		if n.Parent.Shadow != nil && slices.ContainsFunc(rivals, func(rival *dom.Node) bool { return rival.Parent == n.Parent.Shadow }) {
			step = lightChild(n)
			rivals = slices.DeleteFunc(rivals, func(rival *dom.Node) bool { return !m.Passes(rival, &step) })
		}
		path = append(path, step.Via(selector.Child))
		for i, rival := range rivals {
			rivals[i] = rival.ParentOrHost()
		}
	}
}

// Address returns the path of bare positions to the target, which holds in any kind of document.
func Address(m *match.Matcher, target *dom.Node) selector.Selector {
	var path []selector.Step
	n := target
	for ; !isTop(m, n); n = n.Parent {
		path = append(path, selector.Any(selector.AtPosition(n)).Via(selector.Child))
	}
	top := topStep(m, n)
	top.Tag = ""
	return pathFrom(top, path)
}

func pathFrom(first selector.Step, reversed []selector.Step) selector.Selector {
	steps := slices.Concat(reversed, []selector.Step{first})
	slices.Reverse(steps)
	return selector.Of(steps...)
}

func uniqueName(m *match.Matcher, n *dom.Node, s *settings.Settings) (selector.Step, bool) {
	for _, name := range append(slices.Clip(s.TestIDs()), "id") {
		value := n.Attr(name)
		pred := selector.WithAttr(name, selector.Equals, value)
		if value != "" && volatile.Name(value) != volatile.Generated && s.Allows(pred) && len(m.All(selector.Of(selector.Any(pred)))) == 1 {
			return selector.Any(pred), true
		}
	}
	return selector.Step{}, false
}

// placeOf returns n's tag, with its position if a sibling shares the tag.
func placeOf(n *dom.Node) selector.Step {
	if n.TypeCount > 1 {
		return selector.Tagged(n, selector.AtTypePosition(n))
	}
	return selector.Tagged(n)
}

// lightChild tells a host's own child from the top-level children of its shadow root, which
// Playwright also counts as children of the host.
func lightChild(n *dom.Node) selector.Step {
	twin := selector.Pred{Kind: selector.TopChild, N: int(n.Index) + 1}
	return selector.Tagged(n, selector.AtPosition(n), selector.Unless(selector.Any(twin)))
}

func isTop(m *match.Matcher, n *dom.Node) bool { return n.Parent == m.Scope() || !n.Parent.IsElement() }

// topStep ties a child of the scope to it.
func topStep(m *match.Matcher, n *dom.Node) selector.Step {
	switch n.Parent.Tag {
	case dom.DocumentTag:
		return selector.Tagged(n, selector.Pred{Kind: selector.Root})
	case dom.ShadowRootTag:
		step := selector.Tagged(n, selector.Pred{Kind: selector.TopChild, N: int(n.Index) + 1})
		if slices.ContainsFunc(n.Host().Descendants(), func(inner *dom.Node) bool { return inner.Shadow != nil }) {
			return step.With(selector.Pred{Kind: selector.UnderHost})
		}
		return step
	default:
		if m.Scope().Shadow != nil {
			return lightChild(n).Via(selector.Child)
		}
		return selector.Tagged(n, selector.AtPosition(n)).Via(selector.Child)
	}
}
