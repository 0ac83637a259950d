package dialect

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

var cssCombinators = [...]string{selector.Child: "> ", selector.Next: "+ ", selector.Following: "~ "}

var cssOperators = [...]string{selector.Equals: "=", selector.Prefix: "^=", selector.Suffix: "$=", selector.Contains: "*="}

func (p *printer) css(s selector.Selector) {
	if s.Nth != 0 {
		p.refuse()
	}
	for i, path := range s.Paths() {
		if i > 0 {
			p.write(", ")
		}
		if len(path) > 0 && path[0].Axis != selector.Descendant {
			p.write(":scope ")
			// After a :scope, Playwright starts every :has(> a) from the scope and not from its own element.
			selector.Walk(path, func(pred *selector.Pred) {
				p.refused = p.refused || pred.Kind == selector.Has && pred.Sub[0].Axis != selector.Descendant
			})
		}
		p.cssPath(path)
	}
}

func (p *printer) cssPath(steps []selector.Step) {
	for i, step := range steps {
		if i > 0 {
			p.write(" ")
		}
		if int(step.Axis) >= len(cssCombinators) {
			p.refuse()
			return
		}
		p.write(cssCombinators[step.Axis])
		p.cssCompound(step)
	}
}

func (p *printer) cssCompound(step selector.Step) {
	if step.Tag == "" && len(step.Preds) == 0 {
		p.write("*")
	}
	p.cssIdentifier(step.Tag)
	for _, pred := range step.Preds {
		p.cssPred(pred)
	}
}

func (p *printer) cssPred(pred selector.Pred) {
	switch pred.Kind {
	case selector.Class:
		if isPlainName(pred.Value) {
			p.write(".", pred.Value)
		} else {
			p.cssAttr("class", "~=", pred.Value)
		}
	case selector.Attr:
		if pred.Name == "id" && pred.Op == selector.Equals && isPlainName(pred.Value) {
			p.write("#", pred.Value)
		} else {
			p.cssAttr(pred.Name, cssOperators[pred.Op], pred.Value)
		}
	case selector.NthOfType:
		p.cssPosition("of-type", pred.N)
	case selector.NthChild:
		p.cssPosition("child", pred.N)
	case selector.Root:
		p.write(":root")
	case selector.TopChild:
		// The one spelling that the browser and Playwright read alike.
		p.write(":nth-child(", strconv.Itoa(pred.N), " of :not(* > *))")
	case selector.UnderHost:
		// The browser matches the first alternative and Playwright the second.
		p.write(":is(:host > *, :scope > *)")
	case selector.Has:
		selector.Walk(pred.Sub, func(inner *selector.Pred) { p.refused = p.refused || inner.Kind == selector.Has })
		p.write(":has(")
		p.cssPath(pred.Sub)
		p.write(")")
	case selector.HasText:
		p.refused = p.refused || !p.extended || pred.Op != selector.Contains
		p.write(":has-text(")
		p.cssString(pred.Value)
		p.write(")")
	case selector.Not:
		p.write(":not(")
		p.cssCompound(pred.Sub[0])
		p.write(")")
	default:
		p.refuse()
	}
}

func (p *printer) cssPosition(among string, n int) {
	switch {
	case n == 1:
		p.write(":first-", among)
	case n == -1:
		p.write(":last-", among)
	case n < 0:
		p.write(":nth-last-", among, "(", strconv.Itoa(-n), ")")
	default:
		p.write(":nth-", among, "(", strconv.Itoa(n), ")")
	}
}

func (p *printer) cssAttr(name, operator, value string) {
	// In SVG these prefixes are namespaces, which a selector has no way to declare.
	if prefix, _, found := strings.Cut(name, ":"); found && (prefix == "xlink" || prefix == "xml" || prefix == "xmlns") {
		p.refuse()
	}
	p.write("[")
	p.cssIdentifier(name)
	if operator != "" {
		p.write(operator)
		p.cssString(value)
	}
	p.write("]")
}

func (p *printer) cssIdentifier(name string) {
	if name == "" || isPlainName(name) {
		p.write(name)
		return
	}
	for i, r := range name {
		if r == '_' || unicode.IsLetter(r) || i > 0 && (r == '-' || unicode.IsDigit(r)) {
			p.out = utf8.AppendRune(p.out, r)
		} else {
			p.cssEscape(r)
		}
	}
}

// cssString also escapes ">>", so that a chain splits plainly.
func (p *printer) cssString(value string) {
	p.write(`"`)
	var previous rune
	for _, r := range value {
		switch {
		case r == '"' || r == '\\':
			p.out = append(p.out, '\\', byte(r))
		case unicode.IsControl(r) || r == '>' && previous == '>':
			p.cssEscape(r)
		default:
			p.out = utf8.AppendRune(p.out, r)
		}
		previous = r
	}
	p.write(`"`)
}

func (p *printer) cssEscape(r rune) { p.write(`\`, strconv.FormatInt(int64(r), 16), " ") }
