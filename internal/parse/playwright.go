package parse

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Engines that Playwright has and the index does not run.
var otherEngines = strings.Fields(`xpath visible css:light text:light id:light internal:and internal:or internal:chain
	internal:control internal:describe aria-ref`)

func (p *parser) playwright() {
	p.extended, p.Parts = true, split(p.text)
	for i := range p.Parts {
		part := &p.Parts[i]
		p.at, p.end = part.end-len(part.Body), part.end
		known := len(p.Unmodelled)
		p.part(part, i > 0 && p.Parts[i-1].Engine == CSS && p.Parts[i-1].named())
		if p.expectEnd(); len(p.Unmodelled) > known || known == maxUnmodelled {
			part.Pred = nil
		}
	}
}

// part reads one part. After a shadow host it starts a stage, as the host's candidate had it.
func (p *parser) part(part *Part, afterHost bool) {
	var pred selector.Pred
	var keep func(*dom.Node) bool
	switch part.Engine {
	case CSS:
		p.search(Stage{Selector: p.css()}, afterHost)
		return
	case Nth:
		p.nth()
		return
	case Has, "internal:has-not", HasText, "internal:has-not-text":
		p.filter(part)
		return
	case "text":
		p.search(p.legacyText(), afterHost)
		return
	case Role, "role":
		pred = p.role(part.Engine == Role)
	case Text:
		pred = p.wording(selector.Wording)
	case Label:
		pred = p.wording(selector.Label)
	case Attr, TestID:
		pred, keep = p.namedAttribute()
	case "id", "data-testid", "data-test-id", "data-test":
		pred, p.at = selector.WithAttr(part.Engine, selector.Equals, part.Body), p.end
	default:
		if !slices.Contains(otherEngines, part.Engine) {
			p.failAt(part.start, part.Engine+"= is not a selector engine; use css=, xpath=, text= or role=")
		}
		p.at = part.start
		p.leaveOutRest()
		return
	}
	if keep == nil {
		part.Pred = &pred
	}
	p.search(Stage{Selector: selector.Of(selector.Any(pred)), Keep: keep}, afterHost)
}

func (p *parser) leaveOutRest() {
	p.leaveOut(p.at, p.end)
	p.at = p.end
}

// open returns the last stage's selector, if more can be added to its path.
func (p *parser) open() *selector.Selector {
	if len(p.Stages) == 0 {
		return nil
	}
	if last := &p.Stages[len(p.Stages)-1]; last.Keep == nil && last.Selector.Nth == 0 && last.Selector.Or == nil && last.Selector.Steps != nil {
		return &last.Selector
	}
	return nil
}

func (p *parser) search(stage Stage, apart bool) {
	if open := p.open(); open != nil && !apart && stage.Keep == nil && stage.Selector.Or == nil {
		open.Steps = append(open.Steps, stage.Selector.Steps...)
	} else {
		p.Stages = append(p.Stages, stage)
	}
}

func (p *parser) nth() {
	n, err := strconv.Atoi(p.rest())
	switch {
	case err != nil:
		p.want("a position, counted from 0")
	case n < -1 || len(p.Stages) == 0 || p.Stages[len(p.Stages)-1].Selector.Nth != 0:
		p.leaveOutRest()
	case n >= 0:
		n++
		fallthrough
	default:
		p.Stages[len(p.Stages)-1].Selector.Nth, p.at = n, p.end
	}
}

func (p *parser) filter(part *Part) {
	var pred selector.Pred
	if strings.HasSuffix(part.Engine, "text") {
		pred = p.wording(selector.HasText)
		part.Pred = new(pred)
	} else {
		source := p.jsonString()
		pred, part.Pred = p.having(part, source), &selector.Pred{Kind: selector.Has, Value: source}
	}
	if strings.Contains(part.Engine, "-not") {
		pred, part.Pred = selector.Unless(selector.Any(pred)), nil
	}
	if open := p.open(); open != nil {
		last := &open.Steps[len(open.Steps)-1]
		last.Preds = append(last.Preds, pred)
	} else {
		p.leaveOut(part.start, part.end)
	}
}

func (p *parser) having(part *Part, source string) selector.Pred {
	defer p.nest()()
	inner := parser{text: source, depth: p.depth, err: p.err}
	inner.playwright()
	if inner.err != nil {
		p.failAt(part.start, "in the inner selector, "+inner.err.Message)
	}
	if path := inner.open(); path != nil && len(inner.Stages) == 1 && inner.Unmodelled == nil {
		return selector.Having(path.Steps...)
	}
	p.leaveOut(part.start, part.end)
	return selector.Having(selector.Any())
}

func (p *parser) jsonString() string {
	start := p.at
	if p.peek() != '"' {
		p.want("a string in double quotes")
		return ""
	}
	p.quoted(p.next)
	var text string
	if json.Unmarshal([]byte(p.text[start:p.at]), &text) != nil {
		p.failAt(start, "this string has an escape or a line break that JSON does not allow")
	}
	return text
}

// wording reads "text"s, "text"i or bare text.
func (p *parser) wording(kind selector.Kind) selector.Pred {
	pred := selector.Pred{Kind: kind, Op: selector.Contains}
	switch rest := p.rest(); {
	case p.sees(`"`):
		pred.Value = dom.Normalize(p.jsonString())
		if !p.eat("i") {
			p.eat("s")
			pred.Op = selector.Equals
		}
	case p.sees("'") || p.sees("/") && strings.Count(rest, "/") > 1:
		p.leaveOutRest()
		return pred
	default:
		pred.Value, p.at = dom.Normalize(rest), p.end
	}
	if pred.Value == "" {
		p.leaveOut(0, p.end)
	}
	return pred
}

// legacyText reads text=. In quotes it wants one whole text node, of the scope itself too.
func (p *parser) legacyText() Stage {
	if !isQuote(p.peek()) {
		return Stage{Selector: selector.Of(selector.Any(p.wording(selector.Wording)))}
	}
	text := dom.Normalize(p.quoted(p.next))
	holders := selector.Of(selector.Any(selector.Pred{Kind: selector.HasText, Op: selector.Contains, Value: text}))
	holders.Or = [][]selector.Step{nil}
	return Stage{Selector: holders, Keep: func(n *dom.Node) bool {
		found := n.IsInputButton() && dom.Normalize(n.Attr("value")) == text
		for i := 0; i <= len(n.Children) && !found; i++ {
			found = dom.Normalize(n.TextBefore(i)) == text
		}
		return found
	}}
}

// option is a bracket such as [name="Save"i].
type option struct {
	name, operator, value string
	anyCase, plain        bool
}

func (p *parser) option() option {
	p.expect("[")
	p.space()
	o := option{name: p.identifier("an attribute name")}
	p.space()
	o.operator = p.attrOperator()
	switch p.space(); {
	case isQuote(p.peek()):
		o.value, o.plain = p.quoted(p.next), true
		if o.anyCase = p.token("i"); !o.anyCase {
			p.eat("s")
		}
	case p.sees("/"):
		p.quoted(p.next)
		p.eatWhile(isNameByte)
	default:
		o.value = p.eatWhile(isNameByte)
		o.plain = o.value != ""
	}
	p.expect("]")
	return o
}

// role reads a role and its options. Only getByRole's own engine takes "i" to mean a part of the name.
func (p *parser) role(internal bool) selector.Pred {
	pred := selector.Pred{Kind: selector.Role, Op: selector.Exists, Name: strings.ToLower(p.identifier("a role"))}
	for p.space(); p.sees("["); p.space() {
		start := p.at
		switch o := p.option(); {
		case o.name != "name" || !o.plain || o.value == "":
			p.leaveOut(start, p.at)
		case o.operator == "=" && !o.anyCase:
			pred.Op, pred.Value = selector.Equals, dom.Normalize(o.value)
		case o.anyCase && (o.operator == "*=" || o.operator == "=" && internal):
			pred.Op, pred.Value = selector.Contains, dom.Normalize(o.value)
		default:
			p.leaveOut(start, p.at)
		}
	}
	return pred
}

func (p *parser) namedAttribute() (selector.Pred, func(*dom.Node) bool) {
	start := p.at
	o := p.option()
	if !o.plain || o.operator != "=" {
		p.leaveOut(start, p.at)
	}
	if !o.anyCase {
		return selector.WithAttr(o.name, selector.Equals, o.value), nil
	}
	part := strings.ToLower(o.value)
	return selector.WithAttr(o.name, selector.Exists, ""), func(n *dom.Node) bool {
		return strings.Contains(strings.ToLower(n.Attr(o.name)), part)
	}
}
