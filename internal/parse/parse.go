// Package parse reads CSS, XPath and Playwright selectors into the tree of package selector. It
// reads all that package dialect prints. Valid syntax that the tree cannot say is no error: the
// result names it, and keeps the rest so that it can still be judged.
package parse

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Limits on a selector, far above what any tool writes.
const (
	MaxLength  = 200_000
	MaxNesting = 64
)

// Parsed is a selector's meaning.
type Parsed struct {
	// Stages each search under the matches of the one before. In CSS all but the last name a shadow host.
	Stages []Stage
	// Parts are the pieces of a Playwright selector between its ">>".
	Parts []Part
	// Relative marks an XPath that starts from its context, or CSS that starts from :scope.
	Relative bool
	// Unmodelled lists what the stages leave out. They are exact only if it is empty.
	Unmodelled []Span
}

// Stage is one search. One without steps stays where it is, as ":scope" does.
type Stage struct {
	Selector selector.Selector
	// Keep, if set, is a further test of Playwright's that the tree has no predicate for.
	Keep func(*dom.Node) bool
}

// Span is a piece of the text, which starts after At characters.
type Span struct {
	At   int
	Text string
}

// Selector reads text in a dialect. Its error is a *SyntaxError.
func Selector(kind selector.Dialect, text string) (Parsed, error) {
	p := &parser{text: text, end: len(text)}
	switch {
	case len(text) > MaxLength:
		p.fail("the selector is too long; write a shorter one")
	case kind == selector.XPath:
		p.Stages = []Stage{{Selector: p.xpath()}}
	case kind == selector.Playwright:
		p.playwright()
	default:
		p.cssChain()
	}
	if p.err != nil {
		return Parsed{}, p.err
	}
	return p.Parsed, nil
}

// WantElements refuses the text that was parsed if it ends in an attribute or in words, as a scraper's may.
func (p Parsed) WantElements(text string) error {
	for _, span := range p.Unmodelled {
		for _, start := range []string{"@", "text()", "::text", "::attr("} {
			if strings.HasPrefix(span.Text, start) && strings.HasSuffix(text, span.Text) {
				return &SyntaxError{At: span.At, Message: span.Text + " selects a value, not an element; leave it out"}
			}
		}
	}
	return nil
}

// Recognize returns the dialect that a person wrote a selector in, and the text as a candidate
// of that dialect has it.
func Recognize(text string) (selector.Dialect, string) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	parts := split(text)
	if len(parts) == 1 && parts[0].Engine == XPath {
		return selector.XPath, parts[0].Body
	}
	steps := make([]string, len(parts))
	for i, part := range parts {
		// A chain names the engine of each step, and plain CSS names none.
		if part.Engine != CSS || part.named() != (len(parts) > 1) || usesPlaywrightCSS(part.Body) {
			return selector.Playwright, text
		}
		steps[i] = part.Body
	}
	if len(steps) == 1 {
		return selector.CSS, steps[0]
	}
	return selector.CSS, "css=" + strings.Join(steps, " >> css=")
}

// EnterFrame is the part by which Playwright goes from a frame element into its document.
const EnterFrame = "internal:control=enter-frame"

// Frames splits a selector where Playwright's frame locators enter a frame.
func Frames(text string) (frames []string, rest string) {
	start := 0
	for _, part := range split(text) {
		if part.Source == EnterFrame {
			frames = append(frames, strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text[start:part.start]), ">>")))
			start = len(text) - len(strings.TrimPrefix(strings.TrimSpace(text[part.end:]), ">>"))
		}
	}
	return frames, text[start:]
}

// anyOf says "or" by De Morgan's law, which the tree has no other way to say.
func anyOf(steps []selector.Step) selector.Pred {
	var none selector.Step
	for _, step := range steps {
		none.Preds = append(none.Preds, selector.Unless(step))
	}
	return selector.Unless(none)
}

func union(paths [][]selector.Step) selector.Selector {
	s := selector.Of(paths[0]...)
	s.Or = append(s.Or, paths[1:]...)
	return s
}

// foldName lowers a name as HTML does, except the camel case of SVG.
func foldName(name string) string {
	if name != "" && 'A' <= name[0] && name[0] <= 'Z' {
		return strings.ToLower(name)
	}
	return name
}

// FromScope reports whether the stage needs an element to start from. In a document, ":scope" is
// the root element.
func (s Stage) FromScope() bool {
	return len(s.Selector.Steps) == 0 || s.Selector.Steps[0].Axis != selector.Descendant
}
