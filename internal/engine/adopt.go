//go:build !inpage

package engine

import (
	"context"
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// Lead is how far above the engine's own a selector from elsewhere must score to count as sturdier.
const Lead = 0.03

// FromBackend is the last reason of a candidate that a backend proposed.
const FromBackend = "from the backend"

// Adopt returns the engine's own candidates, joined by each offered selector that the settings
// allow, that the ranker holds sturdier than the engine's best of that dialect, and that the page
// finds exact now. Nothing that the backend claims is believed, and our own printer writes the text.
func (e *Engine) Adopt(ctx context.Context, c Consultation) ([]selector.Candidate, error) {
	return Retry(func() ([]selector.Candidate, error) {
		p, target, err := e.consulted(ctx, c)
		if err != nil {
			return nil, err
		}
		judge := func(candidate selector.Candidate) (selector.Ranked, bool) {
			return Judge(target.Scope, p.picks, c.Request.Mode, candidate, p.intent, p.settings)
		}
		// Judge sees only the text, so the engine's own get the better of that and their score.
		bars := map[selector.Dialect]float64{}
		for _, own := range c.Own {
			judged, _ := judge(innermost(own))
			bars[own.Kind] = max(bars[own.Kind], own.Score, judged.Score)
		}
		var finalists []selector.Candidate
		for _, offered := range c.Offered {
			if ranked, ok := judge(offered); ok && ranked.Score >= bars[offered.Kind]+Lead {
				ranked.Reasons = append(ranked.Reasons, FromBackend)
				target.Dialects = []selector.Dialect{offered.Kind}
				finalists = append(finalists, verify.Finalists(target, []selector.Ranked{ranked})...)
			}
		}
		found, err := verify.Test(ctx, p.frame, 0, finalists)
		if err != nil {
			return nil, err
		}
		all := slices.Clone(c.Own)
		for i, finalist := range finalists {
			matched := slices.ContainsFunc(all, func(other selector.Candidate) bool {
				return other.Kind == finalist.Kind && (other.Score >= finalist.Score || other.Selector == finalist.Selector)
			})
			if !matched && slices.Equal(found[i], page.IDs(p.picks)) {
				all = append(all, finalist)
			}
		}
		order.Falling(all, func(each selector.Candidate) float64 { return each.Score })
		return all, nil
	})
}

// stepSurvival makes a long path cost something: the list ranker weighs only a selector's tests.
const stepSurvival = 0.99

// Judge scores a selector from elsewhere for these members, as the engine scores its own. It
// reports false for one that it cannot read in full, or that the settings bar.
func Judge(scope *dom.Node, members []*dom.Node, mode agent.Mode, c selector.Candidate, intent rank.Intent, s *settings.Settings) (selector.Ranked, bool) {
	tree, ok := understood(c)
	switch {
	case !ok || !s.AllowsSelector(tree):
		return selector.Ranked{}, false
	case mode == agent.List:
		ranked := list.Rate(scope, members, tree, s)
		ranked.Score *= math.Pow(stepSurvival, float64(len(tree.Steps)-1))
		return ranked, true
	case len(tree.Or) > 0: // the ranker reads one path, and a second can only add wrong matches
		return selector.Ranked{Selector: tree}, true
	default:
		return rank.Rate(match.Piercing(scope), members[0], tree, intent, s), true
	}
}
