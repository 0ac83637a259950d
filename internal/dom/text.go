package dom

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// TextBefore returns the text between child i and the child before it. With i equal to the
// number of children it returns the text after the last one.
func (n *Node) TextBefore(i int) string {
	if i < len(n.texts) {
		return n.texts[i]
	}
	return ""
}

// OwnText returns the text that stands directly in n, normalised.
func (n *Node) OwnText() string { return Normalize(strings.Join(n.texts, " ")) }

// Text returns the words in n as a person and Playwright read them: without scripts and styles,
// with shadow trees and the captions of input buttons, and normalised.
func (n *Node) Text() string { return n.TextUpTo(math.MaxInt) }

// TextUpTo is Text, but may stop once it has limit bytes that are not spaces.
func (n *Node) TextUpTo(limit int) string {
	if len(n.Children) == 0 && n.Shadow == nil && !n.isCode() && n.Tag != "input" {
		return Normalize(n.TextBefore(0))
	}
	w := textWriter{room: limit}
	w.words(n)
	return Normalize(w.String())
}

// XPathText returns XPath's normalize-space() of n, and may stop as TextUpTo does.
func (n *Node) XPathText(limit int) string {
	if len(n.Children) == 0 {
		return collapse(n.TextBefore(0), false)
	}
	w := textWriter{room: limit}
	w.stringValue(n)
	return collapse(w.String(), false)
}

type textWriter struct {
	strings.Builder
	room int
}

func (w *textWriter) add(text string) {
	w.WriteString(text)
	for i := range len(text) {
		if text[i] > ' ' {
			w.room--
		}
	}
}

func (w *textWriter) words(n *Node) {
	switch {
	case n.isCode() || n.Tag == "head":
	case n.IsInputButton():
		w.add(n.Attr("value"))
	default:
		w.content(n, (*textWriter).words)
		if n.Shadow != nil {
			w.words(n.Shadow)
		}
	}
}

func (w *textWriter) stringValue(n *Node) { w.content(n, (*textWriter).stringValue) }

func (w *textWriter) content(n *Node, write func(*textWriter, *Node)) {
	for i, child := range n.Children {
		if w.add(n.TextBefore(i)); w.room <= 0 {
			return
		}
		write(w, child)
	}
	if w.room > 0 {
		w.add(n.TextBefore(len(n.Children)))
	}
}

// Normalize drops zero-width spaces and soft hyphens, trims, and collapses white space.
func Normalize(text string) string { return collapse(text, true) }

// collapse knows markup's four spaces, and if it is thorough, all others and the invisible characters.
func collapse(text string, thorough bool) string {
	if isTidy(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	gap := false
	for _, r := range text {
		switch plain := ' ' < r && r < utf8.RuneSelf; {
		case !plain && thorough && isInvisible(r):
		case !plain && (r < utf8.RuneSelf && isMarkupSpace(byte(r)) || thorough && isSpace(r)):
			gap = len(out) > 0
		default:
			if gap {
				out, gap = append(out, ' '), false
			}
			out = utf8.AppendRune(out, r)
		}
	}
	return frozen(out)
}

// frozen returns bytes that nobody will write again as a string, without a copy.
func frozen(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// isTidy reports whether text is printable ASCII with single spaces between words.
func isTidy(text string) bool {
	afterSpace := true
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && afterSpace {
			return false
		}
		afterSpace = c == ' '
	}
	return !afterSpace || text == ""
}

// AppendSquashed appends text in lower case and without any space. Two texts that are equal
// under any of our normalisations are equal when squashed.
func AppendSquashed(out []byte, text string) []byte {
	for i := 0; i < len(text); {
		c := text[i]
		if c < utf8.RuneSelf {
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			if c > ' ' {
				out = append(out, c)
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isSpace(r) && !isInvisible(r) {
			out = utf8.AppendRune(out, unicode.ToLower(r))
		}
		i += size
	}
	return out
}

// Squash returns AppendSquashed's form of text.
func Squash(text string) string { return frozen(AppendSquashed(make([]byte, 0, len(text)), text)) }

func isMarkupSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// isSpace is JavaScript's \s.
func isSpace(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) }

func isInvisible(r rune) bool { return r == '\u200B' || r == '\u00AD' }
