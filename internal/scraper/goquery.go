package scraper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

func goquery(t Tool, r *recipe.Recipe) (code, error) {
	c, err := t.withoutBrowser(r, "page", inGoquery)
	if c.pager == "" {
		c.pager = `""`
	} else {
		c.pager = `cell(base, ` + c.pager + `, "href")`
	}
	for i, field := range r.Fields {
		c.fields[i] = fmt.Sprintf("\t\tcells[%s] = cell(base, %s, %s)", t.language.Quote(field.Name), cmp.Or(c.fields[i], "row"), t.language.Quote(field.Attribute))
	}
	return c, err
}

// inGoquery gives cascadia, goquery's matcher, only the CSS that it runs. Goquery's own methods
// and filter functions say the rest.
func inGoquery(from string, c selector.Candidate, parsed parse.Parsed) (string, bool) {
	s := parsed.Stages[0].Selector
	if len(parsed.Unmodelled) > 0 || c.Kind == selector.Playwright || c.Kind == selector.XPath && from == "row" && !parsed.Relative {
		return "", false
	}
	if !slices.ContainsFunc(s.Paths(), func(path []selector.Step) bool { return plainSteps(path) < max(len(path), 1) }) && s.Nth == 0 {
		css, _ := dialect.Print(selector.CSS, s)
		return from + ".Find(" + snippet.Go.Quote(css) + ")", true
	}
	w := goWriter{ok: true}
	text := w.path(from, s.Steps)
	for _, path := range s.Or {
		text += ".AddSelection(" + w.path(from, path) + ")"
	}
	switch {
	case len(s.Or) > 0: // in document order
		text = `page.Find("*").FilterSelection(` + text + ")"
	case s.Nth != 0:
		text += fmt.Sprintf(".Eq(%d)", min(s.Nth, max(s.Nth-1, 0)))
	}
	return text, w.ok
}

// plainSteps counts the steps at the start of a path that one call of Find can run.
func plainSteps(path []selector.Step) int {
	for i, step := range path {
		if i == 0 && step.Axis != selector.Descendant || step.Axis > selector.Following || step.HasCamelCase() || slices.ContainsFunc(step.Preds, beyondCascadia) {
			return i
		}
	}
	return len(path)
}

func beyondCascadia(pred selector.Pred) bool {
	switch pred.Kind {
	case selector.Class, selector.Attr, selector.NthChild, selector.NthOfType, selector.Root:
		return false
	case selector.Has, selector.Not:
		_, isCSS := dialect.Print(selector.CSS, selector.Of(selector.Any(pred)))
		return !isCSS || len(pred.Sub) > 1 || plainSteps(pred.Sub) == 0
	default:
		return true
	}
}

type goWriter struct{ ok bool }

var goMoves = [...]string{
	selector.Descendant: "Find", selector.Child: "ChildrenFiltered", selector.Next: "NextFiltered", selector.Following: "NextAllFiltered",
	selector.NextAlike: "NextAllFiltered", selector.NextInPage: "",
}

func (w *goWriter) path(from string, steps []selector.Step) string {
	for _, step := range steps {
		css, conditions := w.split(step)
		w.ok = w.ok && goMoves[step.Axis] != ""
		move := "." + goMoves[step.Axis] + "(" + css + ")"
		if len(conditions) > 0 {
			move += ".FilterFunction(func(_ int, s *goquery.Selection) bool { return " + strings.Join(conditions, " && ") + " })"
		}
		if from += move; step.Axis == selector.NextAlike {
			from += ".First()"
		}
	}
	return from
}

// split returns a step as quoted CSS and as conditions on the selection s.
func (w *goWriter) split(step selector.Step) (string, []string) {
	var conditions []string
	plain := selector.Step{Tag: step.Tag}
	for _, pred := range step.Preds {
		if beyondCascadia(pred) {
			conditions = append(conditions, w.condition(pred))
		} else {
			plain.Preds = append(plain.Preds, pred)
		}
	}
	css, _ := dialect.Print(selector.CSS, selector.Of(plain))
	w.ok = w.ok && !plain.HasCamelCase()
	return snippet.Go.Quote(css), conditions
}

var goComparisons = [...]string{
	selector.Equals: "spaced(s) == %s", selector.Prefix: "strings.HasPrefix(spaced(s), %s)", selector.Suffix: "strings.HasSuffix(spaced(s), %s)",
	selector.Contains: "strings.Contains(spaced(s), %s)",
}

func (w *goWriter) condition(pred selector.Pred) string {
	switch pred.Kind {
	case selector.Text:
		return fmt.Sprintf(goComparisons[pred.Op], snippet.Go.Quote(pred.Value))
	case selector.Number:
		return "number(s) > 0"
	case selector.Has:
		return w.path("s", pred.Sub) + ".Length() > 0"
	case selector.Not:
		css, conditions := w.split(pred.Sub[0])
		return "!(" + strings.Join(append(conditions, "s.Is("+css+")"), " && ") + ")"
	default:
		w.ok = false
		return ""
	}
}
