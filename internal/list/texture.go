package list

import "github.com/holdfast-dev/holdfast/internal/dom"

// What may be so of an element's content. Fingerprints store these bits.
const (
	isBlank signs = 1 << iota
	isHeading
	isCaption
	isNumber
	hasLink
	hasDigits
)

// Texture says roughly what an element holds, whatever its words.
type Texture uint8

// The aspects of a Texture.
const (
	// Role tells an ordinary member from an empty one, a heading, a caption and a page number.
	Role = Texture(isBlank | isHeading | isCaption | isNumber | hasLink)
	// Figures is whether it has any.
	Figures = Texture(hasDigits)
)

// TextureOf returns the commonest texture among some elements, and the first and last that have
// it. Those are the examples that a person would give: no heading, and far apart.
func TextureOf(nodes ...*dom.Node) (commonest Texture, examples []*dom.Node) {
	var counts, first, last [2 * hasDigits]int32
	for i, n := range nodes {
		t := Texture(contentOf(n).marks)
		if counts[t]++; counts[t] == 1 {
			first[t] = int32(i)
		}
		if last[t] = int32(i); counts[t] > counts[commonest] {
			commonest = t
		}
	}
	return commonest, dom.Sort([]*dom.Node{nodes[first[commonest]], nodes[last[commonest]]})
}
