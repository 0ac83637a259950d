package rank

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Intent says what a selector should still find later.
type Intent string

// The intents.
const (
	// Auto judges from the element.
	Auto Intent = "auto"
	// Element is this very element after the site changes.
	Element Intent = "element"
	// Field is this slot on pages with other content.
	Field Intent = "field"
)

// Validate refuses an intent that does not exist.
func (i Intent) Validate() error {
	if i != Auto && i != Element && i != Field {
		return fault.New(fault.InvalidPayload, `intent is %q; use "auto", "element" or "field"`, i)
	}
	return nil
}

// For returns Element or Field: the intent itself, or what Auto makes of the target.
func (i Intent) For(target *dom.Node) Intent {
	if trained().fieldShare(target, i) > 0.5 {
		return Field
	}
	return Element
}

// Signs that an element is wanted as a field, with the weight believed before any data.
var signs = []struct {
	name  string
	prior float64
	shows func(n *dom.Node, role string) bool
}{
	{"bias", 0, func(*dom.Node, string) bool { return true }},
	{"control", -5, func(_ *dom.Node, role string) bool {
		return role == "button" || role == "tab" || role == "combobox" || role == "radio" || role == "switch" ||
			strings.HasSuffix(role, "box") || strings.HasPrefix(role, "menuitem")
	}},
	{"link", -2, func(_ *dom.Node, role string) bool { return role == "link" }},
	{"image", -1, func(_ *dom.Node, role string) bool { return role == "img" }},
	{"main heading", 1, func(n *dom.Node, _ string) bool { return n.Tag == "h1" }},
	{"other heading", -0.5, func(n *dom.Node, role string) bool { return role == "heading" && n.Tag != "h1" }},
	{"span or cell", 1, func(n *dom.Node, _ string) bool {
		return n.Tag == "span" || n.Tag == "td" || n.Tag == "dd" || n.Tag == "time"
	}},
	{"short with figures", 2, func(n *dom.Node, _ string) bool { return len(n.Squashed()) < 30 && volatile.Text(n.Squashed()) }},
	{"long text", -0.5, func(n *dom.Node, _ string) bool { return len(n.Squashed()) > 80 }},
	{"no class", -0.5, func(n *dom.Node, _ string) bool { return len(n.Classes) == 0 }},
	{"named as data", 2, func(n *dom.Node, _ string) bool { return namesData(n) || n.Parent.IsElement() && namesData(n.Parent) }},
	{"in the page's title", 1, func(n *dom.Node, _ string) bool {
		titles, text := n.Doc.WithTag("title"), n.Squashed()
		return len(titles) > 0 && len(text) > 5 && strings.Contains(titles[0].Squashed(), text)
	}},
	{"in navigation", -2, func(n *dom.Node, _ string) bool { return isInside(n, "nav") || isInside(n, "footer") }},
	{"in an article", 1, func(n *dom.Node, _ string) bool { return isInside(n, "article") }},
}

var dataWords = strings.Fields("author byline price amount date time title headline summary value count rating category")

func namesData(n *dom.Node) bool {
	names := strings.ToLower(n.Attr("class") + n.Attr("rel"))
	for _, word := range dataWords {
		if strings.Contains(names, word) {
			return true
		}
	}
	return n.Has("itemprop")
}

func isInside(n *dom.Node, tag string) bool {
	for ; n != nil && n.Tag != tag; n = n.Parent {
		continue
	}
	return n != nil
}

// Signs returns the features from which Auto judges an element.
func Signs(n *dom.Node) linear.Features {
	var features linear.Features
	role := aria.Role(n)
	for i, sign := range signs {
		if sign.shows(n, role) {
			features = append(features, linear.Feature{Index: uint16(i), Value: 1})
		}
	}
	return features
}
