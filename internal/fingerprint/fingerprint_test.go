package fingerprint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

var kinds = []fingerprint.Kind{fingerprint.Element, fingerprint.Field, fingerprint.List}

func parse(t testing.TB, html string) *dom.Document {
	t.Helper()
	page, err := saved.ParseString(html)
	require.NoError(t, err)
	return page.Doc
}

func take(t testing.TB, kind fingerprint.Kind, n *dom.Node) string {
	encoded, err := fingerprint.Reader{Kind: kind, Settings: &settings.Settings{}}.Take([]*dom.Node{n}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestWhatWasTypedLeavesNoTrace(t *testing.T) {
	const form = `<form><label>Name <input name=who value="%[1]s"></label><label>Note <textarea>%[1]s</textarea></label>
		<div contenteditable><p>%[1]s <a href="/%[1]s" title="%[1]s">%[1]s</a></p></div><x-field value="%[1]s"></x-field><button>Send</button></form>`
	one, other := parse(t, fmt.Sprintf(form, "hunter2")), parse(t, fmt.Sprintf(form, "another password"))
	for _, kind := range kinds {
		for i, n := range one.Nodes[1:] {
			assert.Equal(t, take(t, kind, n), take(t, kind, other.Nodes[i+1]))
		}
	}
}

func TestSecretsAreNotReadable(t *testing.T) {
	doc := parse(t, `<p>Signed in as ada@example.com</p>
		<a class=x href="https://ada:s3cret@example.com/reset/s3cret?token=s3cret#s3cret">Reset</a>
		<a class=x href=/>Open https://ada:s3cret@example.com/s3cret?token=s3cret</a>
		<img class=x src="/a.png?sig=s3cret" alt="/a.png?sig=s3cret" data-key=s3cret>
		<code class=x>key_s3cret4f9Xk27Lq0Zr81mB</code>
		<a class=x>example.com/invite/s3cret</a>`)
	for _, n := range doc.WithClass("x") {
		encoded := take(t, fingerprint.Element, n)
		assert.NotContains(t, encoded, "s3cret")
		assert.NotContains(t, encoded, "ada")
	}
	assert.NotContains(t, take(t, fingerprint.Field, doc.WithTag("p")[0]), "ada")
}

// shop has 3,000 elements, with 300 twins of each button.
func shop() string {
	var html strings.Builder
	html.WriteString(`<div id=app><div class=layout><main class="page wide"><h1>Catalogue</h1><ul class=results>`)
	for i := range 300 {
		fmt.Fprintf(&html, `<li class=card><div class=card__body><h2><a href=/item/%d>Item %[1]d</a></h2><img src=/%[1]d.png alt=""><p>All about <b>item %[1]d</b>.</p>`+
			`<div class=actions><span class=price>$%[1]d</span><button class="btn primary">Add to cart</button></div></div>`, i)
	}
	return html.String()
}

func TestFingerprintsAreSmallAndSurviveStorage(t *testing.T) {
	doc := parse(t, shop()+"<p title='"+strings.Repeat("long ", 1000)+"'>"+strings.Repeat("語", 10_000))
	for _, kind := range kinds {
		for _, n := range append(doc.Nodes[1:30:30], doc.Nodes[len(doc.Nodes)-12:]...) {
			encoded := take(t, kind, n)
			assert.Less(t, len(encoded), 1500)
			parsed, err := fingerprint.Parse([]byte(encoded))
			require.NoError(t, err)
			assert.Equal(t, fingerprint.Reader{Kind: kind, Settings: &settings.Settings{}}.Take([]*dom.Node{n}), parsed)
		}
	}
}

func BenchmarkTake(b *testing.B) {
	doc := parse(b, shop())
	for _, tag := range []string{"h1", "a", "img", "button"} {
		all := doc.WithTag(tag)
		b.Run(tag, func(b *testing.B) {
			var encoded string
			for b.Loop() {
				encoded = take(b, fingerprint.Element, all[len(all)/2])
			}
			b.ReportMetric(float64(len(encoded)), "bytes")
		})
	}
}
