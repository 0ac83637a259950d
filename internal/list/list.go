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
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Reading is one set that the examples may mean.
type Reading struct {
	// Members are in document order.
	Members []*dom.Node
	// Label tells it from the other readings.
	Label string
	// Scope is what its selectors search under.
	Scope *dom.Node
	// Features is what the reading model saw of it.
	Features linear.Features

	doubt, logOdds float64
	byExtent       bool
	forms          func() []Form
}

// Forms returns selectors that match exactly the members under the scope, best first.
func (r Reading) Forms() []Form { return r.forms() }

// Selectors is Forms without the features.
func (r Reading) Selectors() []selector.Ranked {
	var ranked []selector.Ranked
	for _, form := range r.forms() {
		ranked = append(ranked, form.Ranked)
	}
	return ranked
}

const (
	maxOffered = 4
	// A reading with odds this far below the first is not worth a person's glance.
	maxGap = 3.0
	// Examples that sit at different paths are read as separate lists past this doubt.
	maxJointDoubt = 5.0
)

// Infer returns the readings under scope that hold all picks and no exclusion, likeliest first.
func Infer(scope *dom.Node, picks, exclude []*dom.Node, s *settings.Settings) ([]Reading, error) {
	return trained().Infer(scope, picks, exclude, s)
}

// Infer is the package's Infer with other weights.
func (m *Model) Infer(scope *dom.Node, picks, exclude []*dom.Node, s *settings.Settings) ([]Reading, error) {
	picks, exclude = dom.Sort(slices.Clone(picks)), dom.Sort(slices.Clone(exclude))
	if slices.ContainsFunc(exclude, func(n *dom.Node) bool { return dom.Holds(picks, n) }) {
		return nil, fault.New(fault.InvalidPayload, "an element is both picked and excluded; take it out of one of the two")
	}
	if err := refuseStrangers(picks); err != nil {
		return nil, err
	}
	return question{m, scope, exclude, s}.answer(picks)
}

func (q question) answer(picks []*dom.Node) ([]Reading, error) {
	// A lone pick in a component may stand for the same part of every such component.
	for len(picks) == 1 && q.scope.Tag == dom.ShadowRootTag && len(q.scope.Doc.WithTag(q.scope.Parent.Tag)) > 1 &&
		twinOf(picks[0], q.scope.Under(q.scope.Doc.WithTag(picks[0].Tag)), q.exclude) == nil {
		q.scope = q.scope.Parent.Tree
	}
	readings := q.ofOneTag(picks)
	if len(readings) == 0 {
		union, err := q.union(picks)
		return []Reading{union}, err
	}
	return readings, nil
}

// question is all of a request but its picks.
type question struct {
	model    *Model
	scope    *dom.Node
	exclude  []*dom.Node
	settings *settings.Settings
}

// ofOneTag returns the readings that one path of steps can say, if there are any.
func (q question) ofOneTag(picks []*dom.Node) []Reading {
	if slices.ContainsFunc(picks, func(n *dom.Node) bool { return n.Tag != picks[0].Tag }) {
		return nil
	}
	p := newPool(q.scope, picks, q.exclude, q.settings)
	readings := p.readings(q.model)
	if len(readings) == 0 || p.pathsVary && readings[0].doubt > maxJointDoubt {
		return nil
	}
	best := readings[0]
	readings = append(readings[:1], slices.DeleteFunc(readings[1:], func(r Reading) bool {
		return !r.byExtent && r.logOdds < best.logOdds-maxGap || len(r.Members) == 1
	})...)
	readings = readings[:min(len(readings), maxOffered)]
	p.label(readings)
	return readings
}

// Evidence is what the member model sees of some elements that differ from the examples alike.
type Evidence struct {
	Features linear.Features
	Weight   float64
	Elements []*dom.Node
}

// Gather returns the evidence on all elements with the picks' tag, for fitting the member model.
func Gather(picks []*dom.Node) []Evidence {
	p := newPool(picks[0].Doc.Root, dom.Sort(slices.Clone(picks)), nil, &settings.Settings{})
	var all []Evidence
	for _, s := range p.sorts {
		all = append(all, Evidence{s.signs.features(), s.weight(), p.expand(s.sampled)})
	}
	return all
}
