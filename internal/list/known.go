package list

import (
	"reflect"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Exactly returns the reading of a list whose members, in document order, are all known. It is nil
// if no selector says just those.
func Exactly(scope *dom.Node, members []*dom.Node, s *settings.Settings) *Reading {
	const corrections = 3
	q := &question{trained, scope, nil, s}
	for range corrections {
		readings, err := q.answer(members)
		if err != nil {
			break
		}
		for _, r := range readings {
			if len(r.Members) == len(members) {
				return r
			}
		}
		q.excluded = dom.Sort(append(minus(readings[0].Members, members), q.excluded...))
	}
	return nil
}

// Rate scores a selector from elsewhere that matches exactly the members, on the scale of Infer's.
// A test that is none of the list's clues counts as one on wording.
func Rate(scope *dom.Node, members []*dom.Node, sel selector.Selector, s *settings.Settings) selector.Ranked {
	p := (&question{trained, scope, nil, s}).poolOf(withTagOf(members))
	p.findClues()
	var used []*clue
	for _, path := range sel.Paths() {
		for i := range path {
			for at := range path[i].Preds {
				used = with(used, p.clueFor(path[i].Preds[at:at+1], i == len(path)-1))
			}
		}
	}
	return p.draftOf(used, false).form(sel).Ranked
}

func (p *pool) clueFor(preds []selector.Pred, onMember bool) *clue {
	for _, c := range p.clues {
		if (c.height == 0) == onMember && len(c.path) == 1 && reflect.DeepEqual(c.path[0].Preds, preds) {
			return c
		}
	}
	return &clue{site: site{node: p.nodes[0]}, features: ofWords.appendTo(nil, 1)}
}
