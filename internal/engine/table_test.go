package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func openShop(t testing.TB, html string) *engine.Engine {
	t.Helper()
	parsed, err := saved.ParseString(html)
	require.NoError(t, err)
	parsed.BaseURL = "https://user:secret@shop.test/trees/"
	return engine.New(parsed)
}

func proposeRecipe(t testing.TB, e *engine.Engine, members string) recipe.Recipe {
	t.Helper()
	r, err := e.ProposeRecipe(t.Context(), recipe.Locator{Selector: members}, settings.Settings{})
	require.NoError(t, err)
	return r
}

func revise(t *testing.T, e *engine.Engine, v engine.Revision) recipe.Recipe {
	t.Helper()
	r, err := e.Revise(t.Context(), v)
	require.NoError(t, err)
	return r
}

// tableText has a line for the header and for each row, with "|" between cells.
func tableText(t *testing.T, e *engine.Engine, r recipe.Recipe) string {
	t.Helper()
	table, err := e.Extract(t.Context(), r, nil)
	require.NoError(t, err)
	lines := []string{strings.Join(table.Columns, "|")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, "\n")
}

const treeCards = `<div id="shop">
	<article class="card"><a href="oak"><img src="/oak.jpg"></a><h2><a href="oak">Oak</a></h2><span class="amount">$24</span><button>Buy</button></article>
	<article class="card"><a href="elm"><img src="/elm.jpg"></a><h2><a href="elm">Elm</a></h2><span class="sold-out">Sold out</span><button>Buy</button></article>
	<article class="card"><span class="badge">New</span><h2><a href="//other.test/fir tree">Fir</a></h2><span class="amount">$9</span><button>Buy</button></article>
</div>`

const treeTable = `badge|image|link|title|sold_out|price
|https://shop.test/oak.jpg|https://shop.test/trees/oak|Oak||$24
|https://shop.test/elm.jpg|https://shop.test/trees/elm|Elm|Sold out|
New||https://other.test/fir%20tree|Fir||$9`

func TestProposedTables(t *testing.T) {
	for _, c := range []struct{ name, html, members, wanted string }{
		{"cards with missing values", treeCards, ".card", treeTable},
		{"titles stand for their cards", treeCards, "h2 a", treeTable},
		{"cards that lack the picked field", treeCards, ".amount", treeTable},
		{"a table names its columns", `<table><tr><th>Tree name<th>Height (m)<th>Planted
			<tr><td><a href="/oak">Oak</a><td>21<td>2001-02-03<tr><td>Elm<td><td>2011-12-13<tr><td><a href="/fir">Fir</a><td>-3<td>1999-01-01</table>`, "td:first-child",
			"tree_name|tree_name_link|height_m|planted\nOak|https://shop.test/oak|21|2001-02-03\nElm|||2011-12-13\nFir|https://shop.test/fir|-3|1999-01-01"},
		{"captions name their values, wherever they stand", `<ul><li><dl><dt>Beds<dd>3<dt>Area<dd>80</dl><li><dl><dt>Area<dd>25</dl><li><dl><dt>Beds<dd>1</dl></ul>`, "li",
			"beds|area\n3|80\n|25\n1|"},
		{"terms and definitions", `<dl><dt>Oak<dd>Hard<dt>Elm<dt>Fir<dd>Soft<dt>Yew<dd>Old</dl>`, "dt", "text|text_2\nOak|Hard\nElm|\nFir|Soft\nYew|Old"},
		{"a row that goes on in the next", `<table><tr class=story><td><a href=/1>One</a><tr><td class=score>5 points<tr class=story><td><a href=/2>Two</a><tr><td class=score>7 points</table>`,
			".story", "title|link|score\nOne|https://shop.test/1|5 points\nTwo|https://shop.test/2|7 points"},
		{"a reply does not fill its parent's cell", `<div class=post><p>Why?</p><div class=post><b class=user>Al</b><p>So.</p></div></div><div class=post><b class=user>Bo</b><p>Hi.</p></div>`,
			".post", "author|text\n|Why?\nAl|So.\nBo|Hi."},
		{"dates, lazy images and tags", `<li><time datetime=2020-01-02>Jan 2</time><img src="data:," data-src=a.png><p class=tags><a href=/x>x</a> <a href=/y>y</a></p>
			<li><time datetime=2020-03-04>Mar 4</time><img src="data:," data-src=b.png><p class=tags><a href=/z>z</a> <a href=/y>y</a></p>`, "li",
			"date|image|tags\n2020-01-02|https://shop.test/trees/a.png|x y\n2020-03-04|https://shop.test/trees/b.png|z y"},
		{"plain lines", `<ul><li>2 cups <b>flour</b><br>sifted<li>1 egg</ul>`, "li", "text\n2 cups flour sifted\n1 egg"},
		{"fields in shadow roots", `<x-card><template shadowrootmode=open><h2>Oak</h2><x-price><template shadowrootmode=open><b>$1</b></template></x-price></template></x-card>
			<x-card><template shadowrootmode=open><h2>Elm</h2></template></x-card>`, "x-card", "title|price\nOak|$1\nElm|"},
		{"rows in a frame", `<iframe srcdoc="<li><a href=a>Oak</a><li><a href=b>Elm</a>"></iframe>`, "iframe >> internal:control=enter-frame >> li",
			"title|link\nOak|https://shop.test/trees/a\nElm|https://shop.test/trees/b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := openShop(t, c.html)
			r := proposeRecipe(t, e, c.members)
			require.Equal(t, c.wanted, tableText(t, e, r), "%+v", r)
		})
	}
}

func TestRowsThatTheListLeftOutStayOut(t *testing.T) {
	e := openShop(t, `<ul><li><h2>Oak</h2><i>1</i><li class=used><h2>Elm</h2><i>2</i><li><h2>Fir</h2><i>3</i></ul>`)
	require.Equal(t, "title|text\nOak|1\nFir|3", tableText(t, e, proposeRecipe(t, e, "li:not(.used) h2")))
}

func TestWhatWasTypedIsNeverACell(t *testing.T) {
	e := openShop(t, `<li>Oak <textarea>secret</textarea><input value=secret><p contenteditable>secret</p><script>secret</script>`)
	r := recipe.Recipe{Version: recipe.Version, Rows: recipe.Locator{Selector: "li"}, Fields: []recipe.Field{
		{Name: "all"}, {Name: "input", Selector: "input", Attribute: "value"}, {Name: "area", Selector: "textarea"},
	}}
	require.Equal(t, "all|input|area\nOak||", tableText(t, e, r))
}

func TestAClickAddsAField(t *testing.T) {
	e := openShop(t, treeCards+`<p id=outside>Sale</p>`)
	r := recipe.Recipe{Version: recipe.Version, Rows: recipe.Locator{Selector: ".card"}}
	for _, clicked := range []string{".card:first-child h2 a", ".card:last-child h2 a", ".card:last-child .amount", ".card:first-child > a"} {
		r = revise(t, e, engine.Revision{Recipe: r, Part: engine.FieldPart, Click: page.Pick{Selector: clicked}})
	}
	require.Equal(t, "title|link|price|image\nOak|https://shop.test/trees/oak|$24|https://shop.test/oak.jpg", strings.Join(strings.Split(tableText(t, e, r), "\n")[:2], "\n"))
	r = revise(t, e, engine.Revision{Recipe: r, Part: engine.FieldPart, Field: "price", Click: page.Pick{Selector: ".sold-out"}})
	require.Equal(t, recipe.Field{Name: "price", Selector: ".sold-out"}, r.Fields[2])
	_, err := e.Revise(t.Context(), engine.Revision{Recipe: r, Part: engine.FieldPart, Click: page.Pick{Selector: "#outside"}})
	require.ErrorContains(t, err, "none of the table's rows")
}

func TestABadFieldSelectorIsNamed(t *testing.T) {
	r := recipe.Recipe{Version: recipe.Version, Rows: recipe.Locator{Selector: ".card"}, Fields: []recipe.Field{{Name: "price", Selector: "span["}}}
	_, err := openShop(t, treeCards).Extract(t.Context(), r, nil)
	require.True(t, fault.Is(err, fault.InvalidSelector))
	require.ErrorContains(t, err, `"price"`)
}

func TestTheNextLinkHoldsOnLaterPages(t *testing.T) {
	for _, c := range []struct{ first, second, last string }{
		{`<a href=?2 class=page>2</a><a href=?2 class="page next" id=it>»</a>`, `<a href=?1 class=page>«</a><a href=?3 class="page next">»</a>`, `<a href=?2 class=page>«</a>`},
		{`<a href=?2 class=btn><span id=it>Next</span></a>`, `<a href=?1 class=btn>Previous</a><a href=?3 class=btn>Next</a>`, `<a href=?2 class=btn>Previous</a>`},
		{`<li class=next><a href=?2><i id=it></i></a><li class=next><a href=?2><i></i></a>`, `<li><a href=?1></a><li class=next><a href=?3></a>`, `<li class="next disabled"><a href=#></a>`},
	} {
		click := engine.Revision{Part: engine.NextPart, Click: page.Pick{Selector: "#it"}, Settings: settings.Settings{NeverAttributes: []string{"id"}}}
		locator := *revise(t, openShop(t, c.first), click).Next
		pager, err := openShop(t, c.second).FindPager(t.Context(), locator)
		require.NoError(t, err)
		require.Equal(t, "https://shop.test/trees/?3", pager.Link, locator)
		pager, err = openShop(t, c.last).FindPager(t.Context(), locator)
		require.NoError(t, err)
		require.Nil(t, pager, locator)
	}
}

func TestAPageNumberIsNoNextLink(t *testing.T) {
	e := openShop(t, `<p class=pages><a href=?2>2</a><a href=?3>3</a></p>`)
	for _, clicked := range []string{"a:first-child", "a:last-child"} {
		_, err := e.Revise(t.Context(), engine.Revision{Part: engine.NextPart, Click: page.Pick{Selector: clicked}})
		require.ErrorContains(t, err, "not a page number")
	}
}

func BenchmarkExtract(b *testing.B) {
	for _, rows := range []int{500, 5000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			e := openShop(b, "<table>"+strings.Repeat(`<tr><td><a href=/a>Oak</a><td>1<tr><td><a href=/b>Elm</a><td>2`, rows/2))
			r := proposeRecipe(b, e, "tr")
			for b.Loop() {
				table, err := e.Extract(b.Context(), r, nil)
				require.NoError(b, err)
				require.Len(b, table.Rows, rows)
			}
		})
	}
}
