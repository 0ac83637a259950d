package inspect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func TestFragility(t *testing.T) {
	for text, want := range map[string][]inspect.Risk{
		`form [data-testid=save]`:   nil,
		`role=button[name="Save"]`:  nil,
		`.mt-4.css-1x2y3z.active`:   {inspect.Generated, inspect.State, inspect.Styling},
		`#item-12`:                  {inspect.Numbered},
		`/html/body/div[2]/a`:       {inspect.Position, inspect.Structure},
		`li:nth-child(odd) a:hover`: {inspect.State, inspect.Position},
		`//a[@class="card wide"]`:   {inspect.Styling},
		`//a[text()="3 items"]/..`:  {inspect.Content},
		`a[href="/a?utm_source=b"]`: {inspect.Generated},
		`[aria-expanded=true]`:      {inspect.State},
		`[data-v-7ba5bd90]`:         {inspect.Generated},
		`text=Save >> nth=1`:        {inspect.Position},
		`[data-legacy=a]`:           {inspect.Barred},
		`iframe:nth-child(2) >> internal:control=enter-frame >> a`: {inspect.Position},
	} {
		var risks []inspect.Risk
		for _, finding := range inspect.Fragility(page.Typed(text, nil), &settings.Settings{NeverAttributes: []string{"data-legacy"}}) {
			risks = append(risks, finding.Risk)
		}
		assert.Equal(t, want, risks, text)
	}
}

func TestAdviceNamesATestID(t *testing.T) {
	for _, c := range []struct {
		html     string
		settings settings.Settings
		want     string
	}{
		{html: `<button>Save "3" drafts</button>`, want: `data-testid="save-drafts-button"`},
		{html: `<i data-cy=a></i><button>Save</button>`, want: `data-cy="save-button"`},
		{html: `<p class=cart><i data-testid=save-button></i><button>Save</button>`, want: `data-testid="cart-save-button"`},
		{html: `<p class=tabs><button>A</button><button>B</button>`, want: `data-testid="tabs-item"`},
		{html: `<button><textarea>secret</textarea></button>`, want: `data-testid="button"`},
		{`<button>Save</button>`, settings.Settings{TestIDAttributes: []string{"qa"}}, `qa="save-button"`},
		{`<button>Save</button>`, settings.Settings{NeverAttributes: []string{"data-*"}}, ``},
	} {
		parsed, err := saved.ParseString(c.html)
		require.NoError(t, err)
		advice := inspect.Advise(selector.Candidate{Selector: "button:nth-child(2)", Score: 0.6}, parsed.Doc.WithTag("button"), &c.settings)
		assert.Equal(t, c.want, advice.TestID, c.html)
		assert.Contains(t, advice.Message, "weak: it counts positions")
		assert.Contains(t, advice.Message, c.want)
	}
}

func TestOnlyAWeakCandidateGetsAdvice(t *testing.T) {
	parsed, err := saved.ParseString(`<a id=home></a>`)
	require.NoError(t, err)
	links := parsed.Doc.WithTag("a")
	assert.Nil(t, inspect.Advise(selector.Candidate{Selector: "#home", Score: inspect.WeakScore}, links, &settings.Settings{}))
	assert.NotNil(t, inspect.Advise(selector.Candidate{Selector: "a", Score: inspect.WeakScore / 2}, links, &settings.Settings{}))
}

func TestAColumnIsNotWeakForItsPosition(t *testing.T) {
	page, err := saved.ParseString(`<table><tr><td>a<td class=x>b<tr><td>c<td class=x>d</table>`)
	require.NoError(t, err)
	column := selector.Candidate{Kind: selector.CSS, Selector: "td:nth-child(2)", Score: 0.9}
	assert.Nil(t, inspect.Advise(column, page.Doc.WithClass("x"), &settings.Settings{}))
}
