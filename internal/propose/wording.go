package propose

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Lengths of text, in bytes.
const (
	minWords     = 4
	maxText      = 64
	maxExcerpt   = 36
	briefExcerpt = 18
	maxCaption   = 40
)

// Roles that people find elements by, whose names we are sure to compute as Playwright does.
var locatableRoles = map[string]bool{
	"button": true, "link": true, "heading": true, "textbox": true, "searchbox": true, "checkbox": true, "radio": true,
	"combobox": true, "listbox": true, "switch": true, "slider": true, "spinbutton": true, "tab": true, "tabpanel": true,
	"menuitem": true, "menuitemcheckbox": true, "menuitemradio": true, "option": true, "treeitem": true, "img": true,
	"dialog": true, "alertdialog": true, "alert": true, "navigation": true, "region": true, "form": true, "group": true,
}

// wording returns what the target's text, role and name say of it.
func (s *search) wording() []*clue {
	n := s.target
	c := clues{search: s, node: n}
	if role := aria.Role(n); locatableRoles[role] && !aria.Hidden(n) {
		if len(n.Doc.WithTag(n.Tag)) <= fewOfAKind {
			c.any(plain, selector.Pred{Kind: selector.Role, Name: role, Op: selector.Exists})
		}
		if name := aria.Name(n); s.mayQuote(name) {
			c.playwrightText(selector.Pred{Kind: selector.Role, Name: role}, name)
		}
	}
	if n.Tag == "input" || n.Tag == "select" || n.Tag == "textarea" {
		if labels := aria.LabelTexts(n); len(labels) > 0 && s.mayQuote(labels[0]) {
			c.playwrightText(selector.Pred{Kind: selector.Label}, labels[0])
		}
	}
	if n.End-n.Order > maxQuotedElements || n.Squashed() == "" {
		return c.all
	}
	if text := n.TextUpTo(4 * maxText); s.settings.AllowsValue(text) {
		if len(n.Children) == 0 || n.OwnText() != "" {
			c.playwrightText(selector.Pred{Kind: selector.Wording}, text)
		}
		lead := leadOf(n)
		text = lead.TextUpTo(4 * maxText)
		for _, part := range append(excerpts(text), ending(text)...) {
			hasText := selector.Pred{Kind: selector.HasText, Op: selector.Contains, Value: part}
			c.tagged(worded+trusted, hasText)
			if kind := s.kindOf(n); len(kind.Preds) > 0 {
				c.add(kind.With(hasText), plain)
			}
		}
		c.xpathText(lead)
	}
	return c.all
}

// leadOf returns the first element in n, or n, that has words of its own. Quoting from it keeps
// an excerpt from running across two parts of a card.
func leadOf(n *dom.Node) *dom.Node {
	for n.OwnText() == "" {
		at := slices.IndexFunc(n.Children, func(child *dom.Node) bool { return len(child.Squashed()) >= minWords })
		if at < 0 {
			break
		}
		n = n.Children[at]
	}
	return n
}

const (
	fewOfAKind        = 20
	maxQuotedElements = 30
)

// mayQuote reports whether a name of the target is free of what the settings bar, also where it
// comes from an attribute.
func (s *search) mayQuote(name string) bool {
	for _, attr := range s.target.Attrs {
		if !s.settings.AllowsAttribute(attr.Name) && dom.Normalize(attr.Value) == name {
			return false
		}
	}
	return name != "" && s.settings.AllowsValue(name)
}

func (c *clues) playwrightText(pred selector.Pred, text string) {
	if len(text) <= maxText {
		pred.Op, pred.Value = selector.Equals, text
		c.any(textDoubt(text), pred)
	}
	for _, part := range c.excerpts(text) {
		pred.Op, pred.Value = selector.Contains, part
		c.any(worded+trusted, pred)
	}
}

func (c *clues) xpathText(lead *dom.Node) {
	if whole := c.node.XPathText(2 * maxText); whole != "" && len(whole) <= maxText && c.node.End-c.node.Order <= maxCaptionElements {
		c.tagged(textDoubt(whole), withText(selector.Equals, whole))
	}
	for _, part := range c.excerpts(lead.XPathText(4 * maxText)) {
		c.tagged(worded+trusted, withText(selector.Contains, part))
	}
}

func withText(op selector.Op, text string) selector.Pred {
	return selector.Pred{Kind: selector.Text, Op: op, Value: text}
}

func textDoubt(text string) float32 {
	if volatile.Text(text) {
		return dubious
	}
	return worded
}

// excerpts leaves out the parts of a text that the page repeats often: they tell nothing apart
// that the whole does not, and each costs a pass over all the repeats.
func (c *clues) excerpts(text string) []string {
	if !volatile.Text(text) && len(text) <= maxExcerpt && len(c.m.All(selector.Of(selector.Any(selector.Pred{Kind: selector.Wording, Value: text})))) > fewOfAKind {
		return nil
	}
	return excerpts(text)
}

// excerpts returns runs of the text's words that have no figure: a long one, and a brief one that
// fewer edits can touch.
func excerpts(text string) []string {
	words, _ := volatile.Words(text)
	var parts []string
	for _, size := range [...]int{maxExcerpt, briefExcerpt} {
		if part := clip(words, size); len(part) >= minWords && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}

// ending returns a later run of a longer text's words, for texts that start alike.
func ending(text string) []string {
	words, _ := volatile.Words(text)
	if head := clip(words, maxExcerpt); len(words)-len(head) >= briefExcerpt/2 && words[len(head)] == ' ' {
		return []string{clip(words[len(head)+1:], maxExcerpt)}
	}
	return nil
}

// clip shortens text to about size bytes, at the end of a word if the script has spaces.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	end := strings.LastIndexByte(text[:size+1], ' ')
	if end < size/2 {
		if end = strings.IndexByte(text[size:], ' ') + size; end < size || end > maxExcerpt {
			end = min(len(text), maxExcerpt)
		}
	}
	return strings.TrimRight(strings.ToValidUTF8(text[:end], ""), " ,.:;&|-(")
}

// captionOf returns n's text if it is short enough to be the label of something else.
func (s *search) captionOf(n *dom.Node) string {
	if size := len(n.Squashed()); size < 2 || size > maxCaption || n.End-n.Order > maxCaptionElements {
		return ""
	}
	if text := n.XPathText(math.MaxInt); s.settings.Allows(withText(selector.Equals, text)) {
		return text
	}
	return ""
}

const maxCaptionElements = 8

// LeadingCaption returns the words that introduce a value inside n, as "Serves" does in "Serves 4"
// and "Author" in "Author: Ann", or "".
func LeadingCaption(n *dom.Node) string {
	if n.End-n.Order > maxQuotedElements {
		return ""
	}
	text := n.XPathText(2 * maxCaption)
	caption, _, found := strings.Cut(text, ":")
	if at := strings.IndexAny(caption, "0123456789$€£"); at >= 0 {
		if volatile.IsDate(text) {
			return ""
		}
		caption, found = caption[:at], true
	}
	caption = strings.TrimSpace(caption)
	if !found || len(caption) < minWords-1 || len(caption) > maxCaption || strings.Count(caption, " ") > 2 {
		return ""
	}
	return caption
}
