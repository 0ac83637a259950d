package list

import (
	"math"
	"math/bits"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Bounds of the search for selectors.
const (
	beamWidth   = 14
	maxClues    = 7
	maxCovers   = 40
	spareFor    = 6
	maxSpare    = 14
	costOfChain = 0.15
	// margin is how much dearer than the cheapest cover another may be.
	margin = 3
)

// partial is some clues, and the rivals that still meet them all.
type partial struct {
	clues  []*clue
	rivals set
	cost   float32
}

// drafts returns selectors that describe the members, best first. It searches for the cheapest
// sets of clues that leave no rival, then tries each with clues to spare, which this page does not
// need and the next one may.
func (p *pool) drafts(members set, onlyCSS bool) []*draft {
	var clues []*clue
	for _, c := range p.clues {
		if (c.isCSS || !onlyCSS) && members.within(c.passes) {
			clues = append(clues, c)
		}
	}
	order.Rising(clues, func(each *clue) float64 { return each.cost })
	var drafts []*draft
	seen := map[uint64]bool{}
	keep := func(set []*clue, hasSpare bool) {
		if key := keyOf(set, clues); !seen[key] {
			seen[key], drafts = true, append(drafts, p.draftOf(set, hasSpare))
		}
	}
	covers(p.everything().without(members), clues, func(cover []*clue) { keep(cover, false) })
	order.Falling(drafts, likelihood)
	for _, d := range drafts[:min(len(drafts), spareFor)] {
		for _, c := range clues[:min(len(clues), maxSpare)] {
			if fits(d.clues, c) {
				keep(with(d.clues, c), true)
			}
		}
	}
	order.Falling(drafts, likelihood)
	return drafts
}

func likelihood(d *draft) float64 { return d.logOdds }

func with(clues []*clue, c *clue) []*clue { return append(clues[:len(clues):len(clues)], c) }

// keyOf is the same for the same clues in any order.
func keyOf(set, all []*clue) (key uint64) {
	for _, c := range set {
		key += mix(uint64(slices.Index(all, c)))
	}
	return key
}

// move adds a clue to a partial of the beam.
type move struct {
	from, clue, left int32
	// promise adds to the cost a guess at that of getting rid of the rivals that are left.
	cost, promise float32
}

// covers is a beam search for sets of clues that leave no rival. Some clue must rule out any given
// rival, so it branches only on those.
func covers(rivals set, clues []*clue, found func([]*clue)) {
	if rivals.first() < 0 {
		found(nil)
		return
	}
	var moves []move
	done, least := 0, float32(math.MaxFloat32)
	beam := []*partial{{rivals: rivals}}
	for depth := 0; depth < maxClues && len(beam) > 0; depth++ {
		moves = moves[:0]
		for i, from := range beam {
			rival, chain := from.rivals.first(), chainHeight(from.clues...)
			for j, c := range clues {
				cost := from.cost + float32(c.cost)
				if !c.loose && c.height > chain {
					cost += costOfChain * float32(c.height-chain)
				}
				if cost-margin < least && !c.passes.has(rival) && fits(from.clues, c) {
					left := from.rivals.common(c.passes)
					moves = append(moves, move{int32(i), int32(j), int32(left), cost, cost + float32(bits.Len(uint(left)))/3})
				}
			}
		}
		order.Rising(moves, func(each move) float32 { return each.promise })
		var next []*partial
		// At most two partials with the very same rivals left go on.
		alike := map[uint64]int{}
		for _, m := range moves {
			from, c := beam[m.from], clues[m.clue]
			if m.left == 0 && done < maxCovers*(depth+1)/2 {
				done, least = done+1, min(least, m.cost)
				found(with(from.clues, c))
			} else if m.left > 0 && len(next) < beamWidth {
				left := from.rivals.and(c.passes)
				if alike[left.key()]++; alike[left.key()] <= 2 {
					next = append(next, &partial{with(from.clues, c), left, m.cost})
				}
			}
		}
		beam = next
	}
}

func chainHeight(clues ...*clue) (height int) {
	for _, c := range clues {
		if !c.loose {
			height = max(height, c.height)
		}
	}
	return height
}

// fits reports whether one selector can say a clue together with some others.
func fits(clues []*clue, c *clue) bool {
	for _, other := range clues {
		low, high := other, c
		if low.height > high.height || low.height == high.height && high.isLed() {
			low, high = high, low
		}
		if other == c || clash(low, high) {
			return false
		}
	}
	return true
}

func clash(low, high *clue) bool {
	if high.loose {
		// Nothing stands above a child of the scope.
		return high.height == low.height || low.step().Axis == selector.Child
	}
	return low.loose || low.isLed() && (high.height > low.height || high.isLed())
}
