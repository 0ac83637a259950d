package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const shopPage = `<main><h1>Shop</h1><button data-testid=save id=keep>Save</button>
	<ul id=goods><li class=good><a href=/tea>Tea</a><li class="good ad"><a href=/ad>Ad</a><li class=good><a href=/jam>Jam</a><li class=good><a href=/oil>Oil</a></ul>
	<iframe id=help srcdoc="<button id=ask>Ask</button>"></iframe></main>`

func TestSelectAndTestAgreeOnALiveAndASavedPage(t *testing.T) {
	openPage(t, shopPage)
	for name, source := range map[string][]string{"live": nil, "saved": {"--html", tempFile(t, "shop.html", shopPage)}} {
		t.Run(name, func(t *testing.T) {
			with := func(args ...string) []string { return append(args, source...) }
			best := func(args ...string) offered { return succeedAs[selection](t, with(args...)...).Candidates[0] }
			require.Contains(t, succeed(t, with("snapshot")...), `e2 button "Save" testid="save"`)

			require.Regexp(t, `^page\..*save`, best("select", "e2", "--as", "playwright-python").Code)
			require.NotContains(t, succeed(t, with("select", "e2", "--never-attribute", "data-*")...), "estid")
			require.Equal(t, []string{"#help"}, best("select", "#ask", "--frame", "iframe").Frames)
			require.Equal(t, 4, best("select", "li:first-child", "li:last-child", "li.ad", "--list").Count)
			require.Equal(t, 3, best("select", "li", "--list", "--exclude", ".ad").Count)
			require.Contains(t, best("select", "a", "--within", "li.ad", "--as", "selenium-python").Code, "parent.")
			refuse(t, "Ambiguous", with("select", "li")...)

			fragile := succeedAs[verdict](t, with("test", "body > main > :nth-child(2)")...)
			require.Equal(t, 1, fragile.Count)
			require.NotEmpty(t, fragile.Fragile)
			require.Contains(t, fragile.Sturdier[0].Selector, "save")
			none := holdfast(t, with("test", "nav")...)
			require.Equal(t, exitRefused, none.code)
			require.True(t, strings.HasPrefix(none.stdout, "matches: 0\n"))
		})
	}
}

func TestSavedHTMLOnStandardInput(t *testing.T) {
	got := holdfastWithInput(t, "\uFEFF<button>Café</button>\r\n", "snapshot", "--html", "-")
	require.Equal(t, outcome{stdout: "e1 button \"Café\"\n"}, got)
}

func TestPlaywrightsCSSEntersShadowRootsWhenItIsReadBack(t *testing.T) {
	const host = "<x-a><template shadowrootmode=open><button>Go</button></template></x-a>"
	site := servePages(t, map[string]string{"/": host + host + "<button>Stop</button>"})
	succeed(t, "open", site)
	for typed, want := range map[string]int{"button": 1, "css=button": 3, "page.locator('button')": 3, "page.locator('x-a button')": 2} {
		require.Equal(t, want, succeedAs[verdict](t, "test", typed).Count, typed)
	}
	for _, c := range succeedAs[selection](t, "select", "x-a >> button", "--list").Candidates {
		require.Equal(t, 2, succeedAs[verdict](t, "test", c.Selector).Count, c.Selector)
	}
	file := filepath.Join(t.TempDir(), "holdfast.json")
	succeed(t, "add", "go", site, "x-a >> button", "--list", "--file", file)
	require.Contains(t, succeed(t, "add", "all", site, "page.locator('x-a button')", "--list", "--keep", "--file", file), "css=x-a button (matches 2)")
	succeed(t, "check", file)

	openPage(t, "<p>1<p>2<p>3")
	require.Equal(t, 2, succeedAs[verdict](t, "test", "page.locator('p:nth-child(2n+1)')").Count)
}

func TestToolsThatEnterFramesByScriptAreNotOfferedForeignOnes(t *testing.T) {
	succeed(t, "open", servePages(t, map[string]string{
		"/":       `<iframe id=same src=/inner></iframe><iframe id=far src=OTHER/middle></iframe><iframe id=boxed sandbox src=/inner></iframe>`,
		"/middle": `<iframe src=/inner></iframe>`,
		"/inner":  `<button>Pay</button>`,
	}))
	for _, tool := range []string{"cypress", "chromedp"} {
		require.Contains(t, succeed(t, "select", "button", "--frame", "#same", "--as", tool), "contentDocument")
		refuse(t, "NoSelector", "select", "button", "--frame", "#far", "--frame", "iframe", "--as", tool)
		refuse(t, "NoSelector", "select", "button", "--frame", "#boxed", "--as", tool)
	}
	refuse(t, "NoSelector", "select", "button", "--frame", "iframe", "--as", "cypress", "--html", tempFile(t, "page.html", `<iframe sandbox srcdoc="<button>Pay</button>"></iframe>`))
}

func TestASelectorOfValuesIsNamedAsSuch(t *testing.T) {
	file := tempFile(t, "page.html", `<a href=/>Home</a>`)
	for _, typed := range []string{"//a/@href", "//a//text()", "a::text", "a::attr(href)"} {
		require.Contains(t, refuse(t, "InvalidSelector", "test", typed, "--html", file), "selects a value", typed)
	}
	succeed(t, "test", "//a[@href][text()]", "--html", file)
}

func TestAUnionHoldsNoPartThatTheOtherCovers(t *testing.T) {
	require.NotContains(t, succeed(t, "select", "h1", "--html", tempFile(t, "page.html", "<h1>Tea room</h1>")), "h1, h1")
}
