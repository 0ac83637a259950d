package main

import (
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
