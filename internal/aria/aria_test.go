package aria_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

func marked(t *testing.T, html string) *dom.Node {
	t.Helper()
	page, err := saved.ParseString(html)
	require.NoError(t, err)
	return page.Doc.WithAttr("it")[0]
}

func TestRolesAndNames(t *testing.T) {
	for _, c := range []struct{ html, role, name string }{
		{`<a it>No link</a>`, "", ""},
		{`<a it href=#>A <img alt=b><i hidden>c</i><p>d</p></a>`, "link", "A b d"},
		{`<button it aria-label=a aria-labelledby="x y">b</button><i id=y>d</i><i id=x hidden>c</i>`, "button", "c d"},
		{`<label for=x>A</label><label>B <input it id=x type=checkbox></label>`, "checkbox", "A B"},
		{`<input it type=nonsense placeholder=A>`, "textbox", "A"},
		{`<input it type=submit>`, "button", "Submit"},
		{`<main><header it>`, "", ""},
		{`<table><tr><th it>A<td>b</table>`, "rowheader", "A"},
		{`<table><tr><th it scope=rows>A<th>b</table>`, "columnheader", "A"},
		{`<button it role=none>A</button>`, "button", "A"},
		{`<fieldset disabled><button it role=none>A</button>`, "none", ""},
		{`<x-a><template shadowrootmode=open><h1 it><slot name=a>b</slot><slot name=c>d</slot></h1></template><i slot=a>A</i></x-a>`, "heading", "A d"},
		{`<button it>A <input value=typed></button>`, "button", "A " + dom.Withheld},
	} {
		n := marked(t, c.html)
		assert.Equal(t, c.role, aria.Role(n), c.html)
		assert.Equal(t, c.name, aria.Name(n), c.html)
	}
}

func TestANameMayTakeAControlFromInsideAnotherOfItsParts(t *testing.T) {
	n := marked(t, `<input it aria-labelledby="a b"><p id=a><i aria-label=A><input type=checkbox id=b aria-label=B></i>C</p>`)
	assert.Equal(t, "AC B", aria.Name(n))
	assert.True(t, aria.MightBeNamed(n, "acb"))
}

func TestHidden(t *testing.T) {
	for html, want := range map[string]bool{
		`<b it>`: false, `<p aria-hidden=TRUE><b it>`: true, `<p hidden><b it>`: true, `<details><b it>`: true, `<details><summary it>`: false,
		`<select><optgroup it>`: true, `<select multiple><optgroup it>`: false,
	} {
		assert.Equal(t, want, aria.Hidden(marked(t, html)), html)
	}
}

// The search for a name looks only at what WithRole and MightBeNamed let through.
func TestTheSearchMissesNoElement(t *testing.T) {
	sample.Check(t, func(t *rapid.T, dice sample.Dice) {
		html := sample.Page(dice)
		page, err := saved.ParseString(html)
		require.NoError(t, err)
		for _, n := range sample.Elements(page.Doc) {
			for _, pred := range sample.Locators(n) {
				if pred.Name != "" {
					require.True(t, dom.Holds(aria.WithRole(page.Doc, pred.Name), n), pred.Name)
					require.True(t, aria.MightBeNamed(n, dom.Squash(pred.Value)), "<%s> %q in %q", n.Tag, pred.Value, html)
				}
			}
		}
	})
}
