package table

import (
	"slices"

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

var tellingTags = []string{"h1", "h2", "h3", "h4", "h5", "h6", "img", "time", "address", "figcaption", "blockquote", "cite", "dd", "del", "ins", "code", "button"}

// pathTo returns the path of one step, for n's tag and the predicates.
func pathTo(n *dom.Node, cost float64, preds ...selector.Pred) *path {
	return &path{[]selector.Step{selector.Tagged(n, preds...)}, cost}
}

// then returns the path continued by another, at a cost for the whole.
func (p *path) then(next *path, cost float64) *path {
	return &path{slices.Concat(p.steps, next.steps), cost}
}

// via returns the path with its first step on another axis.
func (p *path) via(axis selector.Axis) *path {
	moved := new(path).then(p, p.cost)
	moved.steps[0].Axis = axis
	return moved
}

func (p *path) asChild() *path {
	child := p.via(selector.Child)
	child.cost += costOfStep / 2
	return child
}

// joined is as weak as its weaker half, unless that half is a bare tag, which only narrows.
func (p *path) joined(inner *path) *path {
	if len(inner.steps) == 1 && len(inner.steps[0].Preds) == 0 {
		return p.then(inner, p.cost+costOfStep)
	}
	return p.then(inner, max(p.cost, inner.cost)+costOfStep)
}

// paths collects them. One append for all their sources is much less code in a module.
type paths []*path

func (all *paths) add(p *path) { *all = append(*all, p) }

// paths proposes ways from scope to n; not all of them lead there.
func (t *Table) paths(scope, n *dom.Node) paths {
	if !scope.Contains(n) {
		return t.pathsBeside(scope, n)
	}
	own := t.steps(n)
	all, bare := t.withLabelled(own[:len(own):len(own)], n), own[0]
	for at, climbed := n.Parent, 0; at != scope && climbed < maxAncestors; at, climbed = at.Parent, climbed+1 {
		for _, outer := range t.withLabelled(t.steps(at), at) {
			if at.Parent == scope && len(outer.steps) == 1 {
				all.add(outer.asChild().joined(bare))
				all.add(outer.asChild().joined(bare.asChild()))
			}
			for _, inner := range own[:min(len(own), 3)] {
				all.add(outer.joined(inner))
			}
			all.add(outer.joined(bare.asChild()))
			all.add(outer.joined(childPath(at, n)))
		}
	}
	if n.Parent == scope {
		for _, step := range own {
			all.add(step.asChild())
		}
	}
	all.add(childPath(scope, n))
	return all
}

// pathsBeside proposes ways into a sibling that follows the row.
func (t *Table) pathsBeside(row, n *dom.Node) paths {
	trailer := n
	for trailer.Parent != row.Parent {
		trailer = trailer.Parent
	}
	hops := &path{}
	for _, sibling := range row.Parent.Children[row.Index+1 : trailer.Index+1] {
		hops = hops.then(pathTo(sibling, 0).via(selector.Next), 0)
	}
	if n == trailer {
		return paths{hops}
	}
	all := t.paths(trailer, n)
	for i, inner := range all {
		all[i] = hops.then(inner, inner.cost)
	}
	return all
}

// steps returns the one-step paths that n passes, its bare tag first.
func (t *Table) steps(n *dom.Node) paths {
	all := paths{pathTo(n, costOfTag)}
	if slices.Contains(tellingTags, n.Tag) {
		all[0].cost = costOfTellingTag
	}
	traits := trait.Of(n, t.settings)
	for i := range min(len(traits), maxSteps) {
		p := pathTo(n, costOfTrait[traits[i].Kind], traits[i].Pred)
		if all.add(p); traits[i].Kind <= trait.ID {
			p.steps[0].Tag, p.steps[0].Foreign = "", false
		}
	}
	if !n.Has("class") && t.settings.Allows(trait.Classed) {
		all.add(pathTo(n, all[0].cost+costOfStep, selector.Unless(selector.Any(trait.Classed))))
	}
	if trait.IsCell(n) {
		all.add(atPosition(n, costOfColumn, selector.NthChild, n.Index+1))
	} else {
		all.add(atPosition(n, costOfPosition, selector.NthOfType, n.TypeIndex+1))
	}
	return all
}

func atPosition(n *dom.Node, cost float64, kind selector.Kind, position int32) *path {
	return pathTo(n, cost, selector.Pred{Kind: kind, N: int(position)})
}

// saying returns the step for n's tag and a text, or nil if the settings bar it.
func (t *Table) saying(n *dom.Node, cost float64, op selector.Op, text string) *path {
	if pred := (selector.Pred{Kind: selector.Text, Op: op, Value: text}); t.settings.Allows(pred) {
		return pathTo(n, cost, pred)
	}
	return nil
}

// withLabelled adds the path through the caption before n, if it has one.
func (t *Table) withLabelled(all paths, n *dom.Node) paths {
	if labelOf(n) != "" {
		label := n.Sibling(-1)
		if p := t.saying(label, 0, selector.Equals, label.XPathText(4*maxLabel)); p != nil {
			all.add(p.then(pathTo(n, 0).via(selector.Next), costOfLabel))
		}
	}
	return all
}

// childPath returns the path of tags and positions, which always leads to n.
func childPath(scope, n *dom.Node) *path {
	p := &path{cost: costOfPosition}
	for ; n != scope; n = n.Parent {
		step := pathTo(n, costOfStep).via(selector.Child)
		if n.TypeCount > 1 {
			step = atPosition(n, 2*costOfStep, selector.NthOfType, n.TypeIndex+1).via(selector.Child)
		}
		if n.Parent.Tag == dom.ShadowRootTag {
			step = atPosition(n, step.cost, selector.TopChild, n.Index+1)
		}
		p = step.then(p, step.cost+p.cost)
	}
	return p
}
