package turn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/verify"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// viewOnly bars what a view has and its page has not: the marks, and the sign of a cut.
var viewOnly = settings.Settings{NeverAttributes: []string{wire.TargetAttribute}, NeverPatterns: []string{"*…*"}}

// parsedView is a state's inspection view. It has no targets if it could not be parsed or, as a
// client that cuts long views may cause, lacks their marks. Their XPaths are then all there is.
type parsedView struct {
	wire.State
	page    *saved.Page
	targets []*dom.Node
}

func parseView(state wire.State) *parsedView {
	v := &parsedView{State: state}
	var err error
	if v.page, err = saved.ParseString("<!doctype html>" + state.Example.InspectionView); err != nil {
		return v
	}
	for _, target := range state.Targets {
		if marked := v.page.Doc.WithAttrValue(wire.TargetAttribute, target.ElementID); len(marked) > 0 {
			v.targets = append(v.targets, marked[0])
		}
	}
	v.targets = dom.Sort(v.targets)
	return v
}

// candidates returns the selectors that the engine finds exact on the view, best first, and what
// they match.
func (v *parsedView) candidates() (ranked []selector.Ranked, members []*dom.Node) {
	if len(v.targets) == 0 {
		return nil, nil
	}
	if v.Mode == agent.Single {
		return rank.Single(match.Native(v.page.Doc.Root), v.targets[0], rank.Auto, &viewOnly), v.targets
	}
	readings, err := list.Infer(v.page.Doc.Root, v.targets, nil, &viewOnly)
	if err != nil {
		return nil, nil // a later round may still find a selector
	}
	return readings[0].AllSelectors(), readings[0].Members
}

// propose returns the engine's finalists. The client's browser is what verifies them.
func (v *parsedView) propose() []wire.Selector {
	ranked, members := v.candidates()
	if len(ranked) == 0 {
		return nil
	}
	var proposed []wire.Selector
	for _, c := range verify.Finalists(verify.Target{Members: members, Scope: v.page.Doc.Root, Dialects: wire.Dialects}, ranked) {
		proposed = append(proposed, wire.From(c))
	}
	return proposed
}

// lastResorts serves where what was unique in the trimmed view is not so in the page.
func (v *parsedView) lastResorts() []wire.Selector {
	ranked, _ := v.candidates()
	var trees []selector.Selector
	for _, r := range ranked {
		trees = append(trees, r.Selector)
	}
	resorts := printed(trees)
	resorts = append(resorts[:min(len(resorts), wire.MaxSelectors-3)], printed(sharedPath(v.targets))...)
	var xpaths []string
	for _, target := range v.Targets {
		xpaths = append(xpaths, target.ElementXPath)
	}
	if !slices.Contains(xpaths, "") {
		resorts = append(resorts, wire.Selector{Type: selector.XPath, Value: strings.Join(xpaths, " | ")})
	}
	return resorts
}

func printed(trees []selector.Selector) []wire.Selector {
	var selectors []wire.Selector
	for _, tree := range trees {
		for _, kind := range wire.Dialects {
			if text, ok := dialect.Print(kind, tree); ok {
				selectors = append(selectors, wire.Selector{Type: kind, Value: text})
				break
			}
		}
	}
	return selectors
}

// sharedPath returns the path of tags from the root to all the targets, with the positions that
// they agree on, or nothing if they have none. It counts by type, as a view lacks some tags.
func sharedPath(targets []*dom.Node) []selector.Selector {
	var steps []selector.Step
	for at := slices.Clone(targets); len(at) > 0; {
		first := at[0]
		if slices.ContainsFunc(at, func(n *dom.Node) bool { return n.Tag != first.Tag }) {
			return nil
		}
		if !first.IsElement() {
			slices.Reverse(steps)
			steps[0].Axis = selector.Descendant
			return []selector.Selector{selector.Of(steps...)}
		}
		step := selector.Tagged(first).Via(selector.Child)
		if first.TypeCount > 1 && !slices.ContainsFunc(at, func(n *dom.Node) bool { return n.TypeIndex != first.TypeIndex }) {
			step = step.With(selector.AtTypePosition(first))
		}
		steps = append(steps, step)
		for i, n := range at {
			at[i] = n.Parent
		}
	}
	return nil
}

// ranked orders the exact selectors by one ranker, whoever proposed them. One that it cannot read
// comes last, and the first to be found, the engine's best, keeps the lead unless clearly beaten.
func (v *parsedView) ranked() []wire.Selector {
	if len(v.targets) == 0 {
		return v.CorrectSelectors
	}
	members := v.targets
	if v.Mode == agent.List {
		if _, inferred := v.candidates(); inferred != nil {
			members = inferred
		}
	}
	scores := map[wire.Selector]float64{}
	for _, s := range v.CorrectSelectors {
		judged, _ := engine.Judge(v.page.Doc.Root, members, v.Mode, s.Candidate(), rank.Auto, &viewOnly)
		scores[s] = judged.Score
	}
	scores[v.CorrectSelectors[0]] += engine.Lead
	return slices.SortedStableFunc(slices.Values(v.CorrectSelectors), func(a, b wire.Selector) int { return cmp.Compare(scores[b], scores[a]) })
}
