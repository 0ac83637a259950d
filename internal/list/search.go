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
	maxAlike    = 10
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
func (p *pool) drafts(members set, m *Model, usable func(*clue) bool) []draft {
	var clues []*clue
	for _, c := range p.clues {
		if usable(c) && members.within(c.passes) {
			clues = append(clues, c)
		}
	}
	order.Rising(clues, func(each *clue) float64 { return each.cost })
	var drafts []draft
	seen := map[uint64]bool{}
	keep := func(set []*clue, hasSpare bool) {
		if key := keyOf(set, clues); !seen[key] {
			seen[key], drafts = true, append(drafts, p.draftOf(set, hasSpare, m))
		}
	}
	for _, cover := range covers(p.everything().without(members), clues) {
		keep(cover.clues, false)
	}
	for range 2 {
		order.Falling(drafts, likelihood)
		for _, d := range drafts[:min(len(drafts), spareFor)] {
			for _, c := range clues[:min(len(clues), maxSpare)] {
				if fits(d.clues, c) {
					keep(append(slices.Clip(d.clues), c), true)
				}
			}
		}
	}
	order.Falling(drafts, likelihood)
	return drafts
}

func likelihood(d draft) float64 { return d.logOdds }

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

// covers is a beam search. Some clue must rule out any given rival, so it branches only on those.
func covers(rivals set, clues []*clue) []partial {
	if rivals.first() < 0 {
		return []partial{{}}
	}
	clues = fewOfEach(clues, rivals)
	var done []partial
	var moves []move
	least := float32(math.MaxFloat32)
	beam := []partial{{rivals: rivals}}
	for depth := 0; depth < maxClues && len(beam) > 0; depth++ {
		moves = moves[:0]
		for i, from := range beam {
			rival, chain := from.rivals.first(), chainHeight(from.clues...)
			for j, c := range clues {
				cost := from.cost + float32(c.cost) + costOfChain*float32(max(0, chainHeight(c)-chain))
				if cost-margin < least && !c.passes.has(rival) && fits(from.clues, c) {
					left := from.rivals.common(c.passes)
					moves = append(moves, move{int32(i), int32(j), int32(left), cost, cost + float32(bits.Len(uint(left)))/3})
				}
			}
		}
		order.Rising(moves, func(each move) float32 { return each.promise })
		var next []partial
		for _, m := range moves {
			from, c := beam[m.from], clues[m.clue]
			if m.left == 0 && len(done) < maxCovers*(depth+1)/2 {
				done, least = append(done, partial{clues: append(slices.Clip(from.clues), c)}), min(least, m.cost)
			} else if m.left > 0 && len(next) < beamWidth {
				if left := from.rivals.and(c.passes); alike(next, left) < 2 {
					next = append(next, partial{append(slices.Clip(from.clues), c), left, m.cost})
				}
			}
		}
		beam = next
	}
	return done
}

// fewOfEach keeps, of clues that rule out the very same rivals, the cheapest few.
func fewOfEach(clues []*clue, rivals set) []*clue {
	seen := map[uint64]int{}
	return slices.DeleteFunc(slices.Clone(clues), func(c *clue) bool {
		var key uint64
		for i, word := range rivals {
			key = mix(key + word&c.passes[i])
		}
		seen[key]++
		return seen[key] > maxAlike || rivals.within(c.passes)
	})
}

func mix(x uint64) uint64 {
	x = (x + 1) * 0x9E3779B97F4A7C15
	return (x ^ x>>29) * 0xBF58476D1CE4E5B9
}

// alike counts the partials that have these very rivals left.
func alike(partials []partial, rivals set) (count int) {
	for _, other := range partials {
		if slices.Equal(other.rivals, rivals) {
			count++
		}
	}
	return count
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
	return !slices.ContainsFunc(clues, func(other *clue) bool {
		low, high := other, c
		if low.height > high.height || low.height == high.height && high.isLed() {
			low, high = high, low
		}
		switch {
		case other == c:
			return true
		case low.loose:
			return !high.loose || high.height <= low.top()
		case high.loose:
			return high.height <= low.top() || low.isLed() && low.before == nil
		default:
			return low.isLed() && (high.height > low.height || high.isLed())
		}
	})
}

// isLed reports whether a step must come straight before the clue's own, or else the scope.
func (c *clue) isLed() bool { return c.step.Axis != selector.Descendant }

// top is the height of the highest ancestor that the clue tests.
func (c *clue) top() int {
	if c.step.Axis == selector.Child {
		return c.height + 1
	}
	return c.height
}
