package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fit"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

type selectorsCommand struct {
	options
	Pull      float64 `default:"3" help:"How firmly weights are held near their priors."`
	Pointwise float64 `default:"4" help:"Weight of each selector's own chance, beside that of choosing well."`
}

// survival is a labelled pair with all that was proposed for it.
type survival struct {
	corpus.Pair
	intent   rank.Intent
	evidence []rank.Evidence
	// right and clash say which of them later found the element, and which found another.
	right, clash fit.Choice
	later        *match.Matcher
}

type fate int

const (
	survived fate = iota
	lost
	doubled
	misled
)

var fateNames = []string{"right", "nothing", "several", "wrong"}

func labelled(features linear.Features, yes bool) fit.Option {
	return fit.Option{Features: features, Gain: gain(yes)}
}

func (s *survival) fateOf(sel selector.Selector) fate {
	switch found := s.later.All(sel); {
	case len(found) == 0:
		return lost
	case len(found) > 1:
		return doubled
	case slices.Contains(corpus.StandIns(s.To), found[0]):
		return survived
	default:
		return misled
	}
}

func survivals(pairs []corpus.Pair, intent rank.Intent) []*survival {
	var all []*survival
	matchers := map[*dom.Document]*match.Matcher{}
	for _, pair := range pairs {
		if matchers[pair.To.Doc] == nil {
			matchers[pair.To.Doc] = match.Piercing(pair.To.Doc.Root)
		}
		s := &survival{Pair: pair, intent: intent, later: matchers[pair.To.Doc], right: fit.Choice{Weight: 1}, clash: fit.Choice{Weight: 1}}
		s.evidence = rank.Gather(match.Piercing(pair.From.Doc.Root), pair.From, &settings.Settings{})
		for _, e := range s.evidence {
			outcome := s.fateOf(e.Selector)
			s.right.Options = append(s.right.Options, labelled(e.Features, outcome == survived))
			s.clash.Options = append(s.clash.Options, labelled(e.Features, outcome >= doubled))
		}
		all = append(all, s)
	}
	return all
}

func reversed(pairs []corpus.Pair) []corpus.Pair {
	pairs = slices.Clone(pairs)
	for i := range pairs {
		pairs[i].From, pairs[i].To = pairs[i].To, pairs[i].From
	}
	return pairs
}

func (c *selectorsCommand) Run() error {
	source := c.open()
	drift, driftErr := source.Drift()
	fields, fieldsErr := source.Fields()
	if err := errors.Join(driftErr, fieldsErr); err != nil {
		return err
	}
	cases := slices.Concat(survivals(drift, rank.Element), survivals(fields, rank.Field))
	// A change read backwards is a change too. It is learnt from, and never reported on.
	lessons := slices.Concat(cases, survivals(reversed(drift), rank.Element), survivals(reversed(fields), rank.Field))
	report := newSurvivalReport(c.Failures)
	for fold := range c.Folds {
		heldOut := func(s *survival) bool { return fit.Fold(s.Family, c.Folds) == fold }
		model := c.fit(slices.DeleteFunc(slices.Clone(lessons), heldOut))
		for _, s := range cases {
			if heldOut(s) {
				report.add(s, model)
			}
		}
	}
	fmt.Print(report)
	var err error
	for name, weights := range c.fit(lessons).Files() {
		err = errors.Join(err, c.save("internal/rank/"+name, weights))
	}
	return err
}

func (c *selectorsCommand) fit(cases []*survival) rank.Model {
	const steps = 80
	prior := rank.Prior()
	bounds := map[uint16]fit.Range{}
	for feature, ceiling := range rank.Ceilings {
		bounds[feature] = fit.Range{Min: math.Inf(-1), Max: ceiling}
	}
	survivalModel := func(intent rank.Intent, prior rank.Survival) rank.Survival {
		var right, clash []fit.Choice
		for _, s := range cases {
			if s.intent == intent {
				right, clash = append(right, s.right), append(clash, s.clash)
			}
		}
		return rank.Survival{
			Right: calibrated(fit.Training{Prior: prior.Right, Bounds: bounds, Pull: c.Pull, Pointwise: c.Pointwise, Listwise: 1, Steps: steps}.Fit(right), right),
			Clash: fit.Training{Prior: prior.Clash, Pull: c.Pull, Pointwise: c.Pointwise, Steps: steps}.Fit(clash),
		}
	}
	var wishes []fit.Choice
	for _, s := range cases {
		wishes = append(wishes, fit.Choice{Options: []fit.Option{labelled(rank.Signs(s.From), s.intent == rank.Field)}, Weight: 1})
	}
	return rank.Model{
		Element: survivalModel(rank.Element, prior.Element), Field: survivalModel(rank.Field, prior.Field),
		Intent: fit.Training{Prior: prior.Intent, Pull: c.Pull, Pointwise: 1, Steps: steps}.Fit(wishes),
	}
}

// calibrated scales and shifts the weights so that the chances of each case's best few options
// are true to the data. Fitting for the best choice alone overstates them. The bias is feature 0.
func calibrated(weights linear.Weights, choices []fit.Choice) linear.Weights {
	const bestFew = 8
	var best []fit.Choice
	for _, choice := range choices {
		var options []fit.Option
		for _, option := range choice.Options {
			sum := linear.Features{{Index: 0, Value: 1}, {Index: 1, Value: float32(weights.Sum(option.Features))}}
			options = append(options, fit.Option{Features: sum, Gain: option.Gain})
		}
		slices.SortFunc(options, func(a, b fit.Option) int { return cmp.Compare(b.Features[1].Value, a.Features[1].Value) })
		best = append(best, fit.Choice{Options: options[:min(len(options), bestFew)], Weight: 1})
	}
	line := fit.Training{Prior: linear.Weights{0, 1}, Pull: 1, Pointwise: 1, Steps: 150}.Fit(best)
	for i := range weights {
		weights[i] *= line[1]
	}
	weights[0] += line[0]
	return weights
}
