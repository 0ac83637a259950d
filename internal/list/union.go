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
func (q question) union(picks []*dom.Node) (Reading, error) {
	var parts []Reading
	var members []*dom.Node
	for _, pick := range picks {
		if dom.Holds(members, pick) {
			continue
		}
		if len(parts) == maxUnion {
			return Reading{}, fault.New(fault.NoList, "the examples are of more than %d different kinds; pick members of one list", maxUnion)
		}
		part := q.around(pick, picks)
		parts, members = append(parts, part), dom.Sort(append(members, part.Members...))
	}
	forms := func() []Form { return q.join(parts, members) }
	return Reading{Members: members, Scope: q.scope, Label: "best match", forms: forms}, nil
}

// around returns the list of the picks that sit like this one, else of this one, else just it.
func (q question) around(pick *dom.Node, picks []*dom.Node) Reading {
	alike := slices.DeleteFunc(slices.Clone(picks), func(n *dom.Node) bool { return meeting(n, pick) == nil })
	for _, examples := range [][]*dom.Node{alike, {pick}} {
		if readings := q.ofOneTag(examples); len(readings) > 0 {
			return readings[0]
		}
	}
	alone := selector.Ranked{Selector: propose.Floor(match.Piercing(q.scope), pick, q.settings), Score: 0.1, Reasons: []string{"depends on position"}}
	return Reading{Members: []*dom.Node{pick}, forms: func() []Form { return []Form{{Ranked: alone}} }}
}

// join offers the union of each part's best selector, that of their best in CSS, and any part's
// selector that says it all once it lets go of its tag.
func (q question) join(parts []Reading, members []*dom.Node) []Form {
	matcher := match.Piercing(q.scope)
	best, inCSS := selector.Ranked{Score: 1, Anchor: "union"}, selector.Ranked{Score: 1, Anchor: "union"}
	var forms []Form
	for _, part := range parts {
		own := part.Selectors()
		best = united(best, own[0])
		inCSS = united(inCSS, own[max(0, slices.IndexFunc(own, func(r selector.Ranked) bool { return isCSS(r.Selector) }))])
		for _, r := range own[:min(len(own), maxSpare)] {
			steps := slices.Clone(r.Selector.Steps)
			if last := &steps[len(steps)-1]; len(forms) == 0 && (len(last.Preds) > 0 || last.Axis == selector.Child) &&
				!slices.ContainsFunc(last.Preds, func(p selector.Pred) bool { return p.Kind == selector.NthOfType }) {
				if last.Tag, r.Selector = "", selector.Of(steps...); slices.Equal(matcher.All(r.Selector), members) {
					forms = append(forms, Form{Ranked: r})
				}
			}
		}
	}
	return append(forms, Form{Ranked: best}, Form{Ranked: inCSS})
}

func united(all, part selector.Ranked) selector.Ranked {
	if all.Score *= part.Score; all.Selector.Steps == nil {
		all.Selector = part.Selector
	} else {
		all.Selector.Or = append(all.Selector.Or, part.Selector.Steps)
	}
	for _, reason := range part.Reasons {
		if !slices.Contains(all.Reasons, reason) {
			all.Reasons = append(all.Reasons, reason)
		}
	}
	return all
}

func isCSS(s selector.Selector) bool {
	_, ok := dialect.Print(selector.CSS, s)
	return ok
}
