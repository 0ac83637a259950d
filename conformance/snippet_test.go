package conformance

import (
	"context"
	"fmt"
	"html"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

func code(t *testing.T, id string, c selector.Candidate, use snippet.Use) string {
	t.Helper()
	tool, err := snippet.Lookup(id)
	require.NoError(t, err)
	code, runs := tool.Code(c, use)
	require.True(t, runs, c.Selector)
	return code
}

// awkwardPage has two buttons for each awkward text: in the document, in a shadow root, and in a
// frame inside a shadow root. Each has a number of its own.
func awkwardPage() string {
	number := 0
	buttons := func() string {
		var all strings.Builder
		for _, text := range sample.Texts {
			fmt.Fprintf(&all, `<p><button data-n=%d title="%s">%[2]s</button><button data-n=%d title="%[2]s"></button></p>`, number, html.EscapeString(text), number+1)
			number += 2
		}
		return all.String()
	}
	return `<!doctype html><main>` + buttons() + `</main><x-a id="q'&quot;\"><template shadowrootmode=open>` + buttons() +
		`<iframe name="a >> b" srcdoc="` + html.EscapeString(buttons()) + `"></iframe></template></x-a>`
}

func attributeCSS(name, value string) string {
	text, _ := dialect.Print(selector.CSS, selector.Of(selector.Any(selector.WithAttr(name, selector.Equals, value))))
	return text
}

var (
	host   = attributeCSS("id", `q'"\`)
	frames = []string{dialect.Inside(host, selector.CSS, attributeCSS("name", "a >> b"))}
)

// awkwardCandidates returns CSS and XPath for each title, in each place.
func awkwardCandidates() []selector.Candidate {
	var all []selector.Candidate
	for _, text := range sample.Texts {
		titled := selector.Any(selector.WithAttr("title", selector.Equals, text))
		for _, kind := range []selector.Dialect{selector.CSS, selector.XPath} {
			inMain, _ := dialect.Print(kind, selector.Of(selector.Step{Tag: "main"}, titled))
			anywhere, _ := dialect.Print(kind, selector.Of(titled))
			all = append(all, selector.Candidate{Kind: kind, Selector: inMain}, selector.Candidate{Kind: kind, Selector: anywhere, Frames: frames})
		}
		all = append(all, selector.Candidate{Kind: selector.CSS, Selector: dialect.Inside(host, selector.CSS, attributeCSS("title", text))})
	}
	return all
}

func TestPlaywrightSnippetsRun(t *testing.T) {
	e := open(t, awkwardPage())
	all := awkwardCandidates()
	inner, _, err := e.Top.Find(t.Context(), page.Typed("p", frames))
	require.NoError(t, err)
	for _, text := range locators(t, inner) {
		all = append(all, selector.Candidate{Kind: selector.Playwright, Selector: text, Frames: frames})
	}
	for _, text := range []string{
		`internal:attr=[title="Say \"hi\""s] >> nth=0`, `p >> internal:has="internal:role=button[name=\"it's\"s]" >> button >> nth=-1`,
		`p >> internal:has-text="C:\\dir\\"i`, `p >> internal:has-text="Save"s`, `p:has-text("\"it's\""), [data-n="7"]`, `internal:role=button >> nth=3`,
	} {
		all = append(all, selector.Candidate{Kind: selector.Playwright, Selector: text, Frames: frames})
	}
	var expectations []expectation
	seen := map[string]bool{}
	for _, c := range all {
		if snippet := code(t, "playwright", c, snippet.Use{List: true}); !seen[snippet] {
			frame, found, err := e.Top.Find(t.Context(), c)
			require.NoError(t, err)
			require.NotEmpty(t, found, snippet)
			expectations, seen[snippet] = append(expectations, expectation{snippet, addresses(t, frame, found...)}), true
		}
	}
	inPlaywright(t, expectations)
}

// query turns the text of a chromedp snippet into the call that the compiler would make of it.
func query(t *testing.T, snippet string) chromedp.Action[[]map[string]string] {
	t.Helper()
	kind, literal, _ := strings.Cut(strings.TrimSuffix(snippet, ")"), "(")
	text, err := strconv.Unquote(literal)
	require.NoError(t, err, snippet)
	return map[string]chromedp.Action[[]map[string]string]{
		"chromedp.CSS":    chromedp.AttributesAll(chromedp.CSS(text)),
		"chromedp.CSSAll": chromedp.AttributesAll(chromedp.CSSAll(text)),
		"chromedp.JSPath": chromedp.AttributesAll(chromedp.JSPath(text)),
	}[kind]
}

func TestChromedpSnippetsRun(t *testing.T) {
	e := open(t, awkwardPage())
	allocator, release := remote.NewAllocator(t.Context(), shared.endpoint)
	defer release()
	tab, closeTab := chromedp.NewContext(allocator)
	defer closeTab()
	require.NoError(t, chromedp.Do(tab, chromedp.Navigate(shared.site)))
	// chromedp waits for a match, so a wrong snippet would wait for ever.
	ctx, cancel := context.WithTimeout(tab, 2*time.Minute)
	defer cancel()
	for i, c := range awkwardCandidates() {
		_, found, err := e.Top.Find(ctx, page.Typed(c.Selector, c.Frames))
		require.NoError(t, err)
		require.Len(t, found, 2)
		use := snippet.Use{List: c.Kind == selector.XPath || i%2 == 0}
		want := []string{found[0].Attr("data-n"), found[1].Attr("data-n")}
		if !use.List {
			want = want[:1]
		}
		text := code(t, "chromedp", c, use)
		matches, err := chromedp.Run(ctx, query(t, text))
		require.NoError(t, err, text)
		var got []string
		for _, attributes := range matches {
			got = append(got, attributes["data-n"])
		}
		require.Equal(t, want, got, text)
	}
}
