package relocate

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// Answer returns the likeliest element, or for a set the members of the likeliest list, with the
// chance that it is the one sought.
func (o Odds) Answer(set *fingerprint.Set) (members []*dom.Node, chance float64) {
	if len(o.options) == 1 {
		return nil, 0
	}
	best := o.best()
	if set != nil {
		return o.list(best.series, set)
	}
	return []*dom.Node{best.Node}, o.Of(best.Node)
}

// Bears reports whether the search bears out a selector with these matches, given its Answer.
func (o Odds) Bears(matches, members []*dom.Node, chance float64) bool {
	if chance < Likely {
		return o.Of(matches...) >= Plausible &&
			slices.ContainsFunc(o.options, func(option Option) bool { return option.credible && dom.Holds(matches, option.Node) })
	}
	if len(matches) == 1 && len(members) == 1 {
		return StandsFor(matches[0], members[0])
	}
	var both int
	for _, n := range matches {
		if dom.Holds(members, n) {
			both++
		}
	}
	// Where the list's extent is in doubt, the selector may well be the one that has it right.
	return both > 0 && (2*both > len(members) || chance <= Disputed && 2*both > len(matches))
}
