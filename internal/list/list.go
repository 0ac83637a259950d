// Package list infers the list that a few examples stand for.
package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Reading is one set that the examples may mean.
type Reading struct {
	// Members are in document order.
	Members []*dom.Node
	Label   string
	Scope   *dom.Node
	ranked  []selector.Ranked
}

// Selectors returns those that match exactly the members under the scope, best first.
func (r Reading) Selectors() []selector.Ranked { return r.ranked }

// Infer returns the readings under scope that hold all picks and no exclusion, likeliest first.
func Infer(scope *dom.Node, picks, exclude []*dom.Node, s *settings.Settings) ([]Reading, error) {
	m := match.Piercing(scope)
	container := dom.CommonAncestor(picks...)
	if container == picks[0] {
		container = container.Parent
	}
	var path []selector.Step
	for n := picks[0]; n != container; n = n.Parent {
		path = append(path, selector.Tagged(n).Via(selector.Child))
	}
	slices.Reverse(path)
	if container.IsElement() && container != scope {
		path = append(propose.Floor(m, container, s).Steps, path...)
	}
	members := m.All(selector.Of(path...))
	isMember := func(n *dom.Node) bool { return dom.Holds(members, n) }
	if slices.ContainsFunc(exclude, isMember) || slices.ContainsFunc(picks, func(n *dom.Node) bool { return !isMember(n) }) {
		return nil, fault.New(fault.NoList, "the examples have nothing in common; pick two members of one list")
	}
	return []Reading{{slices.Clone(members), "this group", scope, []selector.Ranked{{Selector: selector.Of(path...), Score: 0.5}}}}, nil
}
