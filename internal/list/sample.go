package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

const (
	// wholeSample is the size up to which selectors are searched for on a whole pool.
	wholeSample = 200
	// Past maxSample, ancestry no longer earns an element a place in the sample.
	maxSample = 2000
)

// drawSample takes, from a large pool, some elements of each sort and ancestry.
func (p *pool) drawSample(all []signs) {
	type drawn struct{ seen, last int32 }
	draws, lineages := map[uint64]drawn{}, &lineages{}
	p.standIn = make([]int32, len(p.all))
	for i, n := range p.all {
		p.standIn[i] = int32(len(p.sample))
		if len(p.all) > wholeSample && all[i] != certainlyOut && (all[i] != certainlyIn || !slices.Contains(p.nodes, n)) {
			key := mix(uint64(all[i]))
			if len(p.sample) < maxSample {
				key += uint64(lineages.of(n))
			}
			d := draws[key]
			// The first few, then ever fewer.
			if d.seen++; d.seen <= 4 || d.seen&(d.seen-1) == 0 {
				d.last = p.standIn[i]
			}
			draws[key], p.standIn[i] = d, d.last
		}
		if int(p.standIn[i]) == len(p.sample) {
			p.sample = append(p.sample, n)
		}
	}
}

func (p *pool) sortSample(all []signs) {
	bySigns := map[signs]*sort{}
	sortOf := func(s signs) *sort {
		found := bySigns[s]
		if found == nil {
			found = &sort{signs: s, sampled: newSet(len(p.sample))}
			bySigns[s], p.sorts = found, append(p.sorts, found)
		}
		return found
	}
	current := sortOf(certainlyIn)
	p.wanted, p.barred = current.sampled, sortOf(certainlyOut).sampled
	for i, s := range all {
		if current.signs != s {
			current = sortOf(s)
		}
		current.count++
		current.sampled.add(int(p.standIn[i]))
	}
	p.sorts = p.sorts[2:] // the certain ones need no odds
}

// lineages hashes the tags and classes on the way to elements that come in document order.
type lineages struct {
	// The last element at each depth, counted round and round.
	nodes  [64]*dom.Node
	hashes [64]uint32
}

func (l *lineages) of(n *dom.Node) uint32 {
	if n.Parent == nil {
		return 0
	}
	at := n.Depth & 63
	if l.nodes[at] != n {
		h := hash(l.of(n.Parent), n.Tag)
		for _, class := range n.Classes[:min(len(n.Classes), 2)] {
			h = hash(h, class)
		}
		if n.TypeIndex == 0 || n.TypeIndex == n.TypeCount-1 || trait.IsCell(n) {
			h += 1 + uint32(min(n.TypeIndex, maxParts))
		}
		l.nodes[at], l.hashes[at] = n, h
	}
	return l.hashes[at]
}

// expand returns the elements that a part of the sample stands for.
func (p *pool) expand(s set) []*dom.Node {
	var nodes []*dom.Node
	for i, n := range p.all {
		if s.has(int(p.standIn[i])) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
