package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Words by which pages name what stands among a list's members without being one.
var (
	advertWords = []string{
		"ad", "ads", "adv", "advert", "adverts", "advertisement", "advertising", "adslot", "adsbygoogle", "sponsor", "sponsored", "promo", "promoted", "banner",
	}
	intruderWords = []string{
		"header", "heading", "head", "headline", "subheader", "subheading", "subhead", "title", "caption", "label", "section", "footer",
		"total", "totals", "subtotal", "summary", "separator", "sep", "divider", "spacer", "placeholder", "skeleton", "template", "empty",
		"next", "prev", "previous", "pager", "pagination", "more", "newsletter", "related", "recommended", "sidebar", "byline", "author",
	}
	asideWords    = []string{"related", "also", "recommended", "recommendations", "similar", "popular", "trending", "recently", "sponsored", "suggested"}
	currentWords  = []string{"current", "active", "selected"}
	hidingClasses = []string{"hidden", "hide", "d-none", "is-hidden"}
)

// className is what the name of a class or an attribute says.
type className struct {
	form volatile.Form
	// marks has advert, intruder and hidden, where the name says so.
	marks signs
}

// names remembers what it has worked out about names, which a list repeats.
type names map[string]className

func (known names) of(class string) className {
	name, found := known[class]
	if !found {
		name = className{volatile.Class(class), when(slices.Contains(hidingClasses, class), hidden)}
		if name.form != volatile.Utility {
			name.marks |= when(mentions(class, advertWords), advert|intruder) | when(mentions(class, intruderWords), intruder)
		}
		known[class] = name
	}
	return name
}

// says reports whether a class says what an element is. A generated one does, on this page.
func (c className) says() bool { return c.form == volatile.Plain || c.form == volatile.Generated }

// mentions reports whether the name, split at punctuation and at capitals, has one of the words.
func mentions(name string, words []string) bool {
	isLetter := func(c byte) bool { return c|0x20-'a' < 26 }
	for start, end := 0, 0; start < len(name); start = end {
		for end = start + 1; isLetter(name[start]) && end < len(name) && name[end]-'a' < 26; {
			end++
		}
		if isAmong(name[start:end], words) {
			return true
		}
	}
	return false
}

func isAmong(text string, words []string) bool {
	for _, word := range words {
		if len(word) == len(text) && word[0] == text[0]|0x20 && strings.EqualFold(word, text) {
			return true
		}
	}
	return false
}

// marksAdvert reports whether one of n's attributes, other than its class, says that it is an advert.
func (known names) marksAdvert(n *dom.Node) bool {
	for i := range n.Attrs {
		name, value := n.Attrs[i].Name, n.Attrs[i].Value
		if name != "class" && (isAmong(value, advertWords) || name == "rel" && strings.Contains(value, "sponsored") ||
			strings.HasPrefix(name, "data-") && known.of(name).marks.any(advert) && value != "false" && value != "0") {
			return true
		}
	}
	return false
}

// isCurrent reports whether n is the chosen one of its list, which may well be set in bold.
func isCurrent(n *dom.Node) bool {
	return n.Has("aria-current") || mentions(n.Attr("class"), currentWords)
}

// isStripe reports whether a class of n marks every second row.
func isStripe(n *dom.Node, class string) bool {
	if n.Tag != "tr" && n.Tag != "li" && len(n.Children) < 2 {
		return false
	}
	has := func(offset int) (alike, classed bool) {
		other := n.Sibling(offset)
		alike = other != nil && other.Tag == n.Tag && len(other.Children) == len(n.Children)
		return alike, alike && slices.Contains(other.Classes, class)
	}
	for _, way := range []int{1, -1} {
		alike, classed := has(way)
		if _, again := has(2 * way); alike && !classed && again && contentOf(n.Sibling(way)).parts == contentOf(n).parts {
			_, behind := has(-way)
			_, third := has(3 * way)
			return !behind && !third
		}
	}
	return false
}
