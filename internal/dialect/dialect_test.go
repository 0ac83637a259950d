package dialect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

type (
	pred = selector.Pred
	step = selector.Step
)

func only(p pred) selector.Selector { return selector.Of(selector.Any(p)) }

func equals(name, value string) selector.Selector {
	return only(selector.WithAttr(name, selector.Equals, value))
}

// A dialect that cannot say a selector has "". Playwright has "css" where it writes the same as CSS.
func TestPrint(t *testing.T) {
	a, b := step{Tag: "a"}, step{Tag: "b"}
	for _, c := range []struct {
		s                      selector.Selector
		css, xpath, playwright string
	}{
		{equals("id", "a"), `#a`, `//*[@id="a"]`, "css"},
		{equals("id", "1 >> \n"), `[id="1 >\3e  \a "]`, "//*[@id=\"1 >> \n\"]", "css"},
		{equals("@x", `"'`), `[\40 x="\"'"]`, `//*[@*[name()="@x"]=concat("",'"',"'")]`, "css"},
		{equals("x", `>>\`), `[x=">\3e \\"]`, "", "css"},
		{equals("xlink:href", "#a"), "", `//*[@*[name()="xlink:href"]="#a"]`, ""},
		{equals("data-testid", `a"`), `[data-testid="a\""]`, `//*[@data-testid='a"']`, `internal:testid=[data-testid="a\""s]`},
		{only(selector.WithClass("a:b")), `[class~="a:b"]`, `//*[contains(concat(" ",normalize-space(@class)," ")," a:b ")]`, "css"},
		{only(selector.WithAttr("x", selector.Suffix, "😀")), `[x$="😀"]`, "", "css"},
		{selector.Of(step{Tag: "svg", Foreign: true}), `svg`, `//*[local-name()="svg"]`, "css"},
		{selector.Of(step{Tag: "html"}.With(pred{Kind: selector.Root}), a.Via(selector.Child)), `html:root > a`, `/html/a`, "css"},
		{selector.Of(a.With(pred{Kind: selector.NthOfType, N: -2})), `a:nth-last-of-type(2)`, `//a[last()-1]`, "css"},
		{selector.Of(a, b.Via(selector.Next)), `a + b`, `//a/following-sibling::*[1][self::b]`, "css"},
		{selector.Of(a, b.Via(selector.NextInPage)), "", `//a/following::b[1]`, ""},
		{selector.Selector{Steps: []step{a}, Nth: 2}, "", `(//a)[2]`, `a >> nth=1`},
		{selector.Selector{Steps: []step{a}, Or: [][]step{{b}}}, `a, b`, `//a | //b`, "css"},
		{only(selector.Having(a.With(selector.Having(b)))), "", `//*[.//a[.//b]]`, `* >> internal:has="a:has(b)"`},
		{selector.Of(a.Via(selector.Child).With(selector.Having(b.Via(selector.Child)))), "", `/a[b]`, ""},
		{only(pred{Kind: selector.TopChild, N: 2}), `:nth-child(2 of :not(* > *))`, "", "css"},
		{only(pred{Kind: selector.Text, Value: "a b"}), "", `//*[normalize-space()="a b"]`, ""},
		{only(pred{Kind: selector.Role, Name: "link", Op: selector.Contains, Value: `\`}), "", "", `internal:role=link[name="\\"i]`},
		{selector.Of(a, selector.Any(pred{Kind: selector.Wording, Value: "<b>"})), "", "", `a >> internal:text="<b>"s`},
	} {
		if c.playwright == "css" {
			c.playwright = c.css
		}
		for kind, want := range map[selector.Dialect]string{selector.CSS: c.css, selector.XPath: c.xpath, selector.Playwright: c.playwright} {
			text, ok := dialect.Print(kind, c.s)
			assert.Equal(t, want, text, kind)
			assert.Equal(t, want != "", ok)
		}
	}
}

func TestAChainSplitsWhereItWasJoined(t *testing.T) {
	awkward, _ := dialect.Print(selector.CSS, equals("x", " >> css="))
	chain := dialect.Inside(dialect.Inside("a", selector.CSS, awkward), selector.CSS, "b")
	assert.Equal(t, []string{"a", awkward, "b"}, dialect.SplitChain(chain))
}
