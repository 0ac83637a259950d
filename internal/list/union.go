package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

const maxUnion = 8

// union reads picks that no one path describes as several lists, and joins those.
func (q *question) union(picks []*dom.Node) ([]*Reading, error) {
	var parts []*Reading
	whole := &Reading{Scope: q.scope, Label: soleLabel}
	for _, pick := range picks {
		if dom.Holds(whole.Members, pick) {
			continue
		}
		if len(parts) == maxUnion {
			return nil, fault.New(fault.NoList, "the examples are of more than %d different kinds; pick members of one list", maxUnion)
		}
		part := q.around(pick, picks)
		parts, whole.Members = append(parts, part), dom.Sort(append(whole.Members, part.Members...))
	}
	whole.forms = func(bool) []*Form { return q.join(parts, whole.Members) }
	return []*Reading{whole}, nil
}

// around returns the list of the picks that sit like this one, else of this one, else just it.
func (q *question) around(pick *dom.Node, picks []*dom.Node) *Reading {
	alone := []*dom.Node{pick}
	readings := q.ofOneTag(dom.Keep(picks, func(n *dom.Node) bool { return meeting(n, pick) != nil }))
	if readings == nil {
		readings = q.ofOneTag(alone)
	}
	if readings != nil {
		return readings[0]
	}
	return &Reading{Members: alone, forms: func(bool) []*Form {
		floor := &Form{}
		floor.Selector, floor.Score, floor.Reasons = propose.Floor(match.Piercing(q.scope), pick, q.settings), 0.1, []string{"depends on position"}
		return []*Form{floor}
	}}
}

// join offers any part's selector that says it all once it lets go of its tag, the union of each
// part's best selector, and that of their best in CSS.
func (q *question) join(parts []*Reading, members []*dom.Node) (forms []*Form) {
	best, inCSS := &Form{}, &Form{}
	for _, part := range parts {
		own := part.Forms()
		best.unite(own[0])
		inCSS.unite(own[max(0, slices.IndexFunc(own, isCSS))])
		for i := 0; forms == nil && i < min(len(own), maxSpare); i++ {
			if form := own[i].withoutTag(); form != nil && slices.Equal(match.Piercing(q.scope).All(form.Selector), members) {
				forms = []*Form{form}
			}
		}
	}
	return append(forms, best, inCSS)
}

// withoutTag returns the form for members of any tag, or nil if it needs its tag.
func (f *Form) withoutTag() *Form {
	untagged := *f
	untagged.Selector = selector.Of(slices.Clone(f.Selector.Steps)...)
	last := &untagged.Selector.Steps[len(f.Selector.Steps)-1]
	for i := range last.Preds {
		if last.Preds[i].Kind == selector.NthOfType {
			return nil
		}
	}
	if last.Tag = ""; len(last.Preds) == 0 && last.Axis != selector.Child {
		return nil
	}
	return &untagged
}

func (f *Form) unite(part *Form) {
	if f.Selector.Steps == nil {
		f.Selector, f.Score, f.Anchor = part.Selector, part.Score, "union"
	} else {
		f.Selector.Or, f.Score = append(f.Selector.Or, part.Selector.Steps), f.Score*part.Score
	}
	for _, reason := range part.Reasons {
		f.Reasons = withNew(f.Reasons, reason)
	}
}

func isCSS(f *Form) bool {
	_, ok := dialect.Print(selector.CSS, f.Selector)
	return ok
}
