// Package list infers the list that a few examples stand for. docs/lists.md explains the method.
//
// Every element with the examples' tag is compared with them, and those that differ in the same
// ways form a sort, whose odds of belonging the member model gives. The likely sorts, and
// variations on them, are the hypotheses. For each, a search combines clues into selectors, which
// the form model ranks. The reading model then prefers a set that is both likely and easy to say.
package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const (
	maxOffered = 4
	// A reading with odds this far below the first is not worth a person's glance.
	maxGap = 3.0
	// Examples that sit at different paths are read as separate lists past this doubt.
	maxJointDoubt = 5.0
)

// Infer returns the readings under scope that hold all picks and no exclusion, likeliest first.
func Infer(scope *dom.Node, picks, exclude []*dom.Node, s *settings.Settings) ([]*Reading, error) {
	return trained.Infer(scope, picks, exclude, s)
}

// Infer is the package's Infer with other weights.
func (m *Model) Infer(scope *dom.Node, picks, exclude []*dom.Node, s *settings.Settings) ([]*Reading, error) {
	picks, exclude = sorted(picks), sorted(exclude)
	if len(minus(exclude, picks)) < len(exclude) {
		return nil, fault.New(fault.InvalidPayload, "an element is both picked and excluded; take it out of one of the two")
	}
	if err := refuseStrangers(picks); err != nil {
		return nil, err
	}
	return (&question{m, scope, exclude, s}).answer(picks)
}

// question is all of a request but its picks.
type question struct {
	model    *Model
	scope    *dom.Node
	excluded []*dom.Node
	settings *settings.Settings
}

func (q *question) answer(picks []*dom.Node) ([]*Reading, error) {
	// A lone pick in a component may stand for the same part of every such component.
	for doc := q.scope.Doc; len(picks) == 1 && q.scope.Tag == dom.ShadowRootTag && len(doc.WithTag(q.scope.Parent.Tag)) > 1 &&
		twinOf(picks[0], q.scope.Under(doc.WithTag(picks[0].Tag)), q.excluded) == nil; {
		q.scope = q.scope.Parent.Tree
	}
	if readings := q.ofOneTag(picks); readings != nil {
		return readings, nil
	}
	return q.union(picks)
}

// ofOneTag returns the readings that one path of steps can say, if there are any.
func (q *question) ofOneTag(picks []*dom.Node) (offered []*Reading) {
	if len(withTagOf(picks)) < len(picks) {
		return nil
	}
	p := q.poolOf(picks)
	readings := p.readings()
	if len(readings) == 0 || p.pathsVary && readings[0].doubt > maxJointDoubt {
		return nil
	}
	for i, r := range readings {
		if i == 0 || len(offered) < maxOffered && len(r.Members) > 1 && (r.byExtent || r.LogOdds >= readings[0].LogOdds-maxGap) {
			offered = append(offered, r)
		}
	}
	p.label(offered)
	return offered
}

func sorted(nodes []*dom.Node) []*dom.Node { return dom.Sort(slices.Clone(nodes)) }

func minus(nodes, others []*dom.Node) []*dom.Node {
	return dom.Keep(nodes, func(n *dom.Node) bool { return !dom.Holds(others, n) })
}

// withTagOf returns the nodes that have the tag of the first.
func withTagOf(nodes []*dom.Node) []*dom.Node {
	return dom.Keep(nodes, func(n *dom.Node) bool { return n.Tag == nodes[0].Tag })
}

// Evidence is what the member model sees of some elements that differ from the examples alike.
type Evidence struct {
	Features linear.Features
	Weight   float64
	Elements []*dom.Node
}

// Gather returns the evidence on all elements with the picks' tag, for fitting the member model.
func Gather(picks []*dom.Node) []Evidence {
	p := (&question{trained, picks[0].Doc.Root, nil, &settings.Settings{}}).poolOf(sorted(picks))
	var all []Evidence
	for _, s := range p.sorts {
		all = append(all, Evidence{s.signs.appendTo(nil, 1), s.weight(), p.expand(s.sampled)})
	}
	return all
}
