// Package snippet writes a candidate as code for the tool that a person works with. It needs only
// what a stored candidate has.
package snippet

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Tool is something that runs selectors.
type Tool struct {
	// ID is the tool's name in settings and after --as.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Language is what its code is written in, and "" for a bare selector.
	Language Language `json:"-"`

	dialects []selector.Dialect
	// write reports false for a candidate in one of the dialects that is still beyond the tool.
	write func(route) (string, bool)
}

// Use says what the code is for.
type Use struct {
	// List asks for all matches, where the tool tells one from all.
	List bool
	// Relative starts from an element in a variable named parent, and not from the page.
	Relative bool
}

var (
	cssOnly   = []selector.Dialect{selector.CSS}
	xpathOnly = []selector.Dialect{selector.XPath}
	native    = []selector.Dialect{selector.CSS, selector.XPath}
)

// Tools lists them all, in the order of a menu.
var Tools = []Tool{
	{"css", "CSS", "", cssOnly, bare},
	{"xpath", "XPath", "", xpathOnly, bare},
	{"playwright", "Playwright (TypeScript)", JavaScript, selector.Dialects, playwright(JavaScript).code},
	{"playwright-python", "Playwright (Python)", Python, selector.Dialects, playwright(Python).code},
	{"playwright-java", "Playwright (Java)", Java, selector.Dialects, playwright(Java).code},
	{"playwright-csharp", "Playwright (C#)", CSharp, selector.Dialects, playwright(CSharp).code},
	{"cypress", "Cypress", JavaScript, cssOnly, cypress},
	{"selenium-python", "Selenium (Python)", Python, native, seleniumPython.code},
	{"selenium-java", "Selenium (Java)", Java, native, seleniumJava.code},
	{"puppeteer", "Puppeteer", JavaScript, native, puppeteer},
	{"scrapy", "Scrapy", Python, native, scrapy},
	{"chromedp", "chromedp", Go, native, chromedp},
}

// IDs returns the IDs of all tools.
func IDs() []string {
	ids := make([]string, len(Tools))
	for i, tool := range Tools {
		ids[i] = tool.ID
	}
	return ids
}

// Lookup returns the tool with this ID.
func Lookup(id string) (Tool, error) {
	if at := slices.Index(IDs(), id); at >= 0 {
		return Tools[at], nil
	}
	return Tool{}, fault.New(fault.InvalidPayload, "%q is not a tool; use one of %s", id, strings.Join(IDs(), ", "))
}

// Code returns the code that finds the candidate's matches, and false if the tool cannot run it.
// Its last line is an expression; lines before that are statements that lead into frames and shadow roots.
func (t Tool) Code(c selector.Candidate, use Use) (string, bool) {
	if !slices.Contains(t.dialects, c.Kind) || c.Selector == "" {
		return "", false
	}
	return t.write(route{c, use})
}

// Offer returns the candidates that the tool can run, in their order, except that a Playwright
// locator goes before an XPath that is hardly sturdier.
func (t Tool) Offer(candidates []selector.Candidate, use Use) []selector.Candidate {
	const hardly = 0.035
	offered := slices.DeleteFunc(slices.Clone(candidates), func(c selector.Candidate) bool {
		_, runs := t.Code(c, use)
		return !runs
	})
	at := slices.IndexFunc(offered, func(c selector.Candidate) bool { return c.Kind == selector.Playwright })
	if at > 0 && offered[0].Kind == selector.XPath && offered[0].Score-offered[at].Score < hardly {
		locator := offered[at]
		copy(offered[1:], offered[:at])
		offered[0] = locator
	}
	return offered
}

// Show returns a candidate's selector as people read it: a Playwright one as getByRole(…) and the like.
func Show(c selector.Candidate) string {
	if c.Kind != selector.Playwright {
		return c.Selector
	}
	return strings.TrimPrefix(playwright(JavaScript).calls("Page", c.Selector), ".")
}

// route is the way from a page, or a parent, to a candidate's matches.
type route struct {
	selector.Candidate
	Use
}

// hop finds an element by CSS, and enters its document or else its shadow root.
type hop struct {
	css   string
	frame bool
}

// itself is the host step for the parent's own shadow root.
const itself = ":scope"

// hops returns the way to the last tree, and the selector to run there.
func (r route) hops() (hops []hop, last string) {
	through := func(chain string) string {
		steps := dialect.SplitChain(chain)
		for _, host := range steps[:len(steps)-1] {
			hops = append(hops, hop{css: host})
		}
		return steps[len(steps)-1]
	}
	for _, frame := range r.Frames {
		owner := through(frame)
		hops = append(hops, hop{owner, true})
	}
	last = through(r.Selector)
	return hops, last
}

// start returns the variable that the code starts from.
func (r route) start(page string) string {
	if r.Relative {
		return "parent"
	}
	return page
}

// bare crosses frames as Playwright and our own selector box read it.
func bare(r route) (string, bool) {
	if len(r.Frames) == 0 {
		return r.Selector, true
	}
	return strings.Join(append(slices.Clone(r.Frames), r.marked()), " >> "+parse.EnterFrame+" >> "), true
}

// marked returns the selector with the prefix that Playwright needs to tell its dialect.
func (r route) marked() string {
	if r.Kind == selector.XPath && !strings.HasPrefix(strings.TrimLeft(r.Selector, "("), "//") {
		return "xpath=" + r.Selector
	}
	return r.Selector
}
