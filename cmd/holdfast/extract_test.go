package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func itemRecipe(t *testing.T, extra string) string {
	return tempFile(t, "recipe.json", `{"version": 1, "rows": "li", "fields": [{"name": "item"}]`+extra+`}`)
}

func csvItems(csv string) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(csv, "\uFEFF"))[1:], " ")
}

func TestExtractGoesOnUntilTheRowsRunOut(t *testing.T) {
	const helpers = `<script>let n = 0; const rows = (from, to) => Array.from({length: to - from}, (_, i) => '<li style="height:400px">r' + (from + i)).join('');</script>`
	const six = "r0 r1 r2 r3 r4 r5"
	site := servePages(t, map[string]string{
		"/1":      `<li>a<li>a</li><a class=more href=/2>Next</a>`,
		"/2":      `<li>a<li>b</li><a class=more href=/1>Next</a>`,
		"/broken": `<li>a</li><a class=more href=/absent>Next</a>`,
		"/script": helpers + `<ul id=list></ul><button class=more onclick="n += 2; list.innerHTML = rows(n, n + 2); this.disabled = n == 4">Next</button><script>list.innerHTML = rows(0, 2)</script>`,
		"/append": helpers + `<ul id=list></ul><button class=more onclick="n += 2; list.insertAdjacentHTML('beforeend', rows(n, n + 2)); this.hidden = n == 4">More</button><script>list.innerHTML = rows(0, 2)</script>`,
		"/redraw": helpers + `<ul id=list></ul><button class=more onclick="n += 2; list.innerHTML = rows(0, n + 2); if (n == 4) this.remove()">More</button><script>list.innerHTML = rows(0, 2)</script>`,
		"/endless": helpers + `<ul id=list></ul><p id=end>end</p><script>list.innerHTML = rows(0, 3);
			new IntersectionObserver(([e]) => { if (e.isIntersecting) { n += 3; list.insertAdjacentHTML('beforeend', rows(n, n + 3)); } }).observe(end)</script>`,
		"/virtual": `<div id=box style="height:400px;overflow:auto"><div style="height:2400px"><ul id=list style="position:sticky;top:0;margin:0"><li>r0<li>r1</ul></div></div>
			<script>box.onscroll = () => [...list.children].forEach((li, i) => { li.textContent = 'r' + (Math.min(Math.floor(box.scrollTop / 400), 4) + i); })</script>`,
	})
	openPage(t, "<h1>Mine</h1>")
	next, more, plain := itemRecipe(t, `, "next": ".more"`), itemRecipe(t, `, "loadMore": ".more"`), itemRecipe(t, "")
	t.Run("sources", func(t *testing.T) {
		for name, c := range map[string]struct {
			want string
			args []string
		}{
			"links, which lead round":  {"a a a b", []string{next, site + "/1"}},
			"a limit on pages":         {"a a", []string{next, site + "/1", "--pages", "1"}},
			"a pager that is a script": {six, []string{next, site + "/script"}},
			"rows that are appended":   {six, []string{more, site + "/append", "--wait", "2s"}},
			"rows that are redrawn":    {six, []string{more, site + "/redraw", "--wait", "2s"}},
			"endless scrolling":        {six + " r6", []string{plain, site + "/endless", "--scroll", "--rows", "7"}},
			"recycled rows":            {six, []string{plain, site + "/virtual", "--scroll", "--rows", "6"}},
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				require.Equal(t, c.want, csvItems(succeed(t, append([]string{"extract"}, c.args...)...)))
			})
		}
	})
	got := holdfast(t, "extract", next, site+"/broken", "--json")
	require.Equal(t, exitNoBrowser, got.code)
	require.Contains(t, got.stderr, "404")
	require.JSONEq(t, `[{"item": "a"}]`, got.stdout, "what was read is kept, and well formed")
	require.Equal(t, "Mine", succeed(t, "text", "h1"))
}

func TestExtractFromSavedHTML(t *testing.T) {
	recipe := tempFile(t, "recipe.json", `{"version": 1, "url": "https://example.com/shop/", "rows": "li", "fields": [{"name": "link", "selector": "a", "attribute": "href"}]}`)
	first, empty := tempFile(t, "1.html", `<li><a href=tea>Tea</a>`), tempFile(t, "empty.html", `<p>Nothing</p>`)
	got := holdfastWithInput(t, `<li><a href=/jam>Jam</a>`, "extract", recipe, first, empty, "-", "--format", "jsonl")
	require.Equal(t, exitRefused, got.code)
	require.Contains(t, got.stderr, "empty.html: li matches no rows")
	var links []string
	for line := range strings.Lines(got.stdout) {
		var row struct{ Link string }
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		links = append(links, row.Link)
	}
	require.Equal(t, []string{"https://example.com/shop/tea", "https://example.com/jam"}, links)
}
