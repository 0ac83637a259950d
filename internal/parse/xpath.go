package parse

import (
	"slices"
	"strconv"
	"strings"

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
	branches := e.alternatives()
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

// alternatives returns //tag[a or b] as the paths //tag[a] and //tag[b], and anything else as it is.
func (e expr) alternatives() []expr {
	if !e.is(opPath, 0) || len(e.steps) == 0 {
		return []expr{e}
	}
	last := e.steps[len(e.steps)-1]
	at := len(last.preds) - 1
	if at < 0 || last.preds[at].op != "or" || !last.deep || len(e.steps) > 2 || len(e.steps) == 2 && e.steps[0].axis != "self" {
		return []expr{e}
	}
	var paths []expr
	for _, test := range last.preds[at].args {
		path, step := e, last
		step.preds = append(slices.Clone(last.preds[:at]), expr{op: "and", args: []expr{test}})
		path.steps = append(slices.Clone(e.steps[:len(e.steps)-1]), step)
		paths = append(paths, path)
	}
	return paths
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
