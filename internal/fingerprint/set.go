package fingerprint

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

const (
	// sampled is how many members and outsiders of a list are looked at.
	sampled  = 32
	maxSigns = 8
	maxFence = 3
)

// Set says how the rest of a list is found from one member.
type Set struct {
	Bulk
	// Span is the number of steps from a member up to the element that holds them all.
	Span int `json:"span"`
	// Tags are those of its members, other than that of the first.
	Tags []string `json:"tags,omitempty"`
	// Fence, if not 0, is the number of further steps up from which a list just like this one was
	// reached, which was not meant.
	Fence int `json:"fence,omitempty"`
	// Shared are the signs that every member has and some outsider in a like position lacks.
	// Barred are those that only such outsiders have, as an advertisement among results does.
	Shared Digests `json:"shared,omitempty"`
	Barred Digests `json:"barred,omitempty"`
}

func (s *Set) suits(kind Kind) bool {
	if s == nil || kind != List {
		return s == nil && kind != List
	}
	return s.Span >= 1 && s.Span <= dom.MaxDepth && s.Fence >= 0 && s.Fence <= maxFence
}

// Bulk is what a list's members are like, taken together.
type Bulk struct {
	Count   int          `json:"count"`
	Texture list.Texture `json:"texture,omitempty"`
	// Length is the mean of their texts'.
	Length int `json:"len,omitempty"`
}

// BulkOf describes one element or more, and returns typical ones.
func BulkOf(nodes []*dom.Node) (bulk Bulk, typical []*dom.Node) {
	some := trait.Spread(nodes, sampled)
	for _, n := range some {
		bulk.Length += len(n.Squashed())
	}
	bulk.Count, bulk.Length = len(nodes), bulk.Length/len(some)
	bulk.Texture, typical = list.TextureOf(some...)
	return bulk, typical
}

// SetOf describes a list from its members, which are in document order.
func SetOf(members []*dom.Node) *Set {
	first := members[0]
	set := &Set{Span: max(1, int(first.Depth-dom.CommonAncestor(first, members[len(members)-1]).Depth))}
	set.Bulk, _ = BulkOf(members)
	for _, member := range members {
		if member.Tag != first.Tag && !slices.Contains(set.Tags, member.Tag) {
			set.Tags = append(set.Tags, member.Tag)
		}
	}
	set.Fence = set.fenceAround(first)
	outsiders := set.Outsiders(members)
	if len(outsiders) == 0 {
		return set
	}
	shared, seen := Signs(first, set.Span), Digests{}
	for _, member := range trait.Spread(members, sampled) {
		signs := Signs(member, set.Span)
		shared = shared.Only(signs, true)
		seen = append(seen, signs.Only(seen, false)...)
	}
	for _, outsider := range trait.Spread(outsiders, sampled) {
		signs := Signs(outsider, set.Span)
		if !set.Admits(signs) {
			continue
		}
		if lacked := shared.Only(signs, false); len(lacked) > 0 && len(set.Shared) < maxSigns {
			set.Shared = set.Shared.add(lacked[0])
		} else if len(set.Barred) < maxSigns {
			set.Barred = set.Barred.add(signs.Only(seen, false).At(0))
		}
	}
	return set
}

func (s *Set) fenceAround(member *dom.Node) int {
	for fence := 1; fence <= maxFence; fence++ {
		if others := Beyond(member, s.Span+fence); len(others) > 0 {
			bulk, typical := BulkOf(others)
			if bulk.Texture == s.Texture && 2*min(bulk.Length, s.Length) >= max(bulk.Length, s.Length) && trait.Alike(typical[0], member) {
				return fence
			}
		}
	}
	return 0
}

// Beyond returns n's Peers within span steps that are none within one step less.
func Beyond(n *dom.Node, span int) []*dom.Node {
	inner := ancestor(n, span-1)
	if inner.Parent == nil || inner.TypeCount < 2 {
		return nil
	}
	return slices.DeleteFunc(Peers(n, span), inner.Contains)
}

func ancestor(n *dom.Node, steps int) *dom.Node {
	for ; steps > 0 && n.Parent != nil; steps-- {
		n = n.Parent
	}
	return n
}

// Outsiders returns the elements that stand where members do, and are none.
func (s *Set) Outsiders(members []*dom.Node) (outsiders []*dom.Node) {
	for _, peer := range Peers(members[0], s.Span) {
		if members = members[dom.Seek(members, peer.Order):]; len(members) == 0 || members[0] != peer {
			outsiders = append(outsiders, peer)
		}
	}
	return outsiders
}

// Admits reports whether a peer with these signs belongs to the list.
func (s *Set) Admits(signs Digests) bool {
	return s.Barred.Among(signs) == 0 && s.Shared.Among(signs) == len(s.Shared)
}

// Peers returns the elements that the same tags lead to as to n, from its ancestor span steps up.
func Peers(n *dom.Node, span int) (peers []*dom.Node) {
	top := ancestor(n, span)
	for _, other := range top.Under(n.Doc.WithTag(n.Tag)) {
		if other.Depth != n.Depth {
			continue
		}
		a, b := n.Parent, other.Parent
		for a != b && a.Tag == b.Tag {
			a, b = a.Parent, b.Parent
		}
		if a == b {
			peers = append(peers, other)
		}
	}
	return peers
}

// Signs returns the classes and attribute names on the last span steps to n, after its column's
// heading and before the positions within an item. Its wording and its exact place are the last resort.
func Signs(n *dom.Node, span int) (signs Digests) {
	var positions Digests
	wording, place := WordingOf(n), Digest(0)
	for step := 0; step < span && n.Parent != nil; n, step = n.Parent, step+1 {
		for _, class := range n.Classes {
			signs = signs.add(Stem(class))
		}
		for _, attr := range n.Attrs {
			signs = signs.add(Digest(step + 1).with(attr.Name))
		}
		place = (place + Digest(n.Index)).with(n.Tag)
		var column Digest
		if n.Tag == "td" {
			column = columnOf(n)
		}
		if column != 0 {
			signs = append(Digests{column}, signs...)
		} else if step < span-1 {
			positions = positions.add(Digest(step<<12 + int(n.TypeIndex)).with(n.Tag))
		}
	}
	return append(append(signs, positions...), wording, place)
}
