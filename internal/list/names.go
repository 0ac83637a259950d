package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Words by which pages name what stands among a list's members without being one.
var (
	advertWords   = strings.Fields(`ad ads adv advert adverts advertisement advertising adslot adsbygoogle sponsor sponsored promo promoted banner`)
	intruderWords = slices.Concat(advertWords, strings.Fields(`header heading head headline subheader subheading subhead title caption label
		section footer total totals subtotal summary separator sep divider spacer placeholder skeleton template empty next prev previous
		pager pagination more newsletter related recommended sidebar byline author`))
	asideWords  = strings.Fields(`related also recommended recommendations similar popular trending recently sponsored suggested`)
	hidingWords = strings.Fields(`hidden hide`)
)

// className is what a class's name says.
type className struct {
	form                     volatile.Form
	advert, intruder, hiding bool
}

// names remembers what it has worked out about class names, which a list repeats.
type names map[string]className

func (known names) of(class string) className {
	name, found := known[class]
	if !found {
		name = className{form: volatile.Class(class), hiding: slices.Contains(hidingWords, class) || class == "d-none" || class == "is-hidden"}
		if name.form != volatile.Utility {
			name.advert, name.intruder = mentions(class, advertWords), mentions(class, intruderWords)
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
		if slices.ContainsFunc(words, func(word string) bool { return len(word) == end-start && strings.EqualFold(word, name[start:end]) }) {
			return true
		}
	}
	return false
}

func isAdvertWord(text string) bool {
	return len(text) <= len("advertisement") && slices.ContainsFunc(advertWords, func(word string) bool { return len(word) == len(text) && strings.EqualFold(word, text) })
}

func marksAdvert(attr dom.Attr) bool {
	return attr.Name != "class" && isAdvertWord(attr.Value) || attr.Name == "rel" && strings.Contains(attr.Value, "sponsored") ||
		strings.HasPrefix(attr.Name, "data-") && mentions(attr.Name, advertWords) && attr.Value != "false" && attr.Value != "0"
}

// isCurrent reports whether n is the chosen one of its list, which may well be set in bold.
func isCurrent(n *dom.Node) bool {
	return n.Has("aria-current") || slices.ContainsFunc(n.Classes, func(class string) bool { return mentions(class, []string{"current", "active", "selected"}) })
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

func isCell(n *dom.Node) bool { return n.Tag == "td" || n.Tag == "th" }

func isHeading(n *dom.Node) bool { return len(n.Tag) == 2 && n.Tag[0] == 'h' && n.Tag[1] <= '6' }
