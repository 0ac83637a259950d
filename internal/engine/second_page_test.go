package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// remember passes the first page through JSON, as a worker that stops would.
func remember(t *testing.T, e *engine.Engine, picked recipe.Locator) (kept engine.FirstPage) {
	t.Helper()
	first, err := e.Remember(t.Context(), picked)
	require.NoError(t, err)
	stored, err := json.Marshal(first)
	require.NoError(t, err)
	require.NotContains(t, string(stored), "secret")
	require.NoError(t, json.Unmarshal(stored, &kept))
	return kept
}

func TestSelectorsForBothPages(t *testing.T) {
	for _, c := range []struct {
		name                             string
		mode                             agent.Mode
		first, onFirst, second, onSecond string
	}{
		{"a field that gains a twin", agent.Single, `<input value=secret><div class=buy><b class=price>$1</b></div>`, "b",
			`<div class=was><b class=price>$3</b></div><div class=buy><b class=price>$2</b></div>`, ".buy b"},
		{"a field with another name", agent.Single, `<p><i>x</i><b class=price>$1</b></p>`, "b", `<div><b>y</b><em class=offer>$2</em></div>`, "em"},
		{"a list that gains headings", agent.List, `<ul class=steps><li class=a>1<li class=a>2<li class=a>3</ul>`, "li",
			`<ul class=steps><li class="a group">Dough<li class=a>1<li class=a>2</ul>`, "li:not(.group)"},
		{"a list in a shadow root", agent.List, `<x-l><template shadowrootmode=open><p class=a>1<p class=a>2</template></x-l>`, "css=x-l >> css=p",
			`<x-l><template shadowrootmode=open><p class="a ad">0<p class=a>1<p class=a>2</template></x-l>`, "css=x-l >> css=p:not(.ad)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			first, second := openShop(t, c.first), openShop(t, c.second)
			kept := remember(t, first, recipe.Locator{Selector: c.onFirst})
			result, err := second.OnBothPages(t.Context(), kept, recipe.Locator{Selector: c.onSecond}, c.mode, settings.Settings{})
			require.NoError(t, err)
			for _, candidate := range result.Candidates {
				for e, picked := range map[*engine.Engine]string{first: c.onFirst, second: c.onSecond} {
					_, wanted, err := e.Top.Find(t.Context(), page.Typed(picked, nil))
					require.NoError(t, err)
					_, found, err := e.Top.Find(t.Context(), candidate)
					require.NoError(t, err)
					require.Equal(t, page.IDs(wanted), page.IDs(found), candidate.Selector)
				}
			}
		})
	}
}

func TestContradictoryPicksAreRefused(t *testing.T) {
	const html = `<p><b>1</b><b>2</b></p>`
	kept := remember(t, openShop(t, html), recipe.Locator{Selector: "b:first-child"})
	_, err := openShop(t, html).OnBothPages(t.Context(), kept, recipe.Locator{Selector: "b:last-child"}, agent.Single, settings.Settings{})
	require.ErrorContains(t, err, "no selector is exact on both pages")

	kept.Version++
	_, err = openShop(t, html).OnBothPages(t.Context(), kept, recipe.Locator{Selector: "b:first-child"}, agent.Single, settings.Settings{})
	require.True(t, fault.Is(err, fault.InvalidPayload))
}

func TestARecipeIsMendedOnASecondPage(t *testing.T) {
	first := openShop(t, `<ul id=all><li class=t><h2>Oak</h2><b class=price>$1</b><li class=t><h2>Elm</h2><b class=price>$2</b></ul><a class=next href=?2>»</a>`)
	second := openShop(t, `<ul id=all><li class="t ad">Buy<li class=t><h2>Fir</h2><i class=offer>$3</i><li class=t><h2>Yew</h2><i class=offer>$4</i></ul><a rel=next href=?3>on</a>`)
	r := revise(t, first, engine.Revision{Recipe: proposeRecipe(t, first, "li"), Part: engine.NextPart, Click: page.Pick{Selector: "a"}})
	kept := remember(t, first, r.Rows)
	for _, v := range []engine.Revision{
		{Part: engine.RowsPart, List: recipe.Locator{Selector: "h2"}},
		{Part: engine.FieldPart, Field: "price", Click: page.Pick{Selector: "li:last-child i"}},
		{Part: engine.NextPart, Click: page.Pick{Selector: "a"}},
	} {
		v.Recipe, v.First = r, &kept
		r = revise(t, second, v)
	}
	require.Equal(t, "title|price\nOak|$1\nElm|$2", tableText(t, first, r))
	require.Equal(t, "title|price\nFir|$3\nYew|$4", tableText(t, second, r))
	for e, link := range map[*engine.Engine]string{first: "?2", second: "?3"} {
		pager, err := e.FindPager(t.Context(), *r.Next)
		require.NoError(t, err)
		require.Equal(t, "https://shop.test/trees/"+link, pager.Link)
	}
}
