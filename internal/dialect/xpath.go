package dialect

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

func (p *printer) xpath(s selector.Selector, relative bool) {
	if s.Nth != 0 {
		p.write("(")
	}
	if tests := alternativeTests(s); tests != nil {
		last := s.Steps[0]
		last.Preds = nil
		p.xpathPath([]selector.Step{last}, relative)
		for i, test := range tests {
			p.write([]string{"[", " or "}[min(i, 1)])
			p.xpathTest(last, test)
		}
		p.write("]")
	} else {
		p.xpathUnion(s.Paths(), relative)
	}
	if s.Nth != 0 {
		p.write(")")
		p.xpathIndex(s.Nth)
	}
	// Playwright looks for ">>" outside quotes, and takes a backslash for an escape of one.
	if bytes.Contains(p.out, []byte(">>")) && bytes.ContainsRune(p.out, '\\') {
		p.refuse()
	}
}

func (p *printer) xpathUnion(paths [][]selector.Step, relative bool) {
	for i, path := range paths {
		if i > 0 {
			p.write(" | ")
		}
		if len(path) == 0 {
			p.refuse()
		}
		p.xpathPath(path, relative)
	}
}

// alternativeTests returns the predicates of a union whose paths are one like step with one
// test each, which XPath says more briefly with "or".
func alternativeTests(s selector.Selector) []selector.Pred {
	if len(s.Or) == 0 {
		return nil
	}
	var tests []selector.Pred
	for _, path := range s.Paths() {
		if len(path) != 1 || len(path[0].Preds) != 1 || path[0].Tag != s.Steps[0].Tag || path[0].Axis != selector.Descendant {
			return nil
		}
		tests = append(tests, path[0].Preds[0])
	}
	return tests
}

func (p *printer) xpathPath(steps []selector.Step, relative bool) {
	for i, step := range steps {
		first := i == 0
		switch {
		case first && !relative && len(step.Preds) > 0 && step.Preds[0].Kind == selector.Root:
			step.Axis, step.Preds = selector.Child, step.Preds[1:]
			p.write("/")
		case first && relative && step.Axis == selector.Descendant:
			p.write("./")
		case !first || !relative:
			p.write("/")
		}
		p.xpathStep(step)
	}
}

func (p *printer) xpathStep(step selector.Step) {
	switch step.Axis {
	case selector.Descendant:
		p.write("/")
		p.xpathAmongChildren(step)
	case selector.Child:
		p.xpathAmongChildren(step)
	case selector.Next:
		p.write("following-sibling::*[1]")
		p.xpathFilters(step)
	case selector.Following, selector.NextAlike, selector.NextInPage:
		if step.Axis == selector.NextInPage {
			p.write("following::")
		} else {
			p.write("following-sibling::")
		}
		p.xpathName(step)
		p.xpathPreds(step, step.Preds)
		if step.Axis != selector.Following {
			p.write("[1]")
		}
	}
}

// xpathAmongChildren writes a position as a plain index, which must be the first filter.
func (p *printer) xpathAmongChildren(step selector.Step) {
	for i, pred := range step.Preds {
		if pred.Kind != selector.NthChild && (pred.Kind != selector.NthOfType || step.Tag == "") {
			continue
		}
		step.Preds = append(step.Preds[:i:i], step.Preds[i+1:]...)
		if pred.Kind == selector.NthChild {
			p.write("*")
			p.xpathIndex(pred.N)
			p.xpathFilters(step)
		} else {
			p.xpathName(step)
			p.xpathIndex(pred.N)
			p.xpathPreds(step, step.Preds)
		}
		return
	}
	p.xpathName(step)
	p.xpathPreds(step, step.Preds)
}

func (p *printer) xpathFilters(step selector.Step) {
	if step.Tag != "" {
		p.write("[self::")
		p.xpathName(step)
		p.write("]")
	}
	p.xpathPreds(step, step.Preds)
}

func (p *printer) xpathName(step selector.Step) {
	switch {
	case step.Tag == "":
		p.write("*")
	case !step.Foreign && isPlainName(step.Tag):
		p.write(step.Tag)
	default:
		p.write("*[local-name()=", xpathString(step.Tag), "]")
	}
}

func (p *printer) xpathIndex(n int) {
	switch {
	case n == -1:
		p.write("[last()]")
	case n < 0:
		p.write("[last()", strconv.Itoa(n+1), "]")
	default:
		p.write("[", strconv.Itoa(n), "]")
	}
}

func (p *printer) xpathPreds(step selector.Step, preds []selector.Pred) {
	for _, pred := range preds {
		p.write("[")
		p.xpathTest(step, pred)
		p.write("]")
	}
}

func (p *printer) xpathTest(step selector.Step, pred selector.Pred) {
	switch pred.Kind {
	case selector.Class:
		p.write(`contains(concat(" ",normalize-space(@class)," "),`, xpathString(" "+pred.Value+" "), ")")
	case selector.Attr:
		subject := "@" + pred.Name
		if !isPlainName(pred.Name) {
			subject = "@*[name()=" + xpathString(pred.Name) + "]"
		}
		p.xpathCompare(subject, pred)
	case selector.Text:
		if pred.Op == selector.Contains && !strings.Contains(pred.Value, " ") {
			p.xpathCompare(".", pred) // white space cannot matter to a single word
		} else {
			p.xpathCompare("normalize-space()", pred)
		}
	case selector.NthOfType:
		p.refused = p.refused || step.Tag == ""
		p.xpathCount(step, pred.N)
	case selector.NthChild:
		p.xpathCount(selector.Step{}, pred.N)
	case selector.Number:
		p.write("number()>0")
	case selector.Root:
		p.write("not(parent::*)")
	case selector.Has:
		p.xpathPath(pred.Sub, true)
	case selector.Not:
		p.write("not(")
		if inner := pred.Sub[0]; inner.Tag == "" && len(inner.Preds) == 1 {
			p.xpathTest(step, inner.Preds[0])
		} else {
			p.write("self::")
			p.xpathName(inner)
			p.xpathPreds(inner, inner.Preds)
		}
		p.write(")")
	default:
		p.refuse()
	}
}

func (p *printer) xpathCount(among selector.Step, n int) {
	axis, others := "preceding", n-1
	if n < 0 {
		axis, others = "following", -n-1
	}
	p.write("count(", axis, "-sibling::")
	p.xpathName(among)
	p.write(")=", strconv.Itoa(others))
}

func (p *printer) xpathCompare(subject string, pred selector.Pred) {
	value := xpathString(pred.Value)
	switch pred.Op {
	case selector.Exists:
		p.write(subject)
	case selector.Equals:
		p.write(subject, "=", value)
	case selector.Prefix:
		p.write("starts-with(", subject, ",", value, ")")
	case selector.Contains:
		p.write("contains(", subject, ",", value, ")")
	case selector.Suffix:
		// Engines disagree on the length of a character outside the basic plane.
		p.refused = p.refused || strings.ContainsFunc(pred.Value, func(r rune) bool { return r > 0xFFFF })
		back := strconv.Itoa(utf8.RuneCountInString(pred.Value) - 1)
		p.write("substring(", subject, ",string-length(", subject, ")-", back, ")=", value)
	}
}

// xpathString quotes text. XPath 1.0 has no escapes, so text with both quotes is concatenated.
func xpathString(text string) string {
	switch {
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	default:
		return `concat("` + strings.ReplaceAll(text, `"`, `",'"',"`) + `")`
	}
}
