package match_test

import (
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func TestNativeAndPiercing(t *testing.T) {
	page, err := saved.ParseString(`<dl id=dl><dt id=a>Price</dt><dd id=b>12</dd><dt id=c>Total price</dt><dd id=d><b id=e>1.5</b></dd></dl>
		<x-a id=host><template shadowrootmode=open><b id=top><b id=deep>Price</b></b></template><b id=light></b></x-a>
		<button id=shown>Save</button><button hidden>Save</button><label>Mail <input id=mail></label>`)
	require.NoError(t, err)
	for _, c := range []struct{ text, native, piercing string }{
		{`b`, "e light", "e top deep light"},
		{`x-a > b`, "light", "top light"},
		{`dt + dd:has(b), dt:first-child`, "a d", "a d"},
		{`#b ~ :not(dd)`, "c", "c"},
		{`b:nth-child(1 of :not(* > *))`, "", "top"},
		{`//dt[contains(.,"price")]/following::b[1]`, "e", "e"},
		{`//dt/following-sibling::*[number()>0][1]`, "b d", "b d"},
		{`(//dt)[last()]`, "c", "c"},
		{`text=price`, "a c", "a c deep"},
		{`internal:text="Price"s`, "a", "a deep"},
		{`dd >> internal:text="12"s`, "b", "b"},
		{`dl >> internal:has-text="total"i`, "dl", "dl"},
		{`role=button[name="Save"]`, "shown", "shown"},
		{`internal:label="Mail"s`, "mail", "mail"},
	} {
		parsed, err := parse.Selector(parse.Recognize(c.text))
		require.NoError(t, err)
		s := parsed.Stages[0].Selector
		assert.Equal(t, c.native, sample.Marks(match.Native(page.Doc.Root).All(s)), c.text)
		assert.Equal(t, c.piercing, sample.Marks(match.Piercing(page.Doc.Root).All(s)), c.text)
	}
}

func TestTheIndexAgreesWithCascadia(t *testing.T) {
	compared := 0
	sample.Check(t, func(t *rapid.T, dice sample.Dice) {
		// Cascadia knows no shadow roots or namespaces, and looks into templates.
		source := strings.NewReplacer("<template", "<div", "</template", "</div", "xlink:href", "href").Replace(sample.Page(dice))
		page, err := saved.ParseString(source)
		require.NoError(t, err)
		root, err := html.Parse(strings.NewReader(source))
		require.NoError(t, err)
		orders := map[*html.Node]int32{}
		for i, n := range cascadia.QueryAll(root, cascadia.MustCompile("*")) {
			orders[n] = int32(i + 1)
		}
		for range 20 {
			s, css := sample.Selector(dice, page.Doc, selector.CSS)
			group, err := cascadia.ParseGroup(css)
			if err != nil || strings.Contains(css, "Gradient") || strings.Contains(css, "Units") {
				continue
			}
			want := []int32{}
			for _, n := range cascadia.QueryAll(root, group) {
				want = append(want, orders[n])
			}
			compared++
			require.Equal(t, want, sample.Orders(match.Native(page.Doc.Root).All(s)), css)
		}
	})
	require.Greater(t, compared, 1000)
}

func TestTypeIgnoresCaseAsInCSS(t *testing.T) {
	page, err := saved.ParseString(`<input type="SUBMIT" name="GO"><input type="submit" name="go">`)
	require.NoError(t, err)
	count := func(name, value string) int {
		return len(match.Native(page.Doc.Root).All(selector.Of(selector.Any(selector.WithAttr(name, selector.Equals, value)))))
	}
	assert.Equal(t, 2, count("type", "submit"))
	assert.Equal(t, 1, count("name", "go"))
}
