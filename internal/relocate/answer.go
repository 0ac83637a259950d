package relocate

import (
	"fmt"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Answer returns the likeliest element, or for a set the members of the likeliest list, with the
// chance that it is the one sought.
func (o Odds) Answer(set *fingerprint.Set) (members []*dom.Node, chance float64) {
	best := o.Best()
	if best == nil {
		return nil, 0
	}
	if set == nil {
		return []*dom.Node{best}, o.Of(best)
	}
	admitted := membersBeside(best, set)
	members = o.infer(admitted, best, set)
	if chance = o.Of(members...); !slices.Equal(members, admitted) {
		chance = min(chance, Disputed)
	}
	return members, chance
}

// Disputed is the most that a list gets if what was recorded and what is inferred now differ on
// its extent. Someone has to look at it.
const Disputed = 0.8

// infer asks what list the likeliest members would stand for if someone picked them now.
func (o Odds) infer(admitted []*dom.Node, best *dom.Node, set *fingerprint.Set) []*dom.Node {
	const examples = 2
	var ranked []int
	for i, option := range o.options {
		if option.Node != nil && dom.Holds(admitted, option.Node) {
			ranked = append(ranked, i)
		}
	}
	if len(ranked) == 0 {
		return admitted
	}
	order.Falling(ranked, func(each int) float64 { return o.chances[each] })
	var picks []*dom.Node
	for _, i := range ranked[:min(len(ranked), examples)] {
		picks = append(picks, o.options[i].Node)
	}
	readings, err := list.Infer(best.Tree, picks, set.Outsiders(admitted), &settings.Settings{})
	if err != nil {
		return admitted
	}
	return readings[0].Members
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

// membersBeside returns the list that a member belongs to.
func membersBeside(member *dom.Node, set *fingerprint.Set) []*dom.Node {
	peers := fingerprint.Peers(member, set.Span)
	// A new wrapper around each item puts the list's container further up.
	span := set.Span
	for ; len(peers) == 1 && span < set.Span+2; peers = fingerprint.Peers(member, span) {
		span++
	}
	if len(peers) == 1 {
		return peers
	}
	// A sign that no peer has any more was renamed, and rules nothing out.
	signs := make([]fingerprint.Digests, len(peers))
	for i, peer := range peers {
		signs[i] = fingerprint.Signs(peer, span)
	}
	current := fingerprint.Set{Barred: set.Barred, Shared: slices.DeleteFunc(slices.Clone(set.Shared), func(d fingerprint.Digest) bool {
		return !slices.ContainsFunc(signs, func(of fingerprint.Digests) bool { return slices.Contains(of, d) })
	})}
	var members []*dom.Node
	for i, peer := range peers {
		if current.Admits(signs[i]) {
			members = append(members, peer)
		}
	}
	return members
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
