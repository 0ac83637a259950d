package list

import (
	"reflect"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Exactly returns selectors for a list whose members are all known, best first.
func Exactly(scope *dom.Node, members []*dom.Node, s *settings.Settings) []selector.Ranked {
	const corrections = 3
	var exclude []*dom.Node
	for range corrections {
		readings, err := question{trained(), scope, exclude, s}.answer(members)
		if err != nil {
			break
		}
		if len(readings[0].Members) == len(members) {
			return readings[0].Selectors()
		}
		exclude = dom.Sort(append(exclude, minus(readings[0].Members, members)...))
	}
	return nil
}

// Rate scores a selector from elsewhere that matches exactly the members, on the scale of Infer's.
// A test that is none of the list's clues counts as one on wording.
func Rate(scope *dom.Node, members []*dom.Node, sel selector.Selector, s *settings.Settings) selector.Ranked {
	p := newPool(scope, slices.DeleteFunc(slices.Clone(members), func(n *dom.Node) bool { return n.Tag != members[0].Tag }), nil, s)
	p.weigh(trained())
	p.findClues()
	var used []*clue
	for _, path := range sel.Paths() {
		for i, step := range path {
			for _, pred := range step.Preds {
				at := slices.IndexFunc(p.clues, func(c *clue) bool {
					return (c.height == 0) == (i == len(path)-1) && c.before == nil && reflect.DeepEqual(c.step.Preds, []selector.Pred{pred})
				})
				if at >= 0 {
					used = append(used, p.clues[at])
				} else {
					used = append(used, &clue{node: p.nodes[0], features: linear.Features{feature(ofWords, 1)}})
				}
			}
		}
	}
	return p.draftOf(used, false, trained()).ranked(sel)
}

func minus(nodes, others []*dom.Node) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *dom.Node) bool { return dom.Holds(others, n) })
}
