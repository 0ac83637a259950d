// Package rank orders selectors by their chance of surviving a change, from models fitted to real
// changes. docs/ranking.md explains them.
package rank

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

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
	newDescriber(m, target, s).describe(draft, &evidence)
	model := trained()
	share := model.fieldShare(target, intent)
	rated := model.estimate(&evidence, share)
	return rated.ranked(share)
}

// Gather proposes selectors for the target and describes each to the models.
func Gather(m *match.Matcher, target *dom.Node, s *settings.Settings) []Evidence {
	drafts := propose.Single(m, target, s)
	all := make([]Evidence, len(drafts))
	d := newDescriber(m, target, s)
	for i, draft := range drafts {
		d.describe(draft, &all[i])
	}
	return all
}

// option is a selector with the models' estimates of its fate.
type option struct {
	*Evidence
	// right is the chance that it still finds the element, and clash that it finds another.
	right, clash float64
	chars        int
	can          syntaxes
	steady       bool
	// parts is set for a union.
	parts [2]*Evidence
}

// What a score gives up for the risk of finding another element, and for being long.
const (
	loudClashCost   = 0.1
	silentClashCost = 0.6
	charCost        = 0.00008
	excessCharCost  = 0.001
	easyChars       = 47
)

func (o *option) worth() float64 {
	// A position that has come to mean another element finds just that one, and nobody notices.
	clashCost := loudClashCost
	if o.parts[0] == nil && o.positional {
		clashCost = silentClashCost
	}
	long := charCost*float64(o.chars) + excessCharCost*float64(max(o.chars-easyChars, 0))
	return o.right / (1 + clashCost*o.clash + long)
}

// Order returns the selectors that suit the intent, best first.
func (m Model) Order(target *dom.Node, all []Evidence, intent Intent) []selector.Ranked {
	share := m.fieldShare(target, intent)
	if intent != Field && !volatile.Text(target.Squashed()) && !slices.ContainsFunc(all, namesSlot) {
		share = min(share, unlikelyField)
	}
	options := make([]option, 0, len(all)+len(selector.Dialects))
	for i := range all {
		if intent != Field || !all[i].quotesContent {
			options = append(options, m.estimate(&all[i], share))
		}
	}
	order.Falling(options, func(each option) float64 { return each.worth() })
	options = append(options, unions(options)...)
	ranked := make([]selector.Ranked, len(options))
	for i := range options {
		ranked[i] = options[i].ranked(share)
	}
	order.Falling(ranked, func(each selector.Ranked) float64 { return each.Score })
	return ranked
}

// An element that nothing but its own words and its position tells apart is hardly a field.
const unlikelyField = 0.1

func namesSlot(e Evidence) bool {
	return !e.quotesContent && !e.positional && !slices.ContainsFunc(e.Features, func(f linear.Feature) bool { return f.Index == generated || f.Index == kindAlone })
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

func (m Model) estimate(e *Evidence, fieldShare float64) option {
	o := option{Evidence: e, steady: e.isSteady()}
	o.chars, o.can = measure(e.Selector.Steps)
	if fieldShare < 1 {
		o.right += (1 - fieldShare) * linear.Chance(m.Element.Right.Sum(e.Features))
		o.clash += (1 - fieldShare) * linear.Chance(m.Element.Clash.Sum(e.Features))
	}
	if fieldShare > 0 && !e.quotesContent {
		o.right += fieldShare * linear.Chance(m.Field.Right.Sum(e.Features))
		o.clash += fieldShare * linear.Chance(m.Field.Clash.Sum(e.Features))
	}
	return o
}

func (o *option) ranked(fieldShare float64) selector.Ranked {
	e, score := o.Evidence, o.worth()*promised
	namesRecord := fieldShare > 0.5 && slices.ContainsFunc(e.Features, func(f linear.Feature) bool { return f.Index == numbered })
	if e.onTestIDs && !namesRecord {
		score = promised + 0.01/float64(len(e.Selector.Steps)+e.testIDRank)
	}
	reasons := make([]string, 0, 4)
	if o.parts[0] != nil {
		reasons = append(reasons, "either of two anchors")
	}
	for _, f := range e.Features {
		if reason := definitions[f.Index].reason; reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	if len(reasons) == 0 {
		reasons = append(reasons, "tag name")
	}
	return selector.Ranked{Selector: e.Selector, Score: score, Reasons: reasons, Anchor: e.anchor}
}
