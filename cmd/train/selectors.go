package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fit"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func init() {
	commands = append(commands, kong.DynamicCommand("selectors", "Fit the ranking of selectors for one element.", "", &selectorsCommand{}))
}

type selectorsCommand struct {
	options
	Pull      float64 `default:"4" help:"How firmly weights are held near their priors."`
	Pointwise float64 `default:"1" help:"Weight of each selector's own chance, beside that of choosing well."`
}

// survival is a labelled pair with all that was proposed for it.
type survival struct {
	corpus.Pair
	intent   rank.Intent
	evidence []rank.Evidence
	choice   fit.Choice
	later    *match.Matcher
}

type fate int

const (
	survived fate = iota
	lost
	doubled
	misled
)

var fateNames = []string{"right", "nothing", "several", "wrong"}

// A loud miss is worth a little, so that it is preferred to a silent wrong element.
var fateGains = []float64{survived: 1, lost: 0.02, doubled: 0.02, misled: 0}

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
		s := &survival{Pair: pair, intent: intent, later: matchers[pair.To.Doc], choice: fit.Choice{Weight: 1}}
		s.evidence = rank.Gather(match.Piercing(pair.From.Doc.Root), pair.From, &settings.Settings{})
		for _, e := range s.evidence {
			s.choice.Options = append(s.choice.Options, fit.Option{Features: e.Features, Gain: fateGains[s.fateOf(e.Selector)]})
		}
		all = append(all, s)
	}
	return all
}

func (c *selectorsCommand) Run() error {
	source := c.open()
	drift, driftErr := source.Drift()
	fields, fieldsErr := source.Fields()
	if err := errors.Join(driftErr, fieldsErr); err != nil {
		return err
	}
	cases := slices.Concat(survivals(drift, rank.Element), survivals(fields, rank.Field))
	report := newSurvivalReport(c.Failures)
	for fold := range c.Folds {
		heldOut := func(s *survival) bool { return fit.Fold(s.Family, c.Folds) == fold }
		model := c.fit(slices.DeleteFunc(slices.Clone(cases), heldOut))
		for _, s := range cases {
			if heldOut(s) {
				report.add(s, model)
			}
		}
	}
	fmt.Print(report)
	model := c.fit(cases)
	signNames, _ := rank.SignNames()
	return errors.Join(
		c.save("internal/rank/weights/element.tsv", model.Element.Format(rank.Names())),
		c.save("internal/rank/weights/field.tsv", model.Field.Format(rank.Names())),
		c.save("internal/rank/weights/intent.tsv", model.Intent.Format(signNames)),
	)
}

func (c *selectorsCommand) fit(cases []*survival) rank.Model {
	const steps = 80
	survivalModel := func(intent rank.Intent) linear.Weights {
		var choices []fit.Choice
		for _, s := range cases {
			if s.intent == intent {
				choices = append(choices, s.choice)
			}
		}
		return fit.Training{Prior: rank.Prior(intent), Pull: c.Pull, Pointwise: c.Pointwise, Listwise: 1, Steps: steps}.Fit(choices)
	}
	var wishes []fit.Choice
	for _, s := range cases {
		wish := fit.Option{Features: rank.Signs(s.From)}
		if s.intent == rank.Field {
			wish.Gain = 1
		}
		wishes = append(wishes, fit.Choice{Options: []fit.Option{wish}, Weight: 1})
	}
	_, signPrior := rank.SignNames()
	return rank.Model{
		Element: survivalModel(rank.Element), Field: survivalModel(rank.Field),
		Intent: fit.Training{Prior: signPrior, Pull: c.Pull, Pointwise: 1, Steps: steps}.Fit(wishes),
	}
}
