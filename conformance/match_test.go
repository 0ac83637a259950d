package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

func TestTheIndexAgreesWithChromium(t *testing.T) {
	eachPage(t, func(t *testing.T, e *engine.Engine, dice sample.Dice) {
		var request port.Request
		var selectors []selector.Selector
		for range 200 {
			kind := sample.Of(dice, []selector.Dialect{selector.CSS, selector.XPath})
			s, text := sample.Selector(dice, e.Top.Doc, kind)
			selectors = append(selectors, s)
			request.Queries = append(request.Queries, page.Query(selector.Candidate{Kind: kind, Selector: text}, 0))
		}
		reply, err := e.Top.Read(t.Context(), request)
		require.NoError(t, err)
		for i, s := range selectors {
			text := request.Queries[i].XPath + strings.Join(request.Queries[i].CSS, "")
			require.Empty(t, reply.Matches[i].Invalid)
			same(t, addresses(t, e.Top, match.Native(e.Top.Doc.Root).All(s)...), addresses(t, e.Top, e.Top.Nodes(reply.Matches[i].IDs)...), text)
		}
	})
}

// asPlaywright expects Playwright to find what the index finds for each selector.
func asPlaywright(t *testing.T, e *engine.Engine, selectors []string) {
	t.Helper()
	var expectations []expectation
	for _, text := range slices.Compact(slices.Sorted(slices.Values(selectors))) {
		frame, found, err := e.Top.Find(t.Context(), selector.Candidate{Kind: selector.Playwright, Selector: text})
		require.NoError(t, err)
		// The index counts an element as a match where its name depends on what is withheld.
		if !strings.Contains(text, "[name=") || !slices.ContainsFunc(frame.Doc.Nodes, isNameInDoubt) {
			expectations = append(expectations, expectation{"page.locator(" + snippet.JavaScript.Quote(text) + ")", addresses(t, frame, found...)})
		}
	}
	inPlaywright(t, expectations)
}

func isNameInDoubt(n *dom.Node) bool {
	return n.IsElement() && aria.Role(n) != "" && strings.Contains(aria.Name(n), dom.Withheld)
}

// locators returns a selector for every role, name, label and text of the page.
func locators(t *testing.T, frame *page.Frame) []string {
	t.Helper()
	elements := sample.Elements(frame.Doc)
	_, err := frame.Read(t.Context(), port.Request{Styles: page.IDs(elements)})
	require.NoError(t, err)
	var all []string
	for _, n := range elements {
		for _, pred := range sample.Locators(n) {
			text, _ := dialect.Print(selector.Playwright, selector.Of(selector.Any(pred)))
			all = append(all, text)
		}
	}
	return all
}

func TestTheIndexAgreesWithPlaywright(t *testing.T) {
	eachPage(t, func(t *testing.T, e *engine.Engine, dice sample.Dice) {
		selectors := locators(t, e.Top)
		for range 30 {
			_, text := sample.Selector(dice, e.Top.Doc, selector.Playwright)
			selectors = append(selectors, text)
		}
		asPlaywright(t, e, selectors)
	})
}

// candidates returns what the engine offers for an element, which the browser has then confirmed.
func candidates(t *testing.T, e *engine.Engine, element page.Element) []selector.Candidate {
	t.Helper()
	result, err := e.Generate(t.Context(), engine.Request{Mode: agent.Single, Picks: []page.Pick{{Path: element.Path()}}})
	require.NoError(t, err, element.Path())
	return result.Candidates
}

func TestEveryCandidateIsExactInPlaywright(t *testing.T) {
	eachPage(t, func(t *testing.T, e *engine.Engine, dice sample.Dice) {
		var expectations []expectation
		elements := everyElement(t, e.Top)
		for range 10 {
			element := sample.Of(dice, elements)
			for _, c := range candidates(t, e, element) {
				expectations = append(expectations, expectation{code(t, "playwright", c, snippet.Use{}), addresses(t, element.Frame, element.Node)})
			}
		}
		inPlaywright(t, expectations)
	})
}

func TestTypedSelectorsMeanWhatTheyDoInPlaywright(t *testing.T) {
	e := open(t, `<!doctype html><ul id=list><li><a href=/1>One</a><li class=b><a href=/2>Two <i>more</i></a><li><button>One more</button></ul>
		<input placeholder="Your Name" data-testid=name><input type=submit value=Two><x-a><template shadowrootmode=open><b>Two</b></template></x-a>`)
	asPlaywright(t, e, []string{
		`text=one`, `text="Two"`, `'One'`, `a >> text="One"`, `text=it's >> b`, `role=link[name="One"]`, `role=button[name="One more"s]`, `role=link[name*="two"i]`,
		`role=listitem >> nth=1 >> role=link`, `li >> nth=-1`, `li:has-text("one")`, `li :text("more")`, `#list >> > li`, `:scope > body`, `id=list`,
		`data-testid=name`, `internal:attr=[placeholder="name"i]`, `li >> internal:has-not-text="one"i`, `li >> internal:has-not="a"`,
		`li >> internal:has="internal:role=button"`, `ul >> a, button`, `x-a >> b`, `li:is(.b, :first-child) >> a`, `li.b >> + li`,
	})
}
