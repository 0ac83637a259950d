package fingerprint

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

const (
	// sampled is how many members and outsiders of a list are looked at.
	sampled  = 32
	maxSigns = 8
)

// Set says how the rest of a list is found from one member.
type Set struct {
	// Span is the number of steps from a member up to the element that holds them all.
	Span int `json:"span"`
	// Shared are the signs that every member has and some outsider in a like position lacks.
	// Barred are those that only such outsiders have, as an advertisement among results does.
	Shared Digests `json:"shared,omitempty"`
	Barred Digests `json:"barred,omitempty"`
}

// SetOf describes a list from its members, which are in document order.
func SetOf(members []*dom.Node) *Set {
	first := members[0]
	set := &Set{Span: max(1, int(first.Depth-dom.CommonAncestor(first, members[len(members)-1]).Depth))}
	outsiders := set.Outsiders(members)
	if len(outsiders) == 0 {
		return set
	}
	shared, seen := Signs(first, set.Span), Digests{}
	for _, member := range members[:min(len(members), sampled)] {
		signs := Signs(member, set.Span)
		shared = slices.DeleteFunc(shared, func(d Digest) bool { return !slices.Contains(signs, d) })
		for _, sign := range signs {
			seen = seen.add(sign)
		}
	}
	for _, outsider := range outsiders[:min(len(outsiders), sampled)] {
		signs := Signs(outsider, set.Span)
		if !set.Admits(signs) {
			continue
		}
		if i := slices.IndexFunc(shared, func(d Digest) bool { return !slices.Contains(signs, d) }); i >= 0 && len(set.Shared) < maxSigns {
			set.Shared = set.Shared.add(shared[i])
		} else if i := slices.IndexFunc(signs, func(d Digest) bool { return !slices.Contains(seen, d) }); i >= 0 && len(set.Barred) < maxSigns {
			set.Barred = set.Barred.add(signs[i])
		}
	}
	return set
}

// Outsiders returns the elements that stand where members do, and are none.
func (s *Set) Outsiders(members []*dom.Node) []*dom.Node {
	return slices.DeleteFunc(Peers(members[0], s.Span), func(n *dom.Node) bool { return dom.Holds(members, n) })
}

// Admits reports whether a peer with these signs belongs to the list.
func (s *Set) Admits(signs Digests) bool {
	has := func(d Digest) bool { return slices.Contains(signs, d) }
	return !slices.ContainsFunc(s.Barred, has) && !slices.ContainsFunc(s.Shared, func(d Digest) bool { return !has(d) })
}

// Peers returns the elements that the same tags lead to as to n, from its ancestor span steps up.
func Peers(n *dom.Node, span int) []*dom.Node {
	if span <= 0 || n.Parent == nil {
		return []*dom.Node{n}
	}
	var peers []*dom.Node
	for _, parent := range Peers(n.Parent, span-1) {
		if !n.IsElement() && parent.Shadow != nil {
			peers = append(peers, parent.Shadow)
		}
		for _, child := range parent.Children {
			if child.Tag == n.Tag {
				peers = append(peers, child)
			}
		}
	}
	return peers
}

// Signs returns the classes and attribute names on the last span steps to n, after its column's
// heading and before the positions within an item, which are the last resort.
func Signs(n *dom.Node, span int) (signs Digests) {
	var positions Digests
	for step := 0; step < span && n.Parent != nil; n, step = n.Parent, step+1 {
		for _, class := range n.Classes {
			signs = signs.add(Stem(class))
		}
		for _, attr := range n.Attrs {
			signs = signs.add(Digest(step + 1).with(attr.Name))
		}
		if column := columnOf(n); n.Tag == "td" && column != 0 {
			signs = slices.Insert(signs, 0, column)
		} else if step < span-1 {
			positions = positions.add(Digest(step<<12 + int(n.TypeIndex)).with(n.Tag))
		}
	}
	return append(signs, positions...)
}
