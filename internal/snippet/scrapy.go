package snippet

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// scrapy reads the response's own HTML, which has neither frames' documents nor shadow roots.
func scrapy(r route) (string, bool) {
	parsed, err := parse.Selector(r.Kind, r.Selector)
	if err != nil || len(r.Frames) > 0 || len(parsed.Stages) > 1 || r.Kind == selector.CSS && len(parsed.Unmodelled) > 0 {
		return "", false
	}
	beyond := beyondCSSSelect
	if r.Kind == selector.XPath {
		beyond = selector.Step.HasCamelCase // lxml lowers every name
	}
	if slices.ContainsFunc(slices.Concat(parsed.Stages[0].Selector.Paths()...), beyond) {
		return "", false
	}
	return r.start("response") + "." + string(r.Kind) + "(" + Python.Quote(r.Selector) + ")", true
}

// beyondCSSSelect reports what Scrapy's translator of CSS refuses or gets wrong: most of what came
// after CSS 3, and a position by type without a tag.
func beyondCSSSelect(step selector.Step) bool {
	return strings.Contains(step.Tag, ":") || slices.ContainsFunc(step.Preds, func(pred selector.Pred) bool {
		switch pred.Kind {
		case selector.Class, selector.Attr, selector.NthChild, selector.Root:
			return false
		case selector.NthOfType:
			return step.Tag == ""
		case selector.Not:
			return beyondCSSSelect(pred.Sub[0]) || slices.ContainsFunc(pred.Sub[0].Preds, func(inner selector.Pred) bool { return inner.Kind == selector.Not })
		default:
			return true
		}
	})
}
