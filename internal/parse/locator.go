package parse

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/plainjson"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// AttributeMethods names Playwright's method for each attribute that holds words.
var AttributeMethods = map[string]string{"placeholder": "getByPlaceholder", "alt": "getByAltText", "title": "getByTitle"}

// Locator returns the selector for Playwright's calls in JavaScript, such as getByRole('link'),
// which is how people are shown one. It returns any other text as it is.
func Locator(text string) string {
	p := parser{text: text, end: min(len(text), MaxLength)}
	p.eat("await ")
	found := p.calls()
	p.token(";")
	if p.expectEnd(); p.err != nil {
		return text
	}
	return found
}

func (p *parser) calls() string {
	defer p.nest()()
	p.token("page.")
	var parts []string
	for more := true; more; more = p.token(".") {
		method := p.eatWhile(isNameByte)
		p.expect("(")
		argument, options := p.argument(), map[string]string{}
		if p.token(","); p.token("{") {
			for p.err == nil && !p.token("}") {
				name := p.identifier("an option")
				p.expect(":")
				if name == "has" {
					options[name] = p.calls()
				} else {
					options[name] = p.argument()
				}
				p.token(",")
			}
		}
		p.expect(")")
		part := partFor(method, argument, options)
		if part == "" || len(options) > 0 {
			p.fail("no selector stands for this call")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " >> ")
}

// argument reads a string, a number or a boolean.
func (p *parser) argument() string {
	if p.space(); !isQuote(p.peek()) {
		return p.eatWhile(func(c byte) bool { return isDigit(c) || strings.IndexByte("-truefals", c) >= 0 })
	}
	return p.quoted(func() string {
		r, _, rest, err := strconv.UnquoteChar(`\`+p.rest()[:min(len(p.rest()), len("u0000"))], p.peek())
		if err != nil {
			p.fail("unknown escape")
			return ""
		}
		p.at += min(len(p.rest()), len("u0000")) - len(rest)
		return string(r)
	})
}

// partFor returns "" for a call that it does not know, and deletes the options that it has used.
func partFor(method, argument string, options map[string]string) string {
	take := func(name string) string {
		defer delete(options, name)
		return options[name]
	}
	op, flag := selector.Contains, "i"
	if take("exact") == "true" {
		op, flag = selector.Equals, "s"
	}
	part := func(pred selector.Pred) string {
		text, _ := dialect.Print(selector.Playwright, selector.Of(selector.Any(pred)))
		return text
	}
	for name, own := range AttributeMethods {
		if method == own {
			return strings.TrimSuffix(part(selector.WithAttr(name, selector.Equals, argument)), "s]") + flag + "]"
		}
	}
	switch method {
	case "locator":
		return argument
	case "frameLocator":
		return argument + " >> " + EnterFrame
	case "contentFrame":
		return EnterFrame
	case "first", "last", "nth":
		return "nth=" + map[string]string{"first": "0", "last": "-1", "nth": argument}[method]
	case "getByRole":
		if options["name"] == "" {
			op = selector.Exists
		}
		return part(selector.Pred{Kind: selector.Role, Name: argument, Op: op, Value: take("name")})
	case "getByText":
		return part(selector.Pred{Kind: selector.Wording, Op: op, Value: argument})
	case "getByLabel":
		return part(selector.Pred{Kind: selector.Label, Op: op, Value: argument})
	case "getByTestId":
		return part(selector.WithAttr("data-testid", selector.Equals, argument))
	case "filter":
		if options["has"] != "" {
			return Has + "=" + plainjson.Encode(take("has"))
		}
		return HasText + "=" + plainjson.Encode(take("hasText")) + "i"
	default:
		return ""
	}
}
