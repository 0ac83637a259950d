package relocate

import (
	"math/bits"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// grams is the set of a short text's byte triples, hashed into bits.
type grams [8]uint64

// gramSpan is how much of a squashed text is compared: no more than a fingerprint's caption holds.
const gramSpan = 60

func gramsOf(squashed string) (set grams) {
	window := uint32(0)
	for i := range min(len(squashed), gramSpan) {
		window = window<<8&0xFFFFFF | uint32(squashed[i])
		bit := window * 2654435761 >> 23
		set[bit>>6] |= 1 << (bit & 63)
	}
	return set
}

// likeness returns Dice's coefficient of two texts, and the share of the shorter that is in the longer.
func (a *grams) likeness(b *grams) (dice, contained float64) {
	var both, inA, inB int
	for i := range a {
		both, inA, inB = both+bits.OnesCount64(a[i]&b[i]), inA+bits.OnesCount64(a[i]), inB+bits.OnesCount64(b[i])
	}
	if both == 0 {
		return 0, 0
	}
	return 2 * float64(both) / float64(inA+inB), float64(both) / float64(min(inA, inB))
}

func likeness(one, other string) float64 {
	a, b := gramsOf(dom.Squash(one)), gramsOf(dom.Squash(other))
	dice, _ := a.likeness(&b)
	return dice
}

// overlap is Dice's coefficient of two sets.
func overlap(a, b fingerprint.Digests) float64 {
	return 2 * float64(a.Among(b)) / float64(max(1, len(a)+len(b)))
}

// sameAt reports whether both lists have the same digest at a place.
func sameAt(a, b fingerprint.Digests, i int) bool { return a.At(i) != 0 && a.At(i) == b.At(i) }

// ratio is the smaller of two counts over the larger, and 1 if both are zero.
func ratio(a, b int) float64 { return float64(max(0, min(a, b))+1) / float64(max(0, a, b)+1) }

// families are the tags that a redesign exchanges for one another.
var families = [][]string{
	{"a", "button", "summary"}, {"h1", "h2", "h3", "h4", "h5", "h6"}, {"div", "p", "span", "li", "section", "article"},
	{"input", "textarea", "select"}, {"img", "svg", "picture"}, {"iframe", "frame"},
}

// family returns the first tag of a tag's family.
func family(tag string) string {
	for _, tags := range families {
		if slices.Contains(tags, tag) {
			return tags[0]
		}
	}
	return tag
}
