// Package scraper writes a recipe as a script that runs without Holdfast and reads the same rows.
package scraper

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// CannotExport names a recipe that needs more than the chosen tool can do.
const CannotExport fault.Name = "CannotExport"

// Tool is a library that scripts are written for.
type Tool struct {
	ID, Label string
	// File is the name that the script's own instructions use.
	File string

	language snippet.Language
	script   *string
	code     func(Tool, *recipe.Recipe) (code, error)
}

// code is the parts of a script that depend on the selectors.
type code struct {
	rows, pager string
	fields      []string
	// more holds pairs of a placeholder of the tool's own and its text.
	more []string
}

var (
	//go:embed scripts/playwright_ts.txt
	typeScriptText string
	//go:embed scripts/playwright_py.txt
	pythonText string
	//go:embed scripts/scrapy.txt
	scrapyText string
	//go:embed scripts/goquery.txt
	goqueryText string
)

var tools = []Tool{
	{"playwright-ts", "Playwright (TypeScript)", "scrape.ts", snippet.JavaScript, &typeScriptText, playwright},
	{"playwright-python", "Playwright (Python)", "scrape.py", snippet.Python, &pythonText, playwright},
	{"scrapy", "Scrapy", "spider.py", snippet.Python, &scrapyText, scrapy},
	{"goquery", "goquery", "main.go", snippet.Go, &goqueryText, goquery},
}

// Tools lists them all.
func Tools() []Tool { return tools }

// Lookup returns the tool with an ID.
func Lookup(id string) (Tool, error) {
	var ids []string
	for _, tool := range Tools() {
		if ids = append(ids, tool.ID); tool.ID == id {
			return tool, nil
		}
	}
	return Tool{}, fault.New(fault.InvalidPayload, "there is no script for %q; use one of %s", id, strings.Join(ids, ", "))
}

// Script returns the source of a program that prints the recipe's rows.
func (t Tool) Script(r recipe.Recipe) (string, error) {
	if err := r.Validate(); err != nil {
		return "", err
	}
	c, err := t.code(t, &r)
	if err != nil {
		return "", err
	}
	words := func(list []string) string { return t.language.Quote(strings.Join(list, " ")) }
	// One pass, so that a page's text is never taken for a placeholder.
	return strings.NewReplacer(append(c.more,
		"{{url}}", t.language.Quote(address.WithoutUser(r.URL)), "{{rows}}", c.rows, "{{pager}}", c.pager, "{{fields}}", strings.Join(c.fields, "\n"),
		"{{links}}", words(recipe.LinkAttributes), "{{breaking}}", words(recipe.BreakingTags), "{{silent}}", words(recipe.SilentTags),
	)...).Replace(*t.script), nil
}

// expression returns a tool's code for a selector's matches under the variable from, or false.
type expression func(from string, c selector.Candidate, parsed parse.Parsed) (string, bool)

// withoutBrowser returns the expressions for the rows, the next link and each field, for a tool
// that reads only the HTML that the server sends.
func (t Tool) withoutBrowser(r *recipe.Recipe, document string, express expression) (c code, err error) {
	refuse := func(what string) {
		err = cmp.Or(err, fault.New(CannotExport, "%s runs no browser, so it cannot %s; export for Playwright instead", t.Label, what))
	}
	find := func(from string, locator recipe.Locator) string {
		typed := page.Typed(locator.Selector, locator.Frames)
		parsed, mistake := parse.Selector(typed.Kind, typed.Selector)
		switch {
		case mistake != nil:
			err = cmp.Or(err, fault.New(fault.InvalidSelector, "%s is not a valid selector: %v", locator.Selector, mistake))
		case len(typed.Frames) > 0:
			refuse("enter the frame that holds the table")
		case len(parsed.Stages) > 1:
			refuse("enter a shadow root or follow a chain, as " + locator.Selector + " does")
		default:
			if text, ok := express(from, typed, parsed); ok {
				return text
			}
			refuse("run " + locator.Selector)
		}
		return ""
	}
	if r.LoadMore != nil {
		refuse(`press a "load more" button`)
	}
	if c.rows = find(document, r.Rows); r.Next != nil {
		c.pager = find(document, *r.Next)
	}
	c.fields = make([]string, len(r.Fields))
	for i, field := range r.Fields {
		if field.Selector != "" {
			c.fields[i] = find("row", recipe.Locator{Selector: field.Selector})
		}
	}
	return c, err
}
