// Package dialect prints selectors as CSS, XPath and Playwright. All escaping lives here.
package dialect

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Print returns the selector in a dialect, and false if that dialect cannot say it. CSS is printed
// for use under a document, a shadow root or an element alike; see RelativeXPath for XPath.
func Print(dialect selector.Dialect, s selector.Selector) (string, bool) {
	var p printer
	switch dialect {
	case selector.CSS:
		p.css(s)
	case selector.XPath:
		p.xpath(s, false)
	case selector.Playwright:
		p.playwright(s)
	default:
		p.refuse()
	}
	return p.result()
}

// RelativeXPath returns the XPath that finds the selector's matches from a context element.
func RelativeXPath(s selector.Selector) (string, bool) {
	var p printer
	p.xpath(s, true)
	return p.result()
}

const (
	cssEngine = "css="
	chainLink = " >> "
)

// Inside returns the selector that enters the shadow root of host, a CSS selector or chain, and
// goes on with inner.
func Inside(host string, dialect selector.Dialect, inner string) string {
	if !strings.HasPrefix(host, cssEngine) {
		host = cssEngine + host
	}
	if dialect == selector.CSS {
		inner = cssEngine + inner
	}
	return host + chainLink + inner
}

// Piercing marks plain CSS as Playwright's, which enters shadow roots where a browser's does not.
func Piercing(css string) string { return cssEngine + css }

// SplitChain returns the steps of a CSS chain, or a plain selector as its only step.
func SplitChain(chain string) []string {
	if rest, ok := strings.CutPrefix(chain, cssEngine); ok {
		return strings.Split(rest, chainLink+cssEngine)
	}
	return []string{chain}
}

type printer struct {
	out     []byte
	refused bool
	// extended allows the pseudo-classes that Playwright adds to CSS.
	extended bool
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *printer) refuse() { p.refused = true }

func (p *printer) result() (string, bool) {
	if p.refused || len(p.out) == 0 {
		return "", false
	}
	return string(p.out), true
}

// isPlainName reports whether name needs no escape as a CSS identifier or an XML name.
func isPlainName(name string) bool {
	for i := range len(name) {
		switch c := name[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', c == '_':
		case i > 0 && (c == '-' || '0' <= c && c <= '9'):
		default:
			return false
		}
	}
	return name != ""
}
