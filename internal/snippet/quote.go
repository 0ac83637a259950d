package snippet

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Language is a programming language that code is written in.
type Language string

// The languages. JavaScript stands for TypeScript too.
const (
	JavaScript Language = "javascript"
	Python     Language = "python"
	Java       Language = "java"
	CSharp     Language = "csharp"
	Go         Language = "go"
)

var shortEscapes = map[rune]string{'\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// Quote returns a string literal for text, on one line and with nothing invisible in it.
func (l Language) Quote(text string) string {
	if l == Go {
		return goString(text)
	}
	quote := l.quoteFor(text)
	out := []byte{quote}
	for _, r := range text {
		switch {
		case shortEscapes[r] != "":
			out = append(out, shortEscapes[r]...)
		case r == rune(quote):
			out = append(out, '\\', quote)
		case strconv.IsPrint(r):
			out = utf8.AppendRune(out, r)
		case l == Python && r > 0xFFFF:
			out = fmt.Appendf(out, `\U%08x`, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return string(append(out, quote))
}

// quoteFor returns the language's usual quote, or its other one if that saves escapes.
func (l Language) quoteFor(text string) byte {
	single, double := strings.Count(text, "'"), strings.Count(text, `"`)
	if l == JavaScript && single <= double || l == Python && single < double {
		return '\''
	}
	return '"'
}

func goString(text string) string {
	isPlain := !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
	if isPlain && strconv.CanBackquote(text) && strings.ContainsAny(text, `"\`) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
