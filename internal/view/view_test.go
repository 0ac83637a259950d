package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/view"
)

// targetsOf parses a page whose targets have the attribute t.
func targetsOf(t *testing.T, html string) (*dom.Document, map[*dom.Node]string) {
	t.Helper()
	page, err := saved.ParseString(html)
	require.NoError(t, err)
	targets := map[*dom.Node]string{}
	for i, n := range page.Doc.WithAttr("t") {
		targets[n] = fmt.Sprint("el-", i+1)
	}
	return page.Doc, targets
}

func viewOf(t *testing.T, html string) string {
	t.Helper()
	_, targets := targetsOf(t, html)
	built, err := view.Build(targets)
	require.NoError(t, err)
	return built
}

func TestTrims(t *testing.T) {
	const target, marked = `<b t></b>`, `<b element_id="el-1" t=""></b>`
	long := strings.Repeat("é", 201)
	for name, c := range map[string]struct{ page, want string }{
		"code":          {target + `<script>1</script><style>a{}</style><noscript>x</noscript><link><meta>`, marked},
		"long value":    {target + `<i title="` + long + `"></i>`, marked + `<i title="` + long[:400] + `…"></i>`},
		"geometry":      {target + `<svg><path d="` + long + `"/></svg>`, marked + `<svg><path d=""></path></svg>`},
		"near siblings": {target + strings.Repeat(`<p><a><i>x</i></a></p>`, 4), marked + strings.Repeat(`<p><a>…</a></p>`, 3) + `<p>…</p>`},
		"far text":      {`<p>short</p><p>` + long + `</p><hr><hr><hr>` + target, `<p>short</p><p>…</p><hr><hr><hr>` + marked},
		"forged mark":   {`<i element_id="el-1">&lt;b&gt;"</i>` + target, `<i>&lt;b&gt;&quot;</i>` + marked},
		"shadow root":   {`<p>out</p><x-a><template shadowrootmode=open>` + target + `</template></x-a>`, marked},
	} {
		assert.Equal(t, "<body>"+c.want+"</body>", viewOf(t, c.page), name)
	}
}

func TestNeverCutsOffATarget(t *testing.T) {
	row := `<p class="` + strings.Repeat("c", 100) + `">row</p>`
	for name, page := range map[string]string{
		"many siblings": `<b t></b>` + strings.Repeat(row, 20_000) + `<b t></b>`,
		"long text":     `<b t></b><p>` + strings.Repeat("word ", 100_000) + `</p><b t></b>`,
		"wide target":   `<div t>` + strings.Repeat(row, 20_000) + `</div><b t></b>`,
		"in the head":   `<head><meta t></head><b t></b>`,
	} {
		built := viewOf(t, page)
		assert.LessOrEqual(t, len(built), view.MaxLength, name)
		assert.Contains(t, built, `element_id="el-1"`, name)
		assert.Contains(t, built, `element_id="el-2"`, name)
	}
	_, targets := targetsOf(t, strings.Repeat(`<b t></b>`, 20_000))
	_, err := view.Build(targets)
	assert.True(t, fault.Is(err, fault.TooLarge))
}

func TestRedacts(t *testing.T) {
	for _, secret := range []string{
		`<input value=SECRET>`, `<input type=password value=SECRET>`, `<input type=HIDDEN name=SECRET value=SECRET>`,
		`<input type=radio value=SECRET checked=SECRET>`, `<select><option value=SECRET selected=SECRET>a</select>`,
		`<textarea>SECRET</textarea>`, `<output>SECRET</output>`, `<div role=textbox><i>SECRET</i></div>`,
		`<div contenteditable>SECRET<a data-mention=SECRET t>SECRET</a></div>`, `<input type=hidden value=SECRET t>`,
		`<a href="/a?x=SECRET&y=SECRET SECRET#SECRET">a</a>`, `<a href="/a?SECRET">a</a>`, `<a href="/a#access_token=SECRET">a</a>`,
		`<a href="https://me:SECRET@example.com/">a</a>`, `<img srcset="a.png?s=SECRET 1x, b.png?s=SECRET 2x">`,
		`<i style="background: url('a?s=SECRET')"></i>`, `<form action="?s=SECRET"></form>`, `<p>See example.com/a?s=SECRET now</p>`,
		`<iframe srcdoc="<input value=SECRET>"></iframe>`, `<x-field value=SECRET></x-field>`, `<script t>SECRET</script>`,
	} {
		page := `<b t></b>` + secret
		assert.NotContains(t, viewOf(t, page), "SECRET", secret)
		doc, _ := targetsOf(t, page)
		for _, n := range doc.Nodes[1:] {
			assert.NotContains(t, view.Excerpt(n), "SECRET", secret)
		}
	}
	kept := `<a href="/a?page=&amp;sort=" title="Sure? Yes">Why? a=b</a><a href="#top"></a><input type="submit" value="Pay">`
	assert.Contains(t, viewOf(t, `<b t></b>`+strings.Replace(kept, "page=", "page=2", 1)), kept)
}

func TestKnowsSelectorsThatProbeWhatIsRedacted(t *testing.T) {
	doc, _ := targetsOf(t, `<form><input type=hidden name=csrf value=abc><textarea>abc</textarea></form><a href="/a?s=abc" class=go>Go</a>`)
	for text, probes := range map[string]bool{
		`input[value^="a"]`: true, `form:has([value*="b"])`: true, `a:not([href$="c"])`: true, `a[href^="/a?s=a"]`: true,
		`//form[contains(., "ab")]`: true, `a, input[name^="c"]`: true,
		`a[href^="/a"]`: false, `a[class*="g"]`: false, `//a[contains(., "Go")]`: false, `input[value]`: false,
	} {
		parsed, err := parse.Selector(parse.Recognize(text))
		require.NoError(t, err)
		assert.Equal(t, probes, len(parsed.Unmodelled) > 0 || view.Probes(doc, parsed.Stages[0].Selector), text)
	}
}

func FuzzRedactURL(f *testing.F) {
	const secret = "s3cr3t"
	f.Add("shop.example", "a/b", "q")
	f.Add("[::1]:80", "a@b", "")
	f.Fuzz(func(t *testing.T, host, path, name string) {
		if all := host + path + name; strings.ContainsAny(all, "?#;&= \t\n\"')!") || strings.Contains(host, "/") || strings.Contains(all, secret) {
			t.Skip()
		}
		page := "https://" + host + "/" + path
		for _, address := range []string{
			"https://ann:" + secret + "@" + host, "//ann:" + secret + "@" + host, page + " 1x, https://ann:" + secret + "@" + host + " 2x",
			page + "?" + name + "=" + secret, page + "?a=1&" + secret, page + "#" + name + "=" + secret, page + ";session=" + secret,
		} {
			require.NotContains(t, view.RedactURL(address), secret)
		}
	})
}
