package parse

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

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
	case e.is(">", 2) && e.args[0].is("number", 0) && e.args[1].op == opNumber && e.args[1].value == "0":
		return []selector.Pred{{Kind: selector.Number}}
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
	switch oneWord := op == selector.Contains && !strings.ContainsAny(value, " \t\r\n"); {
	case subject.is("normalize-space", 0), source == "normalize-space(.)", source == "." && oneWord:
	case slices.Contains([]string{".", "text()", "string()", "string(.)", "normalize-space(text())"}, source):
		p.leaveOut(e.from, e.to)
	default:
		return nil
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
