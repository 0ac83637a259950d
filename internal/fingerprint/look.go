package fingerprint

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Limits that keep a fingerprint small.
const (
	maxCaption = 72
	maxClasses = 6
	maxTraits  = 6
	maxInner   = 6
)

// Look is what an element is by itself, wherever it stands.
type Look struct {
	Tag string `json:"tag"`
	// Text is the start of its text, and Label what else names it. A field has no Text.
	Text   string `json:"text,omitempty"`
	Label  string `json:"label,omitempty"`
	ID     string `json:"id,omitempty"`
	TestID string `json:"test,omitempty"`
	Name   string `json:"name,omitempty"`
	// Type is an input's type, or a stated role.
	Type string `json:"type,omitempty"`
	// Length is that of the whole text, and Figures whether it has digits.
	Length  int  `json:"len,omitempty"`
	Figures bool `json:"figures,omitempty"`
	// Wording holds the digests of the start and the end of the text.
	Wording Digests `json:"wording,omitempty"`
	// Link holds the digests of the parts of its address, by LinkPath and the like.
	Link    Digests `json:"link,omitempty"`
	Classes Digests `json:"class,omitempty"`
	// Traits are its other attributes, and Inner what it is made of.
	Traits Digests `json:"traits,omitempty"`
	Inner  Digests `json:"inner,omitempty"`
}

// The places in Look.Link.
const (
	LinkPath = iota
	LinkLeaf
	LinkRest
	LinkHost
)

// Reader describes elements for one kind of fingerprint.
type Reader struct {
	Kind     Kind
	Settings *settings.Settings
}

// Look describes n by itself.
func (r Reader) Look(n *dom.Node) Look {
	text := n.Squashed()
	look := Look{
		Tag: n.Tag, Label: caption(labelOf(n)), ID: caption(n.Attr("id")), TestID: caption(r.TestID(n)), Name: caption(n.Attr("name")),
		Type: caption(cmp.Or(n.InputType(), n.Attr("role"))), Length: len(text), Figures: volatile.Text(text[:min(len(text), maxCaption)]),
		Classes: ClassesOf(n, nil), Traits: traitsOf(n), Inner: r.innerOf(n),
	}
	if r.Kind == Element {
		look.Text, look.Link = caption(n.TextUpTo(maxCaption)), linkOf(n)
		if text != "" {
			look.Wording = Digests{WordingOf(n), digestOf(text[max(0, len(text)-digestSpan/3):])}
		}
	}
	return look
}

// WordingOf returns the digest of the start of n's text.
func WordingOf(n *dom.Node) Digest { return digestOf(n.Squashed()) }

// TestID returns the value of n's best test-id attribute, or "".
func (r Reader) TestID(n *dom.Node) string {
	for _, name := range r.Settings.TestIDs() {
		if value := n.Attr(name); value != "" {
			return value
		}
	}
	return ""
}

// StatedLabel returns what names n in its attributes.
func StatedLabel(n *dom.Node) string {
	return cmp.Or(n.Attr("aria-label"), n.Attr("alt"), n.Attr("placeholder"), n.Attr("title"))
}

func labelOf(n *dom.Node) string {
	if labels := aria.Labels(n); len(labels) > 0 {
		return labels[0].TextUpTo(maxCaption)
	}
	label := StatedLabel(n)
	if label == "" && n.Squashed() == "" {
		for _, inner := range firstUnder(n) {
			label = cmp.Or(label, StatedLabel(inner))
		}
	}
	return dom.Normalize(label)
}

func firstUnder(n *dom.Node) []*dom.Node {
	under := n.Descendants()
	return under[:min(len(under), maxInner)]
}

// caption clips a text that is stored readably, and takes out the words that may be secrets: the
// inside of an address, and anything long that looks generated.
func caption(text string) string {
	const longWord = 20
	var out []byte
	for _, word := range strings.SplitN(text, " ", maxCaption+1) {
		if len(out) >= maxCaption {
			break
		}
		if at := strings.Index(word, "://"); at >= 0 {
			origin := volatile.SplitURL(word).Origin
			word = origin[min(len(origin), max(at+3, strings.LastIndexByte(origin, '@')+1)):]
		} else if at := strings.IndexAny(word, "?#"); at >= 0 && strings.Contains(word[at:], "=") {
			word = word[:at]
		}
		if len(word) >= longWord && volatile.Name(word) == volatile.Generated && utf8.RuneCountInString(word) == len(word) {
			word = "…"
		}
		out = append(append(out, word...), ' ')
	}
	return strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(string(out[:min(len(out), maxCaption)]), dom.Withheld, ""), ""))
}

// Address returns where n leads or what it shows, or "".
func Address(n *dom.Node) string {
	return cmp.Or(n.Attr("href"), n.Attr("src"), n.Attr("action"), n.Attr("xlink:href"))
}

// LeafOf returns the digest of the last telling part of an address, which outlasts a move between
// absolute and relative links, hosts and folders.
func LeafOf(address string) Digest {
	if end := strings.IndexAny(address, "?#"); end == 0 {
		return digestOf(address[1:])
	} else if end > 0 {
		address = address[:end]
	}
	address = strings.TrimRight(address, "/")
	return digestOf(strings.TrimPrefix(address[strings.LastIndexByte(address, '/')+1:], "www."))
}

func linkOf(n *dom.Node) Digests {
	address := Address(n)
	if address == "" || address == "#" {
		return nil
	}
	u := volatile.SplitURL(address)
	_, host, _ := strings.Cut(u.Origin, "//")
	return Digests{
		LinkPath: digestOf("/").with(strings.Trim(u.Path, "/")), LinkLeaf: LeafOf(address),
		LinkRest: digestOf(u.Rest), LinkHost: digestOf(strings.TrimPrefix(host, "www.")),
	}
}

// ClassesOf appends the digests of n's first classes to an empty list.
func ClassesOf(n *dom.Node, list Digests) Digests {
	for _, class := range n.Classes[:min(len(n.Classes), maxClasses)] {
		list = list.add(Stem(class))
	}
	return list
}

// Stem digests a name without the hash that a build may have put at its end.
func Stem(name string) Digest {
	if at := strings.LastIndexAny(name, "_-"); at > 3 && len(name)-at > 5 && hasDigitOrCapital(name[at+2:]) && volatile.Name(name) == volatile.Generated {
		name = name[:at]
	}
	return digestOf(name)
}

func hasDigitOrCapital(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return '0' <= r && r <= 'Z' })
}

// noTraits are recorded in their own way, or come and go.
var noTraits = []string{"class", "id", "href", "src", "srcset", "style", "name", "alt", "aria-label", "checked", "selected", "aria-checked", "aria-selected"}

func traitsOf(n *dom.Node) (traits Digests) {
	for _, attr := range n.Attrs {
		if len(traits) < maxTraits && !slices.Contains(noTraits, attr.Name) && attr.Value != dom.Withheld && (attr.Name != "value" || n.Tag != "input" || attr.Value != "") {
			traits = traits.add(digestOf(attr.Name).with(attr.Value))
		}
	}
	return traits
}

func (r Reader) innerOf(n *dom.Node) (parts Digests) {
	for _, inner := range firstUnder(n) {
		part := digestOf(inner.Tag)
		if telling := cmp.Or(inner.Attr("d"), Address(inner)); r.Kind == Element && telling != "" {
			part = LeafOf(telling)
		} else if len(inner.Classes) > 0 {
			part ^= Stem(inner.Classes[len(inner.Classes)-1])
		}
		parts = parts.add(part)
	}
	return parts
}
