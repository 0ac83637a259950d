package relocate

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Disputed is the most that a list gets if what was recorded and what is inferred now differ on
// its extent. Someone has to look at it.
const Disputed = 0.8

// series is the elements around a candidate that the record of a list admits.
type series struct {
	fingerprint.Bulk
	members, typical []*dom.Node
	// span is the number of steps up to the element that holds them all.
	span int
	// lost is set if no element there has some sign that all members had.
	lost bool
}

// compareSeries gives a candidate its series, which it may share with an earlier one, and compares
// that with the list as a whole.
func (q *search) compareSeries(c *candidate) {
	then := q.mark.Members
	if at := slices.IndexFunc(q.series, func(s *series) bool { return dom.Holds(s.members, c.node) }); at >= 0 {
		c.series = q.series[at]
	} else if c.series = seriesOf(c.node, then); c.series == nil {
		return
	} else {
		q.series = append(q.series, c.series)
	}
	now, e := c.series, &c.evidence
	e.flag(otherRole, hasOtherRole(c.node, then))
	e.flag(otherRoles, (now.Texture^then.Texture)&list.Role != 0)
	e.flag(otherTexture, (now.Texture^then.Texture)&list.Figures != 0)
	e.add(likeLengths, ratio(now.Length, then.Length))
	e.add(likeCount, ratio(now.Count, then.Count))
	e.flag(dwindled, now.Count <= 2 && then.Count > now.Count)
	e.flag(lostSign, now.lost)
}

// seriesOf returns nil for an element that the record does not admit.
func seriesOf(member *dom.Node, set *fingerprint.Set) *series {
	s := &series{span: set.Span}
	peers := fingerprint.Peers(member, s.span)
	// A new wrapper around each item puts the list's container further up.
	for ; len(peers) == 1 && s.span < set.Span+2; peers = fingerprint.Peers(member, s.span) {
		s.span++
	}
	if s.members = peers; len(set.Shared)+len(set.Barred) > 0 {
		s.members, s.lost = admitted(peers, s.span, set)
	}
	if !dom.Holds(s.members, member) {
		return nil
	}
	s.Bulk, s.typical = fingerprint.BulkOf(s.members)
	return s
}

func admitted(peers []*dom.Node, span int, set *fingerprint.Set) (members []*dom.Node, lost bool) {
	// A sign that no peer has any more was renamed, and rules nothing out.
	signs, renamed := make([]fingerprint.Digests, len(peers)), set.Shared
	for i, peer := range peers {
		signs[i] = fingerprint.Signs(peer, span)
		renamed = renamed.Only(signs[i], false)
	}
	current := fingerprint.Set{Barred: set.Barred, Shared: set.Shared.Only(renamed, false)}
	for i, peer := range peers {
		if current.Admits(signs[i]) {
			members = append(members, peer)
		}
	}
	return members, len(renamed) > 0
}

// clearLead is the log odds, about five to one, by which a list's likeliest reading must lead the next.
const clearLead = 1.6

// list returns the list that a series stands for. Where that is a close call it gives no chance,
// because a list with one wrong member is a wrong list.
func (o Odds) list(s *series, set *fingerprint.Set) (members []*dom.Node, chance float64) {
	if s.Bulk == set.Bulk && set.Tags == nil {
		return s.members, o.Of(s.members...)
	}
	if members = choose(s.readings(set), set); members == nil {
		return s.members, 0
	}
	if chance = o.Of(slices.Concat(members, s.members)...); !slices.Equal(members, s.members) {
		chance = min(chance, Disputed)
	}
	return members, chance
}

// choose returns the reading that is just as recorded. Failing that it is the one, of the likeliest,
// that has the fewest headings and the like, or nil if there are several.
func choose(readings []*list.Reading, set *fingerprint.Set) (members []*dom.Node) {
	fewest := math.MaxInt
	for _, r := range readings {
		if bulk, _ := fingerprint.BulkOf(r.Members); bulk == set.Bulk {
			return r.Members
		}
		if r.LogOdds < readings[0].LogOdds-clearLead {
			continue
		}
		odd := 0
		for i := 0; i < len(r.Members) && len(readings) > 1; i++ {
			odd += int(one(hasOtherRole(r.Members[i], set)))
		}
		if odd < fewest {
			members, fewest = r.Members, odd
		} else if odd == fewest {
			members = nil
		}
	}
	return members
}

func hasOtherRole(n *dom.Node, set *fingerprint.Set) bool {
	own, _ := list.TextureOf(n)
	return (own^set.Texture)&list.Role != 0
}

// readings returns what the series' typical members would stand for if someone picked them now,
// short of the lists beside it that were left out then.
func (s *series) readings(set *fingerprint.Set) []*list.Reading {
	first, picks := s.members[0], s.typical
	around := dom.CommonAncestor(first.Parent, s.members[len(s.members)-1])
	for _, tag := range set.Tags {
		others := around.Under(first.Doc.WithTag(tag))
		at := slices.IndexFunc(others, func(n *dom.Node) bool { return n.Depth == first.Depth })
		if at < 0 {
			return nil
		}
		picks = append(picks, others[at])
	}
	outsiders := set.Outsiders(s.members)
	if set.Fence > 0 {
		outsiders = append(outsiders, fingerprint.Beyond(first, s.span+set.Fence)...)
	}
	readings, _ := list.Infer(around.Tree, picks, outsiders, &settings.Settings{}) // a refusal has none
	return readings
}
