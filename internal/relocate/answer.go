package relocate

import (
	"fmt"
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

// Changes says in a few words each what differs between an element then and now.
func Changes(then, now *fingerprint.Mark) (changes []string) {
	for _, part := range []struct{ name, then, now string }{
		{"tag", then.Tag, now.Tag}, {"text", then.Text, now.Text}, {"label", then.Label, now.Label}, {"id", then.ID, now.ID},
		{"test id", then.TestID, now.TestID}, {"name", then.Name, now.Name}, {"type", then.Type, now.Type},
	} {
		switch {
		case part.then == part.now:
		case part.then == "":
			changes = append(changes, fmt.Sprintf("%s %q was added", part.name, part.now))
		case part.now == "":
			changes = append(changes, fmt.Sprintf("%s %q was removed", part.name, part.then))
		default:
			changes = append(changes, fmt.Sprintf("%s %q became %q", part.name, part.then, part.now))
		}
	}
	for _, part := range []struct {
		changed bool
		words   string
	}{
		{!slices.Equal(then.Link, now.Link), "its link changed"},
		{!slices.Equal(then.Classes, now.Classes), "its classes changed"},
		{!slices.Equal(then.Traits, now.Traits) && then.TestID == now.TestID, "its attributes changed"},
		{!slices.Equal(then.Above, now.Above), "the elements around it changed"},
		{!sameAt(then.Route, now.Route, fingerprint.RouteExact), "it moved"},
		{now.Twins > then.Twins, "more elements look like it"},
	} {
		if part.changed {
			changes = append(changes, part.words)
		}
	}
	return changes
}
