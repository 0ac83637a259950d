package parse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

func (p *parser) xpath() selector.Selector {
	e := p.expression()
	if p.expectEnd(); p.err != nil {
		return selector.Selector{}
	}
	nth := 0
	if e.op == opFilter && len(e.args) == 2 && e.args[1].index() != 0 {
		nth, e = e.args[1].index(), e.args[0]
	}
	branches := []expr{e}
	if e.op == "|" {
		branches = e.args
	}
	var paths [][]selector.Step
	for _, branch := range branches {
		p.Relative = p.Relative || branch.value != "/"
		paths = append(paths, p.path(branch))
	}
	s := union(paths)
	s.Nth = nth
	return s
}

// index returns the position that a predicate asks for, negative from the end, or 0.
func (e expr) index() int {
	switch {
	case e.op == opNumber:
		n, _ := strconv.Atoi(e.value)
		return n
	case e.op == "last":
		return -1
	case e.is("-", 2) && e.args[0].op == "last" && e.args[1].index() > 0:
		return -1 - e.args[1].index()
	case e.is("=", 2) && e.args[0].op == "position":
		return e.args[1].index()
	default:
		return 0
	}
}

func (e expr) is(op string, args int) bool { return e.op == op && len(e.args) == args }

// along returns the only step of a relative path, if it is on this axis.
func (e expr) along(axis string) (location, bool) {
	if !e.is(opPath, 0) || e.value != "" || len(e.steps) != 1 || e.steps[0].axis != axis {
		return location{}, false
	}
	return e.steps[0], true
}

// literal returns the value of a string, or of strings concatenated.
func (e expr) literal() (string, bool) {
	if e.op != "concat" {
		return e.value, e.op == opString
	}
	var all strings.Builder
	for _, arg := range e.args {
		if arg.op != opString {
			return "", false
		}
		all.WriteString(arg.value)
	}
	return all.String(), true
}

// naming returns the name in a first predicate such as [local-name()="svg"].
func naming(step location, function string) (string, bool) {
	if step.test != "*" || len(step.preds) == 0 || !step.preds[0].is("=", 2) || !step.preds[0].args[0].is(function, 0) {
		return "", false
	}
	return step.preds[0].args[1].literal()
}

func (p *parser) path(e expr) []selector.Step {
	if !e.is(opPath, 0) || len(e.steps) == 0 {
		p.leaveOut(e.from, e.to)
	}
	var steps []selector.Step
	if (e.op == opPath || e.op == opFilter) && len(e.args) > 0 {
		steps = p.path(e.args[0])
	}
	for i, at := range e.steps {
		if at.axis == "self" && at.test == "node()" && at.preds == nil && !at.deep {
			continue
		}
		step := p.step(at)
		if i == 0 && e.value == "/" && step.Axis == selector.Child {
			step.Axis, step.Preds = selector.Descendant, append([]selector.Pred{{Kind: selector.Root}}, step.Preds...)
		}
		steps = append(steps, step)
	}
	return steps
}

func (p *parser) step(at location) selector.Step {
	step, preds := p.named(at)
	isFirst := func(i int) bool { return len(preds) > 0 && preds[i].index() == 1 }
	switch last := len(preds) - 1; {
	case at.axis == "child":
		if !at.deep {
			step.Axis = selector.Child
		}
		if len(preds) > 0 && preds[0].index() != 0 {
			step.Preds, preds = positionAmong(step, preds[0].index()), preds[1:]
		}
	case at.axis == "descendant":
	case at.deep:
		p.leaveOut(at.from, at.to)
	case at.axis == "following-sibling" && step.Tag == "" && isFirst(0):
		step.Axis, preds = selector.Next, preds[1:]
	case at.axis == "following-sibling" && isFirst(last):
		step.Axis, preds = selector.NextAlike, preds[:last]
	case at.axis == "following-sibling":
		step.Axis = selector.Following
	case at.axis == "following" && isFirst(last):
		step.Axis, preds = selector.NextInPage, preds[:last]
	default:
		p.leaveOut(at.from, at.to)
	}
	return p.filtered(step, preds)
}

// named returns a step with the location's tag, and the predicates that are not part of its name.
func (p *parser) named(at location) (selector.Step, []expr) {
	if tag, ok := naming(at, "local-name"); ok && tag != "" {
		return selector.Step{Tag: tag, Foreign: true}, at.preds[1:]
	}
	if strings.HasSuffix(at.test, "()") {
		p.leaveOut(at.from, at.to)
	} else if at.test != "*" {
		return selector.Step{Tag: foldName(at.test)}, at.preds
	}
	return selector.Step{}, at.preds
}

func positionAmong(step selector.Step, n int) []selector.Pred {
	if step.Tag == "" {
		return position("child", n)
	}
	return position("of-type", n)
}

func (p *parser) filtered(step selector.Step, preds []expr) selector.Step {
	for _, e := range preds {
		if self, ok := e.along("self"); ok && step.Tag == "" {
			own, rest := p.named(self)
			step.Tag, step.Foreign = own.Tag, own.Foreign
			step = p.filtered(step, rest)
		} else {
			step.Preds = append(step.Preds, p.test(step.Tag, e)...)
		}
	}
	return step
}

// test returns the predicates for an expression about an element with this tag.
func (p *parser) test(tag string, e expr) []selector.Pred {
	switch {
	case e.op == "and" || e.op == "or":
		var all []selector.Pred
		var options []selector.Step
		for _, arg := range e.args {
			preds := p.test(tag, arg)
			all, options = append(all, preds...), append(options, selector.Any(preds...))
		}
		if e.op == "or" {
			return either(options)
		}
		return all
	case e.is("not", 1):
		return []selector.Pred{p.negation(tag, e.args[0])}
	case e.is("=", 2) && e.args[0].is("count", 1) && e.args[1].op == opNumber:
		if preds := p.counted(tag, e.args[0].args[0], e.args[1].value); preds != nil {
			return preds
		}
	case e.is(opPath, 0) && e.value == "":
		if name, ok := attributeName(e); ok {
			return []selector.Pred{selector.WithAttr(name, selector.Exists, "")}
		}
		if _, ok := e.along("self"); ok {
			return either([]selector.Step{p.filtered(selector.Step{}, []expr{e})})
		}
		if path := p.path(e); path != nil {
			return []selector.Pred{selector.Having(path...)}
		}
	case len(e.args) == 2:
		if preds := p.comparison(e); preds != nil {
			return preds
		}
	}
	p.leaveOut(e.from, e.to)
	if n := e.index(); n != 0 {
		return position("child", n)
	}
	return nil
}

func (p *parser) negation(tag string, e expr) selector.Pred {
	if parent, ok := e.along("parent"); ok && parent.test == "*" && parent.preds == nil {
		return selector.Pred{Kind: selector.Root}
	}
	if _, ok := e.along("self"); ok {
		return selector.Unless(p.filtered(selector.Step{}, []expr{e}))
	}
	return selector.Unless(selector.Any(p.test(tag, e)...))
}

// counted reads count(preceding-sibling::tag)=others as a position.
func (p *parser) counted(tag string, siblings expr, others string) []selector.Pred {
	n, err := strconv.Atoi(others)
	n++
	at, ok := siblings.along("preceding-sibling")
	if !ok {
		at, ok = siblings.along("following-sibling")
		n = -n
	}
	if !ok || err != nil {
		return nil
	}
	if among, rest := p.named(at); len(rest) == 0 && (among.Tag == "" || among.Tag == tag) {
		return positionAmong(among, n)
	}
	return nil
}

func attributeName(e expr) (string, bool) {
	at, ok := e.along("attribute")
	if name, named := naming(at, "name"); named {
		return name, len(at.preds) == 1
	}
	return foldName(at.test), ok && at.preds == nil && at.test != "*" && at.test != "node()"
}

var xpathComparisons = map[string]selector.Op{"=": selector.Equals, "starts-with": selector.Prefix, "contains": selector.Contains}

func (p *parser) comparison(e expr) []selector.Pred {
	subject := e.args[0]
	value, isLiteral := e.args[1].literal()
	op, known := xpathComparisons[e.op]
	if !isLiteral || !known || value == "" && op != selector.Equals {
		return nil
	}
	source := strings.NewReplacer(" ", "", "'", `"`).Replace(p.text[subject.from:subject.to])
	if class := strings.TrimSpace(value); source == `concat("",normalize-space(@class),"")` && op == selector.Contains && value == " "+class+" " {
		return []selector.Pred{selector.WithClass(class)}
	}
	if op == selector.Equals && subject.is("substring", 2) && p.takesEnd(subject, value) {
		subject, op = subject.args[0], selector.Suffix
	}
	if name, ok := attributeName(subject); ok {
		return []selector.Pred{selector.WithAttr(name, op, value)}
	}
	switch p.text[subject.from:subject.to] {
	case ".", "text()", "string()", "string(.)", "normalize-space(text())":
		p.leaveOut(e.from, e.to)
	default:
		if !subject.is("normalize-space", 0) && source != "normalize-space(.)" {
			return nil
		}
	}
	return []selector.Pred{{Kind: selector.Text, Op: op, Value: value}}
}

// takesEnd recognises substring(x, string-length(x)-n), which is how XPath 1.0 says "ends with".
func (p *parser) takesEnd(substring expr, suffix string) bool {
	whole, start := substring.args[0], substring.args[1]
	if !start.is("-", 2) || !start.args[0].is("string-length", 1) {
		return false
	}
	measured := start.args[0].args[0]
	return p.text[whole.from:whole.to] == p.text[measured.from:measured.to] &&
		start.args[1].op == opNumber && start.args[1].value == strconv.Itoa(utf8.RuneCountInString(suffix)-1)
}
