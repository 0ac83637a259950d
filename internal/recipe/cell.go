package recipe

import (
	"net/url"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// The rules for reading a cell. The exported scripts are given the same lists.
var (
	// LinkAttributes hold addresses, which come out absolute.
	LinkAttributes = strings.Fields(`href src action poster cite data-src data-lazy-src data-original data-href data-url`)
	// BreakingTags separate words even where the markup has no space.
	BreakingTags = strings.Fields(`address article aside blockquote br dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6
		header hr li ol option p pre section table td th tr ul`)
	// SilentTags hold code or what a person typed.
	SilentTags = strings.Fields(`script style noscript template textarea`)
)

// IsLink reports whether the field reads an address.
func (f Field) IsLink() bool { return slices.Contains(LinkAttributes, f.Attribute) }

// Cell returns the field's value in its element, which is nil if the row has none. Links are
// resolved against base, which may be nil.
func (f Field) Cell(n *dom.Node, base *url.URL) string {
	switch {
	case n == nil:
		return ""
	case f.Attribute == "":
		return Text(n)
	}
	value := n.Attr(f.Attribute)
	if strings.HasSuffix(value, dom.Withheld) {
		return ""
	}
	if value = tidy(value); value == "" || !f.IsLink() || base == nil {
		return value
	}
	return resolve(base, value)
}

func resolve(base *url.URL, link string) string {
	// A browser takes a lone percent sign as it stands.
	for _, spelling := range []string{link, strings.ReplaceAll(link, "%", "%25")} {
		if absolute, err := base.Parse(spelling); err == nil {
			return strings.ReplaceAll(absolute.String(), " ", "%20")
		}
	}
	return link
}

// Text returns an element's words as a cell holds them.
func Text(n *dom.Node) string { return tidy(string(appendText(nil, n))) }

func tidy(text string) string { return dom.Normalize(strings.ReplaceAll(text, dom.Withheld, "")) }

func appendText(out []byte, n *dom.Node) []byte {
	if slices.Contains(SilentTags, n.Tag) {
		return out
	}
	var gap string
	if slices.Contains(BreakingTags, n.Tag) {
		gap = " "
	}
	out = append(out, gap...)
	if n.Shadow != nil {
		out = append(appendText(out, n.Shadow), ' ')
	}
	for i, child := range n.Children {
		out = appendText(append(out, n.TextBefore(i)...), child)
	}
	return append(append(out, n.TextBefore(len(n.Children))...), gap...)
}
