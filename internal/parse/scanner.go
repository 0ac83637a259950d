package parse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// SyntaxError is a mistake that stands after At characters of the text.
type SyntaxError struct {
	At      int    `json:"at"`
	Message string `json:"message"`
}

func (e *SyntaxError) Error() string {
	return "at character " + strconv.Itoa(e.At+1) + ": " + e.Message
}

// Unwrap gives the error its name.
func (e *SyntaxError) Unwrap() error { return fault.New(fault.InvalidSelector, "%s", e.Message) }

const tooDeep = "brackets nest more than "

// maxUnmodelled bounds the cost of counting characters for each span.
const maxUnmodelled = 16

// parser reads text[at:end]. After the first error it sees only the end, so every loop stops.
type parser struct {
	Parsed
	text    string
	at, end int
	// depth counts open brackets, and topDepth those around a CSS selector's own paths.
	depth, topDepth int
	err             *SyntaxError
	// extended allows Playwright's additions to CSS, and sawExtension records one.
	extended, sawExtension bool
}

func (p *parser) rest() string {
	if p.err != nil {
		return ""
	}
	return p.text[p.at:p.end]
}

func (p *parser) peek() byte {
	if rest := p.rest(); rest != "" {
		return rest[0]
	}
	return 0
}

func (p *parser) sees(token string) bool { return strings.HasPrefix(p.rest(), token) }

func (p *parser) eat(token string) bool {
	found := p.sees(token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) eatWhile(wanted func(byte) bool) string {
	start := p.at
	for p.rest() != "" && wanted(p.peek()) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) space() bool { return p.eatWhile(isSpace) != "" }

// token is eat for a token that may have white space around it.
func (p *parser) token(token string) bool {
	p.space()
	return p.eat(token)
}

func (p *parser) expect(token string) {
	if !p.token(token) {
		p.want(strconv.Quote(token))
	}
}

func (p *parser) expectEnd() {
	if p.space(); p.rest() != "" {
		p.want("the end of the selector")
	}
}

func (p *parser) want(what string) {
	found := "the end"
	if r, size := utf8.DecodeRuneInString(p.rest()); size > 0 {
		found = strconv.Quote(string(r))
	}
	p.fail("expected " + what + ", found " + found)
}

func (p *parser) fail(message string) { p.failAt(p.at, message) }

func (p *parser) failAt(at int, message string) {
	if p.err == nil {
		p.err = &SyntaxError{At: utf8.RuneCountInString(p.text[:at]), Message: message}
	}
}

// leaveOut records that text[from:to] has no place in the tree.
func (p *parser) leaveOut(from, to int) {
	if len(p.Unmodelled) < maxUnmodelled {
		p.Unmodelled = append(p.Unmodelled, Span{utf8.RuneCountInString(p.text[:from]), strings.TrimSpace(p.text[from:to])})
	}
}

// nest counts one level of brackets until the function that it returns is called.
func (p *parser) nest() func() {
	if p.depth++; p.depth > MaxNesting {
		p.fail(tooDeep + strconv.Itoa(MaxNesting) + " deep; write a simpler selector")
	}
	return func() { p.depth-- }
}

// quoted reads a string from its opening quote. Where a backslash escapes, escape reads what follows it.
func (p *parser) quoted(escape func() string) string {
	start, quote := p.at, p.text[p.at:p.at+1]
	p.at++
	var out strings.Builder
	for !p.eat(quote) {
		switch {
		case p.rest() == "":
			p.failAt(start, "this quote is never closed")
			return ""
		case escape != nil && p.eat(`\`):
			out.WriteString(escape())
		default:
			out.WriteString(p.next())
		}
	}
	return out.String()
}

func (p *parser) next() string {
	_, size := utf8.DecodeRuneInString(p.rest())
	p.at += size
	return p.text[p.at-size : p.at]
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' && c != '\v' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isNameStart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf
}
func isNameByte(c byte) bool { return isNameStart(c) || isDigit(c) || c == '-' }
