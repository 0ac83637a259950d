package table

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// path is a candidate way from a row to a field, with what speaks against its form.
type path struct {
	steps []selector.Step
	cost  float64
}

var costOfTrait = [trait.Kinds]float64{
	trait.TestID: 0, trait.Meaning: 0.4, trait.Class: 1, trait.ID: 1.2, trait.Stem: 1.8, trait.Value: 2.6, trait.Presence: 2.9,
	trait.LinkShape: 3, trait.Looks: 3.2, trait.Numbered: 4, trait.Generated: 4.2, trait.State: 6,
}

const (
	costOfTellingTag = 1.4
	costOfTag        = 2.8
	costOfPosition   = 4.5
	costOfColumn     = 1.6
	costOfLabel      = 1.5
	costOfStep       = 0.4

	// maxTrailers is how many siblings after a row may hold its fields.
	maxTrailers  = 3
	maxAncestors = 4
	maxSteps     = 8
)

var tellingTags = strings.Fields(`h1 h2 h3 h4 h5 h6 img time address figcaption blockquote cite dd del ins code button`)

// paths proposes ways from scope to n; not all of them lead there.
func (t *Table) paths(scope, n *dom.Node) []path {
	if !scope.Contains(n) {
		return t.pathsBeside(scope, n)
	}
	own := t.steps(n)
	paths := slices.Concat(own, t.labelled(n))
	for at, climbed := n.Parent, 0; at != scope && climbed < maxAncestors; at, climbed = at.Parent, climbed+1 {
		for _, outer := range slices.Concat(t.steps(at), t.labelled(at)) {
			if at.Parent == scope && len(outer.steps) == 1 {
				paths = append(paths, joined(asChild(outer), own[0]), joined(asChild(outer), asChild(own[0])))
			}
			for _, inner := range own[:min(len(own), 3)] {
				paths = append(paths, joined(outer, inner))
			}
			paths = append(paths, joined(outer, asChild(own[0])), joined(outer, childPath(at, n)))
		}
	}
	if n.Parent == scope {
		for _, step := range own {
			paths = append(paths, asChild(step))
		}
	}
	return append(paths, childPath(scope, n))
}

// pathsBeside proposes ways into a sibling that follows the row.
func (t *Table) pathsBeside(row, n *dom.Node) []path {
	trailer := n
	for trailer.Parent != row.Parent {
		trailer = trailer.Parent
	}
	var hops path
	for _, sibling := range row.Parent.Children[row.Index+1 : trailer.Index+1] {
		hops.steps = append(hops.steps, selector.Tagged(sibling).Via(selector.Next))
	}
	if n == trailer {
		return []path{hops}
	}
	paths := t.paths(trailer, n)
	for i, inner := range paths {
		paths[i].steps = slices.Concat(hops.steps, inner.steps)
	}
	return paths
}

// steps returns the one-step paths that n passes, its bare tag first.
func (t *Table) steps(n *dom.Node) []path {
	one := func(cost float64, step selector.Step) path { return path{[]selector.Step{step}, cost} }
	steps := []path{one(costOfTag, selector.Tagged(n))}
	if slices.Contains(tellingTags, n.Tag) {
		steps[0].cost = costOfTellingTag
	}
	traits := trait.Of(n, t.settings)
	for _, each := range traits[:min(len(traits), maxSteps)] {
		step := selector.Tagged(n, each.Pred)
		if each.Kind <= trait.ID {
			step = selector.Any(each.Pred)
		}
		steps = append(steps, one(costOfTrait[each.Kind], step))
	}
	if classed := selector.WithAttr("class", selector.Exists, ""); !n.Has("class") && t.settings.Allows(classed) {
		steps = append(steps, one(steps[0].cost+costOfStep, selector.Tagged(n, selector.Unless(selector.Any(classed)))))
	}
	if isCell(n) {
		return append(steps, one(costOfColumn, selector.Tagged(n, selector.AtPosition(n))))
	}
	return append(steps, one(costOfPosition, selector.Tagged(n, selector.AtTypePosition(n))))
}

// labelled returns the path through the caption before n, if it has one.
func (t *Table) labelled(n *dom.Node) []path {
	if labelOf(n) == "" {
		return nil
	}
	label := n.Sibling(-1)
	text := selector.Pred{Kind: selector.Text, Value: label.XPathText(4 * maxLabel)}
	if !t.settings.Allows(text) {
		return nil
	}
	return []path{{[]selector.Step{selector.Tagged(label, text), selector.Tagged(n).Via(selector.Next)}, costOfLabel}}
}

// childPath returns the path of tags and positions, which always leads to n.
func childPath(scope, n *dom.Node) path {
	var p path
	for ; n != scope; n = n.Parent {
		step := selector.Tagged(n).Via(selector.Child)
		if p.cost += costOfStep; n.TypeCount > 1 {
			step, p.cost = step.With(selector.AtTypePosition(n)), p.cost+costOfStep
		}
		if n.Parent.Tag == dom.ShadowRootTag {
			step = selector.Tagged(n, selector.Pred{Kind: selector.TopChild, N: int(n.Index) + 1})
		}
		p.steps = append(p.steps, step)
	}
	slices.Reverse(p.steps)
	p.cost += costOfPosition
	return p
}

func asChild(p path) path {
	return path{append([]selector.Step{p.steps[0].Via(selector.Child)}, p.steps[1:]...), p.cost + costOfStep/2}
}

// joined is as weak as its weaker half, unless that half is a bare tag, which only narrows.
func joined(outer, inner path) path {
	cost := max(outer.cost, inner.cost)
	if last := inner.steps[len(inner.steps)-1]; len(inner.steps) == 1 && len(last.Preds) == 0 {
		cost = outer.cost
	}
	return path{slices.Concat(outer.steps, inner.steps), cost + costOfStep}
}
