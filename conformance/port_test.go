package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
)

// fresh returns the outline of a whole new snapshot. The script serves one index at a time, so
// the next read of any other is whole too.
func fresh(t *testing.T) string {
	t.Helper()
	top := page.Top(shared.tab.Port())
	require.NoError(t, top.Sync(t.Context()))
	return sample.Outline(top.Doc.Root)
}

func TestAPatchedIndexEqualsAFreshSnapshot(t *testing.T) {
	mutations, err := os.ReadFile("testdata/mutate.js")
	require.NoError(t, err)
	eachPage(t, func(t *testing.T, e *engine.Engine, dice sample.Dice) {
		inPage(t, string(mutations))
		for range 4 {
			require.NoError(t, e.Top.Sync(t.Context()))
			doc := e.Top.Doc
			for range 1 + dice(5) {
				sample.Outline(doc.Root) // fills every cache that a patch must drop
				inPage(t, fmt.Sprintf("mutate(%d, %d)", 1+dice(1<<30), 1+dice(8)))
				require.NoError(t, e.Top.Sync(t.Context()))
			}
			require.Same(t, doc, e.Top.Doc, "a small change must come as a patch")
			require.Equal(t, fresh(t), sample.Outline(doc.Root))
		}
	})
}

func TestAFormsFieldsDoNotHideItsProperties(t *testing.T) {
	var fields strings.Builder
	for name := range strings.FieldsSeq(`id children childNodes parentNode firstChild nextSibling nodeType localName namespaceURI
		shadowRoot getAttribute getAttributeNames isConnected ownerDocument querySelectorAll checkVisibility assignedSlot
		evaluate designMode baseURI getElementsByTagName host`) {
		fmt.Fprintf(&fields, `<input name=%s><img name=%[1]s>`, name)
	}
	e := open(t, `<!doctype html><form id=real aria-label=Order>`+fields.String()+`</form><p>After</p>`)
	inPage(t, `document.forms[0].append(document.createElement('hr'))`)
	for _, text := range []string{"#real > hr", "//form/hr", "role=form >> hr", "form + p"} {
		_, err := e.Top.FindOne(t.Context(), page.Typed(text, nil))
		require.NoError(t, err)
	}
	require.Equal(t, shared.site+"/", e.Top.BaseURL)
}

func TestWhatIsTypedReachesNeitherTheIndexNorACandidate(t *testing.T) {
	e := open(t, `<!doctype html><label>Name <input id=a oninput="this.setAttribute('value', this.value)"></label><input type=password>
		<textarea oninput="this.textContent = this.value"></textarea><button><div contenteditable><b>x</b></div></button>`)
	require.NoError(t, call(nil, `for (const field of await page.locator('input, textarea, [contenteditable]').all()) await field.fill('hunter')`, nil))
	require.NoError(t, e.Top.Sync(t.Context()))
	require.Equal(t, dom.Withheld, e.Top.Doc.Root.ElementByID("a").Attr("value"))
	require.NotContains(t, sample.Outline(e.Top.Doc.Root), "hunter")
	for _, element := range everyElement(t, e.Top) {
		offered, err := json.Marshal(candidates(t, e, element))
		require.NoError(t, err)
		require.NotContains(t, string(offered), "hunter")
		require.NotContains(t, string(offered), dom.Withheld)
	}
}

func TestARegionThatBecomesEditableIsWithheld(t *testing.T) {
	for _, change := range []string{`document.querySelector('div').contentEditable = true`, `document.designMode = 'on'`} {
		e := open(t, `<!doctype html><div><p>draft</p></div>`)
		inPage(t, change+`; document.querySelector('p').firstChild.data = 'hunter'`)
		require.NoError(t, e.Top.Sync(t.Context()))
		require.NotContains(t, sample.Outline(e.Top.Doc.Root), "hunter", change)
	}
}

func TestLimits(t *testing.T) {
	e := open(t, `<!doctype html><div hidden></div>`)
	nest := func(levels int) string {
		return fmt.Sprintf(`let n = document.createElement('b'); for (let i = 1; i < %d; i++) { const outer = document.createElement('b'); outer.append(n); n = outer }
			document.querySelector('div').replaceChildren(n)`, levels)
	}
	const above = 3 // html, body, div
	for _, c := range []struct{ name, change, refusal string }{
		{"as deep as allowed", nest(dom.MaxDepth - above), ""},
		{"deeper", nest(dom.MaxDepth - above + 1), "2000 deep"},
		{"too many", fmt.Sprintf(`document.querySelector('div').innerHTML = '<br>'.repeat(%d)`, dom.MaxElements), "500000 elements"},
		{"too much text", `document.querySelector('div').textContent = 'x'.repeat(21e6)`, "characters"},
		{"usable again", fmt.Sprintf(`const div = document.querySelector('div'); div.replaceChildren(); div.title = 'x'.repeat(%d)`, dom.MaxValue+1), ""},
	} {
		inPage(t, c.change)
		if err := e.Top.Sync(t.Context()); c.refusal == "" {
			require.NoError(t, err, c.name)
		} else {
			require.True(t, fault.Is(err, fault.TooLarge), "%s: %v", c.name, err)
			require.ErrorContains(t, err, c.refusal)
		}
	}
	require.Equal(t, strings.Repeat("x", dom.MaxValue)+dom.Withheld, e.Top.Doc.WithTag("div")[0].Attr("title"))
}
