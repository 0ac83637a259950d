package dialect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/plainjson"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Attributes that Playwright has a getBy method for, with the engine behind it.
var attributeEngines = map[string]string{
	"data-testid": "internal:testid=", "placeholder": "internal:attr=", "alt": "internal:attr=", "title": "internal:attr=",
}

var attributeEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (p *printer) playwright(s selector.Selector) {
	p.extended = true
	if len(s.Or) > 0 {
		p.css(s)
		return
	}
	p.playwrightPath(s.Steps)
	if s.Nth != 0 {
		fromZero := s.Nth
		if fromZero > 0 {
			fromZero--
		}
		p.write(chainLink, "nth=", strconv.Itoa(fromZero))
	}
}

// playwrightPath prints runs of plain steps as one CSS part, and the rest as parts of their own.
func (p *printer) playwrightPath(steps []selector.Step) {
	inCSS := false
	for i, step := range steps {
		own, filters := splitFilters(step)
		switch engine := ownEngine(own, len(steps) == 1); {
		case engine != "":
			p.link(i > 0)
			p.write(engine)
			inCSS = false
		case inCSS:
			p.write(" ")
			p.cssPath([]selector.Step{own})
		default:
			p.link(i > 0)
			p.css(selector.Of(own))
			inCSS = true
		}
		for _, filter := range filters {
			p.playwrightFilter(filter)
			inCSS = false
		}
	}
}

func (p *printer) link(needed bool) {
	if needed {
		p.write(chainLink)
	}
}

// splitFilters takes out the predicates that Playwright applies to a part's matches.
func splitFilters(step selector.Step) (selector.Step, []selector.Pred) {
	isFilter := func(pred selector.Pred) bool {
		if pred.Kind == selector.Has {
			_, isCSS := Print(selector.CSS, selector.Of(selector.Any(pred)))
			return !isCSS
		}
		return pred.Kind == selector.HasText && pred.Op == selector.Equals
	}
	var filters []selector.Pred
	for _, pred := range step.Preds {
		if isFilter(pred) {
			filters = append(filters, pred)
		}
	}
	if filters != nil {
		step.Preds = slices.DeleteFunc(slices.Clone(step.Preds), isFilter)
	}
	return step, filters
}

func (p *printer) playwrightFilter(pred selector.Pred) {
	if pred.Kind == selector.HasText {
		p.write(chainLink, "internal:has-text=", plainjson.Encode(pred.Value), exactness(pred))
		return
	}
	inner, ok := Print(selector.Playwright, selector.Of(pred.Sub...))
	p.refused = p.refused || !ok
	p.write(chainLink, "internal:has=", plainjson.Encode(inner))
}

// ownEngine returns the part for a step that one of Playwright's getBy methods says, or "".
func ownEngine(step selector.Step, alone bool) string {
	if step.Axis != selector.Descendant || step.Tag != "" || len(step.Preds) != 1 {
		return ""
	}
	switch pred := step.Preds[0]; pred.Kind {
	case selector.Role:
		if pred.Op == selector.Exists {
			return "internal:role=" + pred.Name
		}
		return "internal:role=" + pred.Name + bracketed("name", pred)
	case selector.Wording:
		return "internal:text=" + plainjson.Encode(pred.Value) + exactness(pred)
	case selector.Label:
		return "internal:label=" + plainjson.Encode(pred.Value) + exactness(pred)
	case selector.Attr:
		if engine := attributeEngines[pred.Name]; engine != "" && pred.Op == selector.Equals && alone {
			return engine + bracketed(pred.Name, pred)
		}
		return ""
	default:
		return ""
	}
}

func bracketed(name string, pred selector.Pred) string {
	return "[" + name + `="` + attributeEscaper.Replace(pred.Value) + `"` + exactness(pred) + "]"
}

func exactness(pred selector.Pred) string {
	if pred.Op == selector.Equals {
		return "s"
	}
	return "i"
}
