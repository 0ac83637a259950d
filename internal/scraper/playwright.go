package scraper

import (
	"cmp"
	_ "embed" // for the function that runs in the page
	"fmt"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// readRows is JavaScript, with the types that TypeScript needs between « and ».
//
//go:embed scripts/read_rows.txt
var readRows string

func playwright(t Tool, r *recipe.Recipe) (code, error) {
	quote, appends := t.language.Quote, strconv.FormatBool(r.LoadMore != nil)
	enter, nothing, fieldFormat := ".frameLocator(", "null", "    { name: %s, steps: [%s], xpath: %s, attribute: %s },"
	if t.language == snippet.Python {
		enter, nothing, fieldFormat = ".frame_locator(", "None", `        {"name": %s, "steps": [%s], "xpath": %s, "attribute": %s},`
		appends = strings.ToUpper(appends[:1]) + appends[1:]
	}
	locate := func(locator *recipe.Locator) string {
		if locator == nil {
			return nothing
		}
		typed, text := page.Typed(locator.Selector, locator.Frames), "page"
		for _, frame := range typed.Frames {
			text += enter + quote(frame) + ")"
		}
		if typed.Kind == selector.XPath {
			typed.Selector = "xpath=" + typed.Selector
		}
		return text + ".locator(" + quote(typed.Selector) + ")"
	}
	c := code{rows: locate(&r.Rows), pager: locate(cmp.Or(r.Next, r.LoadMore))}
	c.more = []string{"{{appends}}", appends, "{{readRows}}", readRowsIn(t.language)}
	for _, field := range r.Fields {
		query := page.Query(page.Typed(field.Selector, nil), 0)
		var steps []string
		for _, css := range query.CSS {
			if css != "" {
				steps = append(steps, quote(css))
			}
		}
		c.fields = append(c.fields, fmt.Sprintf(fieldFormat, quote(field.Name), strings.Join(steps, ", "), quote(query.XPath), quote(field.Attribute)))
	}
	return c, nil
}

func readRowsIn(language snippet.Language) string {
	var out strings.Builder
	for i, part := range strings.FieldsFunc(strings.TrimSpace(readRows), func(r rune) bool { return r == '«' || r == '»' }) {
		if i%2 == 0 || language == snippet.JavaScript {
			out.WriteString(part)
		}
	}
	return out.String()
}
