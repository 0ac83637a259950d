package parse

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

var (
	combinators   = map[byte]selector.Axis{'>': selector.Child, '+': selector.Next, '~': selector.Following}
	attrOperators = map[string]selector.Op{"=": selector.Equals, "^=": selector.Prefix, "$=": selector.Suffix, "*=": selector.Contains}
)

func (p *parser) cssChain() {
	for _, step := range dialect.SplitChain(p.text) {
		if step != p.text {
			p.token(">>")
			p.token("css=")
		}
		p.end = min(p.at+len(step), len(p.text))
		p.Stages = append(p.Stages, Stage{Selector: p.css()})
		p.end = len(p.text)
	}
}

func (p *parser) css() selector.Selector {
	p.topDepth = p.depth + 1
	paths := p.cssList(p.extended)
	p.expectEnd()
	return union(paths)
}

// cssList reads paths between commas. Relative ones may start with a combinator.
func (p *parser) cssList(relative bool) [][]selector.Step {
	defer p.nest()()
	paths := [][]selector.Step{p.cssPath(relative)}
	for p.token(",") {
		paths = append(paths, p.cssPath(relative))
	}
	return paths
}

func (p *parser) cssPath(relative bool) []selector.Step {
	var steps []selector.Step
	p.cssSpace()
	started := p.depth == p.topDepth && p.eatScope()
	for {
		spaced := p.cssSpace()
		axis, combined := combinators[p.peek()]
		switch {
		case combined && (started || relative):
			p.at++
			p.cssSpace()
		case started && (!spaced || p.rest() == "" || p.sees(",") || p.sees(")")):
			return steps
		}
		steps, started = append(steps, p.cssCompound().Via(axis)), true
	}
}

// eatScope reads a ":scope" that stands alone.
func (p *parser) eatScope() bool {
	rest, found := strings.CutPrefix(p.rest(), ":scope")
	if !found || rest != "" && !isSpace(rest[0]) && !strings.ContainsAny(rest[:1], ">+~,") {
		return false
	}
	p.Relative = true
	return p.eat(":scope")
}

func (p *parser) cssSpace() bool {
	spaced := p.space()
	for p.eat("/*") {
		_, after, _ := strings.Cut(p.rest(), "*/")
		p.at = p.end - len(after)
		spaced = p.space() || spaced
	}
	return spaced
}

func (p *parser) cssCompound() selector.Step {
	var step selector.Step
	start := p.at
	if p.eat("*|") || p.eat("|") {
		p.leaveOut(start, p.at)
	}
	if !p.eat("*") && p.seesIdentifier() {
		step.Tag = foldName(p.identifier("a tag"))
	}
	for {
		switch from := p.at; {
		case p.eat("."):
			step.Preds = append(step.Preds, selector.WithClass(p.identifier("a class name")))
		case p.eat("#"):
			step.Preds = append(step.Preds, selector.WithAttr("id", selector.Equals, p.identifier("an id")))
		case p.eat("["):
			step.Preds = append(step.Preds, p.cssAttribute(from))
		case p.eat(":"):
			step.Preds = append(step.Preds, p.pseudo(from)...)
		case p.eat("&"):
			p.leaveOut(from, p.at)
		case p.sees("/*"):
			if p.cssSpace() {
				p.at = from
				return step
			}
		default:
			if p.at == start {
				p.want("a tag, class, id or attribute")
			}
			return step
		}
	}
}

func (p *parser) cssAttribute(start int) selector.Pred {
	p.cssSpace()
	exact := !p.eat("*|") && !p.eat("|")
	pred := selector.WithAttr(foldName(p.identifier("an attribute name")), selector.Exists, "")
	p.cssSpace()
	operator := p.attrOperator()
	op, known := attrOperators[operator]
	if operator != "" {
		p.cssSpace()
		pred.Op, pred.Value = op, p.cssValue()
		p.cssSpace()
		exact = !p.eat("i") && !p.eat("I") && !p.eat("s") && !p.eat("S") && exact
	}
	p.expect("]")
	switch {
	case operator == "~=" && pred.Name == "class":
		pred = selector.WithClass(pred.Value)
	case operator == "|=":
		pred = anyOf([]selector.Step{selector.Any(pred), selector.Any(selector.WithAttr(pred.Name, selector.Prefix, pred.Value+"-"))})
	case operator == "~=", known && op != selector.Equals && pred.Value == "":
		pred.Op, exact = selector.Contains, false
	}
	if !exact {
		p.leaveOut(start, p.at)
	}
	return pred
}

func (p *parser) attrOperator() string {
	for _, operator := range []string{"=", "^=", "$=", "*=", "~=", "|="} {
		if p.eat(operator) {
			return operator
		}
	}
	return ""
}

func (p *parser) cssValue() string {
	if isQuote(p.peek()) {
		return p.quoted(p.cssEscape)
	}
	return p.identifier("a value in quotes")
}

func (p *parser) seesIdentifier() bool {
	rest, dashed := strings.CutPrefix(p.rest(), "-")
	return rest != "" && (isNameStart(rest[0]) || rest[0] == '\\' || dashed && rest[0] == '-')
}

func (p *parser) identifier(what string) string {
	if !p.seesIdentifier() {
		if isDigit(p.peek()) {
			what += " (a name cannot start with a digit, but a quoted attribute value can)"
		}
		p.want(what)
	}
	name := []byte(p.eatWhile(isNameByte))
	for p.eat(`\`) {
		name = append(append(name, p.cssEscape()...), p.eatWhile(isNameByte)...)
	}
	return string(name)
}

func (p *parser) cssEscape() string {
	limit := p.at + 6
	digits := p.eatWhile(func(c byte) bool { return p.at < limit && (isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f') })
	if digits == "" {
		return strings.TrimPrefix(p.next(), "\n")
	}
	if isSpace(p.peek()) {
		p.at++
	}
	code, _ := strconv.ParseInt(digits, 16, 32)
	if code == 0 {
		return "\uFFFD"
	}
	return string(rune(code))
}
