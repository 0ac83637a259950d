//go:build !js

package scraper_test

import (
	"encoding/json"
	"fmt"
	"go/format"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/require"

	_ "github.com/PuerkitoBio/goquery" // keeps the module that the exported program is built with

	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/scraper"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const awkward = "it's \"{{url}}\" `${x}` \\ */\n"

var pages = map[string]string{
	"/trees/1": `<table id=trees><tr><th>Tree<th>Facts
		<tr><td><a href="oak">Oak <script>1</script>&amp; "ash"</a><img src="/ö 1.png"><td><dl><dt>Age<dd>90<dt>Girth<dd>=3&nbsp;m<br>or so</dl>
		<tr><td><a href="//other.test/elm?a=1&b=2">Elm</a><td><dl><dt>Girth<dd>-1</dl>
		</table><a href=2>2</a> <a href=2><span>Next</span></a>`,
	"/trees/2": `<table id=trees><tr><th>Tree<th>Facts<tr><td>Fir<td><dl><dt>Age<dd>7</dl></table><a href=1>Previous</a>`,
	"/framed":  `<iframe id=shop src=/cards></iframe>`,
	"/cards": `<x-card><template shadowrootmode=open><h2>Oak</h2><a href=oak>see</a></template></x-card>
		<x-card><template shadowrootmode=open><h2>Elm</h2></template></x-card>
		<button onclick="this.outerHTML='<x-card></x-card>'">Load more</button>`,
}

func serve(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, pages[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, origin, path string) *engine.Engine {
	parsed, err := saved.ParseString(pages[path])
	require.NoError(t, err)
	parsed.BaseURL = origin + path
	return engine.New(parsed)
}

func preview(t *testing.T, e *engine.Engine, r recipe.Recipe) (rows []map[string]string) {
	table, err := e.Extract(t.Context(), r, nil)
	require.NoError(t, err)
	for _, cells := range table.Rows {
		row := map[string]string{}
		for i, cell := range cells {
			row[table.Columns[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// pagedTable returns a recipe as the extension would make it, and its preview of both pages.
func pagedTable(t *testing.T) (recipe.Recipe, []map[string]string) {
	origin := serve(t)
	first := open(t, origin, "/trees/1")
	r, err := first.ProposeRecipe(t.Context(), recipe.Locator{Selector: "#trees tr:has(> td)"}, settings.Settings{})
	require.NoError(t, err)
	r, err = first.Revise(t.Context(), engine.Revision{Recipe: r, Part: engine.NextPart, Click: page.Pick{Selector: "span"}})
	require.NoError(t, err)
	r.URL = origin + "/trees/1"
	r.Fields = append(r.Fields, recipe.Field{Name: awkward}, recipe.Field{Name: "cell", Selector: ":scope > td:nth-child(2)"}, recipe.Field{Name: "nested", Selector: "tr"})
	rows := append(preview(t, first, r), preview(t, open(t, origin, "/trees/2"), r)...)
	require.Len(t, rows, 3)
	require.Equal(t, []string{"=3 m or so", "-1", ""}, []string{rows[0]["girth"], rows[1]["girth"], rows[2]["girth"]})
	return r, rows
}

func script(t *testing.T, id string, r recipe.Recipe) (path, source string) {
	tool, err := scraper.Lookup(id)
	require.NoError(t, err)
	source, err = tool.Script(r)
	require.NoError(t, err)
	path = filepath.Join(t.TempDir(), tool.File)
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return path, source
}

func rowsFrom(t *testing.T, command ...string) (rows []map[string]string) {
	run := exec.CommandContext(t.Context(), command[0], command[1:]...)
	var log strings.Builder
	run.Stderr = &log
	out, err := run.Output()
	require.NoError(t, err, log.String())
	for line := range strings.Lines(string(out)) {
		var row map[string]string
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		rows = append(rows, row)
	}
	return rows
}

// runTypeScript strips the script's types and gives it a "playwright" that starts our browser.
func runTypeScript(t *testing.T, r recipe.Recipe) []map[string]string {
	browser, err := chrome.Find()
	require.NoError(t, err)
	core, err := filepath.Abs("../../node_modules/playwright-core")
	require.NoError(t, err)
	launch, err := json.Marshal(map[string]any{"executablePath": browser, "args": chrome.Flags(true)})
	require.NoError(t, err)
	path, source := script(t, "playwright-ts", r)
	// tsx keeps names in this way, which breaks a function that is sent to the page with named ones inside.
	built := api.Transform(source, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatCommonJS, KeepNames: true})
	require.Empty(t, built.Errors)
	modules := filepath.Join(filepath.Dir(path), "node_modules")
	require.NoError(t, os.Mkdir(modules, 0o700))
	shim := fmt.Sprintf("exports.chromium = { launch: () => require(%q).chromium.launch(%s) };", core, launch)
	require.NoError(t, os.WriteFile(filepath.Join(modules, "playwright.js"), []byte(shim), 0o600))
	require.NoError(t, os.WriteFile(path+".cjs", built.Code, 0o600))
	return rowsFrom(t, "node", path+".cjs")
}

func TestPlaywrightReadsWhatThePreviewShows(t *testing.T) {
	r, wanted := pagedTable(t)
	require.Equal(t, wanted, runTypeScript(t, r))
}

func TestPlaywrightEntersFramesAndShadowRootsAndLoadsMore(t *testing.T) {
	origin := serve(t)
	cards := open(t, origin, "/cards")
	r, err := cards.ProposeRecipe(t.Context(), recipe.Locator{Selector: "x-card"}, settings.Settings{})
	require.NoError(t, err)
	wanted := append(preview(t, cards, r), map[string]string{"title": "", "text": "", "link": ""})
	r.URL, r.Rows.Frames, r.LoadMore = origin+"/framed", []string{"#shop"}, &recipe.Locator{Selector: "button", Frames: []string{"#shop"}}
	require.Equal(t, wanted, runTypeScript(t, r))
}

func TestGoqueryReadsWhatThePreviewShows(t *testing.T) {
	r, wanted := pagedTable(t)
	path, source := script(t, "goquery", r)
	formatted, err := format.Source([]byte(source))
	require.NoError(t, err)
	require.Equal(t, string(formatted), source)
	require.Equal(t, wanted, rowsFrom(t, "go", "run", path))
}

func python(t *testing.T, module string) string {
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), name, "-c", "import "+module).Run() == nil {
			return name
		}
	}
	t.Skip("needs Python with " + module)
	return ""
}

func TestScrapyReadsWhatThePreviewShows(t *testing.T) {
	r, wanted := pagedTable(t)
	path, _ := script(t, "scrapy", r)
	require.Equal(t, wanted, rowsFrom(t, python(t, "scrapy"), "-m", "scrapy", "runspider", path, "-s", "TELNETCONSOLE_ENABLED=0", "-s", "CONCURRENT_ITEMS=1", "-o", "-:jsonlines"))
}

func TestThePythonScriptCompiles(t *testing.T) {
	r, _ := pagedTable(t)
	path, source := script(t, "playwright-python", r)
	require.Empty(t, rowsFrom(t, python(t, "py_compile"), "-m", "py_compile", path))
	require.NotContains(t, source, "«")
}

func TestToolsWithoutABrowserRefuseWhatNeedsOne(t *testing.T) {
	plain := recipe.Locator{Selector: "li"}
	for cause, r := range map[string]recipe.Recipe{
		"frame":        {Rows: recipe.Locator{Selector: "li", Frames: []string{"#shop"}}},
		"shadow root":  {Rows: recipe.Locator{Selector: "css=x-list >> css=li"}},
		"load more":    {Rows: plain, LoadMore: &plain},
		"run li:hover": {Rows: recipe.Locator{Selector: "li:hover"}},
	} {
		r.Version, r.Fields = recipe.Version, []recipe.Field{{Name: "text"}}
		for _, id := range []string{"scrapy", "goquery"} {
			tool, err := scraper.Lookup(id)
			require.NoError(t, err)
			_, err = tool.Script(r)
			require.True(t, fault.Is(err, scraper.CannotExport), cause)
			require.ErrorContains(t, err, cause)
		}
	}
}

func TestAScriptWithoutAnAddressAsksForOne(t *testing.T) {
	r := recipe.Recipe{Version: recipe.Version, Rows: recipe.Locator{Selector: "li"}, Fields: []recipe.Field{{Name: "text"}}}
	for _, tool := range scraper.Tools() {
		_, source := script(t, tool.ID, r)
		require.Contains(t, source, "give the address of the first page", tool.ID)
	}
	path, _ := script(t, "goquery", r)
	out, err := exec.CommandContext(t.Context(), "go", "run", path).CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(out), "give the address of the first page")
}

func FuzzASelectorGivesGoOrARefusal(f *testing.F) {
	for _, text := range []string{"li > a", ":scope > td:not(:has(> b))", `.//dt[normalize-space()="a"]/following-sibling::dd[1]`, "(//a[number()>0])[last()]", "a, b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := recipe.Recipe{Version: recipe.Version, Rows: recipe.Locator{Selector: text}, Fields: []recipe.Field{{Name: text, Selector: text}}}
		for _, tool := range scraper.Tools() {
			source, err := tool.Script(r)
			if err != nil {
				require.Contains(t, []fault.Name{scraper.CannotExport, fault.InvalidSelector, recipe.Invalid}, fault.From(err).Name)
			} else if tool.ID == "goquery" {
				_, err = format.Source([]byte(source))
				require.NoError(t, err)
			}
		}
	})
}
