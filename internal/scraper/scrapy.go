package scraper

import (
	"cmp"
	"fmt"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

func scrapy(t Tool, r *recipe.Recipe) (code, error) {
	c, err := t.withoutBrowser(r, "response", inScrapy)
	c.pager = cmp.Or(c.pager, "[]")
	for i, field := range r.Fields {
		arguments := cmp.Or(c.fields[i], "[row]")
		if field.Attribute != "" {
			arguments += ", " + t.language.Quote(field.Attribute)
		}
		c.fields[i] = fmt.Sprintf("                %s: cell(response, %s),", t.language.Quote(field.Name), arguments)
	}
	return c, err
}

// inScrapy keeps the CSS that Scrapy's translator gets right, and says the rest in XPath.
func inScrapy(from string, c selector.Candidate, parsed parse.Parsed) (string, bool) {
	tool, _ := snippet.Lookup("scrapy")
	_, runs := tool.Code(c, snippet.Use{List: true})
	stage := parsed.Stages[0]
	switch {
	case runs && c.Kind == selector.XPath:
	case runs && c.Kind == selector.CSS && !stage.FromScope():
		if from == "row" {
			from = "inside(row)"
		}
	case c.Kind == selector.CSS && len(parsed.Unmodelled) == 0:
		c.Kind = selector.XPath
		if c.Selector, runs = dialect.Print(c.Kind, stage.Selector); from == "row" {
			c.Selector, runs = dialect.RelativeXPath(stage.Selector)
		}
	default:
		runs = false
	}
	return from + "." + string(c.Kind) + "(" + snippet.Python.Quote(c.Selector) + ")", runs
}
