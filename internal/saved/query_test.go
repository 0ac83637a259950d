package saved_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func TestQueriesMeanWhatTheyDoInABrowser(t *testing.T) {
	parsed, err := saved.ParseString(`<body id=body><ul id=list><li id=one><a id=link>x</a><li id=two><p id=deep><a id=inner></a></ul>
		<svg id=svg viewBox="0"><linearGradient id=fill /><a id=shape xlink:href="#a"></a></svg><input id=field value=kept>
		<x-a id=host><template shadowrootmode=open><b id=top><b id=nested></b></b></template></x-a>`)
	require.NoError(t, err)
	for _, c := range []struct{ within, text, want string }{
		{"", `li:nth-child(odd)`, "one"},
		{"", `:is(p, svg) > a`, "inner shape"},
		{"", `li:has(> a), li:has(+ li)`, "one"},
		{"", `linearGradient, [viewBox]`, "svg fill"},
		{"", `:scope > body`, "body"},
		{"", `css=#host >> css=b:nth-child(1 of :not(* > *)):is(:host > *, :scope > *)`, "top"},
		{"", `css=#list >> css=li`, ""},
		{"two", `:scope > *`, "deep"},
		{"two", `ul :is(a, b)`, "inner"},
		{"host", `css=:scope >> css=b`, "top nested"},
		{"", `//a`, "link inner"},
		{"", `//svg`, ""},
		{"", `//*[name()="svg"]/*[local-name()="a"]`, "shape"},
		{"", `//*[@*[name()="xlink:href"]="#a"][true()]`, "shape"},
		{"", `//input[@value="kept"]`, "field"},
		{"", `//p | //a[text()="x"] | //a/@id`, "link deep"},
		{"two", `.//a`, "inner"},
		{"two", `//a[text()]`, "link"},
		{"two", `../li[1]`, "one"},
	} {
		var within dom.ID
		if c.within != "" {
			within = parsed.Doc.Root.ElementByID(c.within).ID
		}
		found, err := page.Top(parsed).Run(t.Context(), page.Typed(c.text, nil), within)
		require.NoError(t, err, c.text)
		assert.Equal(t, c.want, sample.Marks(found), c.text)
	}
	for text, want := range map[string]string{`a[`: "character 3", `:is(a b)`: "needs a browser", `//a[ends-with(@b, "c")]`: "XPath 1.0"} {
		_, err := page.Top(parsed).Run(t.Context(), page.Typed(text, nil), 0)
		assert.ErrorContains(t, err, want)
	}
}
