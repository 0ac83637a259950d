// Package rank orders selectors by their chance of surviving a change, from models fitted to real
// changes. docs/ranking.md explains them.
package rank

import (
	"cmp"
	_ "embed"
	"slices"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Model holds the weights of the two survival models, and of the one that tells them apart.
type Model struct {
	Element, Field, Intent linear.Weights
}

var (
	//go:embed weights/element.tsv
	elementWeights string
	//go:embed weights/field.tsv
	fieldWeights string
	//go:embed weights/intent.tsv
	intentWeights string
)

var trained = sync.OnceValue(func() Model {
	signNames, signPrior := SignNames()
	return Model{
		Element: linear.Parse(elementWeights, Names(), Prior(Element)),
		Field:   linear.Parse(fieldWeights, Names(), Prior(Field)),
		Intent:  linear.Parse(intentWeights, signNames, signPrior),
	}
})

// Single returns the selectors that match only the target under the matcher's scope, best first.
func Single(m *match.Matcher, target *dom.Node, intent Intent, s *settings.Settings) []selector.Ranked {
	return trained().Order(target, Gather(m, target, s), intent)
}

// Rate scores a selector from elsewhere that matches only the target, as Single would have.
func Rate(m *match.Matcher, target *dom.Node, sel selector.Selector, intent Intent, s *settings.Settings) selector.Ranked {
	alone := func(step selector.Step) int { return len(m.All(selector.Of(step.Via(selector.Descendant)))) }
	draft := propose.Draft{
		Selector: sel, LastMatches: alone(sel.Steps[len(sel.Steps)-1]), FirstMatches: alone(sel.Steps[0]), Reach: len(sel.Steps) - 1,
	}
	var evidence Evidence
	newDescriber(target, s).describe(draft, &evidence)
	model := trained()
	return evidence.ranked(model.chance(&evidence, model.fieldShare(target, intent)))
}

// Gather proposes selectors for the target and describes each to the models.
func Gather(m *match.Matcher, target *dom.Node, s *settings.Settings) []Evidence {
	drafts := propose.Single(m, target, s)
	all := make([]Evidence, len(drafts))
	d := newDescriber(target, s)
	for i, draft := range drafts {
		d.describe(draft, &all[i])
	}
	return all
}

// Order returns the selectors that suit the intent, best first.
func (m Model) Order(target *dom.Node, all []Evidence, intent Intent) []selector.Ranked {
	type scored struct {
		*Evidence
		chance float64
	}
	share := m.fieldShare(target, intent)
	order := make([]scored, 0, len(all))
	for i := range all {
		if intent != Field || !all[i].quotesContent {
			order = append(order, scored{&all[i], m.chance(&all[i], share)})
		}
	}
	slices.SortStableFunc(order, func(a, b scored) int { return cmp.Compare(b.chance, a.chance) })
	ranked := make([]selector.Ranked, len(order))
	for i, each := range order {
		ranked[i] = each.ranked(each.chance)
	}
	return ranked
}

// fieldShare is the chance that the target is wanted as a field.
func (m Model) fieldShare(target *dom.Node, intent Intent) float64 {
	switch intent {
	case Element:
		return 0
	case Field:
		return 1
	default:
		return linear.Chance(m.Intent.Sum(Signs(target)))
	}
}

// A test id is a promise that the models, fitted to sites that make few, cannot weigh. Selectors
// that rest on test ids alone take the scores above this one, and no other does.
const promised = 0.98

func (m Model) chance(e *Evidence, fieldShare float64) float64 {
	var chance float64
	if fieldShare < 1 {
		chance += (1 - fieldShare) * linear.Chance(m.Element.Sum(e.Features))
	}
	if fieldShare > 0 && !e.quotesContent {
		chance += fieldShare * linear.Chance(m.Field.Sum(e.Features))
	}
	namesRecord := fieldShare > 0.5 && slices.ContainsFunc(e.Features, func(f linear.Feature) bool { return f.Index == numbered })
	if e.onTestIDs && !namesRecord {
		return promised + 0.01/float64(len(e.Selector.Steps))
	}
	return chance * promised
}

func (e *Evidence) ranked(score float64) selector.Ranked {
	reasons := make([]string, 0, 4)
	for _, f := range e.Features {
		if reason := definitions[f.Index].reason; reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	if len(reasons) == 0 {
		reasons = append(reasons, "tag name")
	}
	return selector.Ranked{Selector: e.Selector, Score: score, Reasons: reasons, Anchor: cmp.Or(e.anchor, "structure")}
}
