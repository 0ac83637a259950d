package list

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
	"github.com/holdfast-dev/holdfast/internal/words"
)

const (
	// maxParts is how many of an element's descendants are looked at.
	maxParts = 24
	// maxBrief is the length of a text that may have a pattern, such as a date.
	maxBrief = 24
	maxRead  = 120
)

// content is a summary of what is in an element.
type content struct {
	marks   signs
	length  int
	pattern uint32
	// parts has a bit for the tag, and one for the tag and class, of each descendant.
	parts uint64
}

var (
	boldTags  = []string{"b", "strong"}
	mediaTags = []string{"img", "svg", "input", "video", "iframe"}
)

func contentOf(n *dom.Node) content {
	text := n.Squashed()
	c := content{length: len(text), marks: when(n.Has("href"), hasLink)}
	switch {
	case text == "":
		c.marks |= isBlank
	case text[len(text)-1] == ':':
		c.marks |= isCaption
	}
	if volatile.Text(text[:min(len(text), maxRead)]) {
		if c.marks |= hasDigits; len(text) <= maxBrief {
			c.pattern = patternOf(text)
			c.marks |= when(len(text) <= 5 && c.pattern == '9' && (n.Tag == "a" || n.Tag == "button" || n.Tag == "li" && len(n.Children) == 1), isNumber)
		}
	}
	for _, part := range partsOf(n) {
		tag := hash(0, part.Tag)
		c.parts |= 1 << (tag % 64)
		if len(part.Classes) > 0 {
			c.parts |= 1 << (hash(tag, part.Classes[0]) % 64)
		}
		switch whole := len(part.Squashed()) == len(text); {
		case text == "":
			c.marks &^= when(n.Tag != "p" && slices.Contains(mediaTags, part.Tag), isBlank)
		case whole && trait.IsHeading(part), part.Tag == "th" && part.Parent == n && (whole || part.TypeCount > 1):
			c.marks |= isHeading
		case (whole || part.Parent.Parent == n && part.Parent.Tag == "td") && slices.Contains(boldTags, part.Tag):
			c.marks |= when(whole || allBold(n), isCaption)
		}
	}
	return c
}

func allBold(row *dom.Node) bool {
	for _, cell := range row.Children {
		if cell.Squashed() != "" && (len(cell.Children) == 0 || !slices.Contains(boldTags, cell.Children[0].Tag)) {
			return false
		}
	}
	return true
}

func filledCells(row *dom.Node) (count int) {
	for _, cell := range row.Children {
		if cell.Squashed() != "" {
			count++
		}
	}
	return count
}

// labelOf returns the caption that stands before a value, as a dt does before its dd.
func labelOf(n *dom.Node) string {
	if label := trait.Label(n); label != nil {
		return label.Squashed()
	}
	return ""
}

func partsOf(n *dom.Node) []*dom.Node { return firstFew(n.Descendants(), maxParts) }

func firstFew(nodes []*dom.Node, few int) []*dom.Node { return nodes[:min(len(nodes), few)] }

// quoted returns the start of n's text in quotation marks, or "" if it has none.
func quoted(n *dom.Node) string {
	if text := strings.ReplaceAll(n.TextUpTo(maxBrief), dom.Withheld, ""); text != "" {
		return "“" + words.Clip(text, maxBrief, "") + "”"
	}
	return ""
}

// hash is FNV-1a over all but digits, so that numbered names come out alike.
func hash(seed uint32, text string) uint32 {
	h := seed ^ 2166136261
	for i := range len(text) {
		if text[i]-'0' > 9 {
			h = (h ^ uint32(text[i])) * 16777619
		}
	}
	return h ^ h>>15
}

// patternOf is the same for texts whose runs of letters, digits and other signs come in one order.
func patternOf(text string) uint32 {
	var pattern uint32
	var previous rune
	for _, r := range text {
		if unicode.IsDigit(r) {
			r = '9'
		} else if unicode.IsLetter(r) {
			r = 'a'
		}
		if r != previous {
			pattern = 31*pattern + uint32(r)
		}
		previous = r
	}
	return pattern
}

// usual is what the examples' contents have in common.
type usual struct {
	// all has what holds for each example, with the shortest length, and some what holds for any.
	all, some content
}

func usualOf(examples []*dom.Node) usual {
	first := contentOf(examples[0])
	u := usual{first, first}
	for _, n := range examples[1:] {
		c := contentOf(n)
		u.all.marks, u.all.parts, u.all.length = u.all.marks&c.marks, u.all.parts&c.parts, min(u.all.length, c.length)
		u.some.marks, u.some.parts = u.some.marks|c.marks, u.some.parts|c.parts
		if c.pattern != u.all.pattern {
			u.all.pattern = 0
		}
	}
	return u
}
