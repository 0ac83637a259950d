package list

import (
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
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
	length  int
	pattern uint32
	// parts has a bit for the tag, and one for the tag and class, of each descendant.
	parts uint64
	link  uint32

	blank, digits, number, heading, caption bool
}

func contentOf(n *dom.Node) content {
	text := n.Squashed()
	c := content{length: len(text), blank: text == "", digits: volatile.Text(text[:min(len(text), maxRead)]), caption: strings.HasSuffix(text, ":")}
	if c.digits && len(text) <= maxBrief {
		c.pattern = patternOf(text)
		c.number = len(text) <= 5 && strings.TrimFunc(text, unicode.IsDigit) == "" && (n.Tag == "a" || n.Tag == "button" || isPagerItem(n))
	}
	for _, part := range partsOf(n) {
		tag := hash(0, part.Tag)
		c.parts |= 1 << (tag % 64)
		if len(part.Classes) > 0 {
			c.parts |= 1 << (hash(tag, part.Classes[0]) % 64)
		}
		switch whole := len(part.Squashed()) == len(text) && text != ""; part.Tag {
		case "h1", "h2", "h3", "h4", "h5", "h6":
			c.heading = c.heading || whole
		case "th":
			c.heading = c.heading || part.Parent == n && (whole || part.TypeCount > 1)
		case "b", "strong":
			c.caption = c.caption || whole || part.Parent.Parent == n && part.Parent.Tag == "td" && allBold(n)
		case "img", "svg", "input", "video", "iframe":
			c.blank = c.blank && n.Tag == "p"
		}
	}
	if link, isLink := n.Lookup("href"); isLink {
		c.link = shapeOf(link)
	}
	return c
}

func isPagerItem(n *dom.Node) bool { return n.Tag == "li" && len(n.Children) == 1 }

func allBold(row *dom.Node) bool {
	for _, cell := range row.Children {
		if text := cell.Squashed(); text != "" && (len(cell.Children) == 0 || cell.Children[0].Tag != "b" && cell.Children[0].Tag != "strong") {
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
	if label := n.Sibling(-1); label != nil && (label.Tag == "dt" || label.Tag == "label" || strings.HasSuffix(label.Squashed(), ":")) {
		return label.Squashed()
	}
	return ""
}

func partsOf(n *dom.Node) []*dom.Node { return firstFew(n.Descendants()) }

func firstFew(nodes []*dom.Node) []*dom.Node { return nodes[:min(len(nodes), maxParts)] }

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

// shapeOf is the same for links with one host, depth, file type and set of parameters.
func shapeOf(link string) uint32 {
	parts := volatile.SplitURL(link)
	shape := hash(uint32(strings.Count(parts.Path, "/")), parts.Origin)
	if dot := strings.LastIndexAny(parts.Path, "./"); dot >= 0 && parts.Path[dot] == '.' && len(parts.Path)-dot <= len(".html") {
		shape = hash(shape, strings.ToLower(parts.Path[dot:]))
	}
	for parameter := range strings.SplitSeq(parts.Rest, "&") {
		if name, _, found := strings.Cut(parameter, "="); found {
			shape = hash(shape, name)
		}
	}
	return shape | 1
}

// usual is what the examples' contents have in common.
type usual struct {
	// all has what holds for each example, and some what holds for any.
	all, some         content
	shortest, longest int
}

func usualOf(examples []*dom.Node) usual {
	first := contentOf(examples[0])
	u := usual{first, first, first.length, first.length}
	for _, n := range examples[1:] {
		c := contentOf(n)
		u.shortest, u.longest = min(u.shortest, c.length), max(u.longest, c.length)
		u.all.parts, u.all.digits, u.all.number = u.all.parts&c.parts, u.all.digits && c.digits, u.all.number && c.number
		u.some.parts, u.some.blank = u.some.parts|c.parts, u.some.blank || c.blank
		u.some.heading, u.some.caption = u.some.heading || c.heading, u.some.caption || c.caption
		if c.pattern != u.all.pattern {
			u.all.pattern = 0
		}
		if c.link != u.all.link {
			u.all.link = 0
		}
	}
	return u
}
