package parse

import (
	"slices"
	"strings"
)

// expr is a node of XPath 1.0's grammar.
type expr struct {
	// op is an operator, a function's name, or one of the four below.
	op       string
	value    string
	args     []expr
	steps    []location
	from, to int
}

const (
	opString = "'"
	opNumber = "0"
	// opPath has the value "/" if it is absolute, or as its argument the expression that it goes on from.
	opPath = "/"
	// opFilter has an expression and then its predicates as arguments.
	opFilter = "["
)

// location is one step of a path. A "//" before it makes it deep.
type location struct {
	axis, test string
	deep       bool
	preds      []expr
	from, to   int
}

var (
	operatorsByPrecedence = [][]string{{"or"}, {"and"}, {"!=", "="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "div", "mod"}, {"|"}}

	axes = strings.Fields(`ancestor ancestor-or-self attribute child descendant descendant-or-self following
		following-sibling namespace parent preceding preceding-sibling self`)
	nodeTests = strings.Fields(`node text comment processing-instruction`)
	functions = strings.Fields(`last position count id local-name namespace-uri name string concat starts-with contains
		substring-before substring-after substring string-length normalize-space translate boolean not true false lang
		number sum floor ceiling round`)
)

func (p *parser) expression() expr {
	defer p.nest()()
	return p.binary(0)
}

// binary gathers a run of one operator into one node, so that a long union stays shallow.
func (p *parser) binary(level int) expr {
	if level == len(operatorsByPrecedence) {
		return p.operand()
	}
	left := p.binary(level + 1)
	for {
		at := slices.IndexFunc(operatorsByPrecedence[level], p.token)
		if at < 0 {
			return left
		}
		if op := operatorsByPrecedence[level][at]; left.op != op {
			left = expr{op: op, args: []expr{left}, from: left.from}
		}
		left.args = append(left.args, p.binary(level+1))
		left.to = p.at
	}
}

func (p *parser) operand() expr {
	p.space()
	start, negated := p.at, false
	for p.token("-") {
		negated = true
	}
	e, primary := p.primary()
	if primary {
		if preds := p.predicates(); preds != nil {
			e = expr{op: opFilter, args: append([]expr{e}, preds...)}
		}
		if p.sees("/") {
			e = expr{op: opPath, args: []expr{e}, steps: p.locations()}
		}
	} else {
		e.op = opPath
		if p.sees("/") {
			e.value = "/"
		}
		e.steps = p.locations()
	}
	if negated {
		e = expr{op: "negative"}
	}
	e.from, e.to = start, p.at
	return e
}

func (p *parser) primary() (expr, bool) {
	start := p.at
	switch rest := strings.TrimPrefix(p.rest(), "."); {
	case isQuote(p.peek()):
		return expr{op: opString, value: p.quoted(nil)}, true
	case rest != "" && isDigit(rest[0]):
		return expr{op: opNumber, value: p.eatWhile(func(c byte) bool { return isDigit(c) || c == '.' })}, true
	case p.eat("("):
		e := p.expression()
		p.expect(")")
		return e, true
	}
	call := expr{op: p.xmlName()}
	if call.op == "" || slices.Contains(nodeTests, call.op) || !p.token("(") {
		p.at = start
		return expr{}, false
	}
	if !slices.Contains(functions, call.op) {
		p.failAt(start, call.op+"() is not in XPath 1.0, the version that browsers run")
	}
	if !p.token(")") {
		for more := true; more; more = p.token(",") {
			call.args = append(call.args, p.expression())
		}
		p.expect(")")
	}
	return call, true
}

func (p *parser) xmlName() string {
	if !isNameStart(p.peek()) {
		return ""
	}
	return p.eatWhile(func(c byte) bool { return isNameByte(c) || c == '.' })
}

func (p *parser) predicates() []expr {
	var preds []expr
	for p.token("[") {
		preds = append(preds, p.expression())
		p.expect("]")
	}
	return preds
}

func (p *parser) locations() []location {
	var steps []location
	for {
		deep := p.token("//")
		slash := !deep && p.eat("/")
		p.space()
		isRoot := slash && steps == nil && !isNameStart(p.peek()) && !p.sees("*") && !p.sees("@") && !p.sees(".")
		if isRoot || steps != nil && !deep && !slash {
			return steps
		}
		step := location{axis: "child", deep: deep, from: p.at}
		p.location(&step)
		step.to = p.at
		steps = append(steps, step)
	}
}

func (p *parser) location(step *location) {
	switch {
	case p.eat(".."):
		step.axis, step.test = "parent", "node()"
		return
	case p.eat("."):
		step.axis, step.test = "self", "node()"
		return
	case p.eat("@"):
		step.axis = "attribute"
	default:
		if name := p.xmlName(); !p.token("::") {
			p.at = step.from
		} else if step.axis = name; !slices.Contains(axes, name) {
			p.failAt(step.from, name+" is not an axis; use one of "+strings.Join(axes, ", "))
		}
	}
	step.test = p.nodeTest()
	step.preds = p.predicates()
}

func (p *parser) nodeTest() string {
	if p.token("*") {
		return "*"
	}
	start := p.at
	name := p.xmlName()
	switch {
	case name == "":
		p.want("a name, a value or a path")
	case p.sees(":"):
		p.failAt(start, `a browser knows no namespace prefixes; write *[name()="prefix:name"]`)
	case slices.Contains(nodeTests, name) && p.token("("):
		p.skipArguments()
		p.expect(")")
		return name + "()"
	}
	return name
}
