package parse

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Engines of Playwright, as a Part names them.
const (
	CSS     = "css"
	XPath   = "xpath"
	Nth     = "nth"
	Role    = "internal:role"
	Text    = "internal:text"
	Label   = "internal:label"
	Attr    = "internal:attr"
	TestID  = "internal:testid"
	Has     = "internal:has"
	HasText = "internal:has-text"
)

// Part is one piece of a Playwright selector.
type Part struct {
	// Source is the piece as it was written: Body, perhaps after Engine and "=".
	Source, Engine, Body string
	// Pred is what the part tests, if one predicate says it exactly. For Has, its Value is the inner selector.
	Pred *selector.Pred

	start, end int
}

func (part Part) named() bool { return part.Source != part.Body }

// split cuts text at each ">>" outside quotes, by Playwright's rules.
func split(text string) []Part {
	var parts []Part
	var quote byte
	start := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (isQuote(c) || c == '`') && !insideBareText(text[start:i]):
			quote = c
		case strings.HasPrefix(text[i:], ">>"):
			parts = append(parts, newPart(text, start, i))
			i++
			start = i + 1
		}
	}
	return append(parts, newPart(text, start, len(text)))
}

func insideBareText(before string) bool {
	words, found := strings.CutPrefix(strings.TrimLeft(before, " "), "text=")
	return found && words != ""
}

func newPart(text string, start, end int) Part {
	source := strings.TrimSpace(text[start:end])
	start += strings.Index(text[start:end], source)
	part := Part{Source: source, Engine: CSS, Body: source, start: start, end: start + len(source)}
	name, body, found := strings.Cut(source, "=")
	name = strings.TrimSpace(name)
	switch {
	case found && name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || r != ':' && !isNameByte(byte(r)) }):
		part.Engine, part.Body = name, strings.TrimSpace(body)
	case source != "" && isQuote(source[0]):
		part.Engine = "text"
	case looksLikeXPath(source):
		part.Engine = XPath
	}
	return part
}

// looksLikeXPath knows the beginnings that no CSS has.
func looksLikeXPath(text string) bool {
	for _, start := range []string{"/", "./", "..", "(", "id(", "descendant::", "descendant-or-self::", "html/"} {
		if strings.HasPrefix(text, start) {
			return !strings.HasPrefix(text, "/*") || !strings.Contains(text, "*/ ")
		}
	}
	return false
}
