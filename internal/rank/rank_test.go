package rank_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const richLink = `<nav><a href="/">Home</a>
	<a mark id="pricing-link" class="menu-pricing" data-testid="pricing" data-hook="plans" title="Our prices" href="/pricing">See pricing</a></nav>`

func texts(all []selector.Candidate) string {
	var out strings.Builder
	for _, c := range all {
		fmt.Fprintln(&out, c.Selector)
	}
	return out.String()
}

func TestTestIDsOutrankTheModel(t *testing.T) {
	n := marked(t, richLink)
	first := candidates(n, rank.Element, settings.Settings{})[0]
	assert.Equal(t, `[data-testid="pricing"]`, first.Selector)
	assert.Equal(t, []string{"test id"}, first.Reasons)
	assert.Equal(t, `[data-hook="plans"]`, candidates(n, rank.Element, settings.Settings{TestIDAttributes: []string{"data-hook"}})[0].Selector)
}

func TestEarlierTestIDAttributesWin(t *testing.T) {
	n := marked(t, `<button mark data-qa="second" data-hook="first"></button>`)
	assert.Equal(t, `[data-hook="first"]`, candidates(n, rank.Auto, settings.Settings{TestIDAttributes: []string{"data-hook", "data-qa"}})[0].Selector)
}

func TestSettingsBarAnchors(t *testing.T) {
	for name, c := range map[string]struct {
		settings settings.Settings
		barred   []string
	}{
		"attributes": {settings.Settings{NeverAttributes: []string{"data-*", "id", "href"}}, []string{"data-", "pricing-link", "href"}},
		"patterns":   {settings.Settings{NeverPatterns: []string{"*pric*"}}, []string{"pric"}},
		"text":       {settings.Settings{NoText: true}, []string{"See", "Our", "Home"}},
	} {
		t.Run(name, func(t *testing.T) {
			n := marked(t, richLink)
			for _, r := range rank.Single(match.Piercing(n.Doc.Root), n, rank.Element, &c.settings) {
				require.True(t, c.settings.AllowsSelector(r.Selector))
			}
			printed := texts(candidates(n, rank.Element, c.settings))
			require.NotEmpty(t, printed)
			for _, barred := range c.barred {
				assert.NotContains(t, printed, barred)
			}
		})
	}
}

func TestAFieldNeverQuotesItself(t *testing.T) {
	n := marked(t, `<article><h1>Soup</h1><p>By <a mark href="/people/ann-lee" title="More by Ann Lee">Ann Lee</a></p><p><a href="/x">Print</a></p></article>`)
	assert.NotContains(t, strings.ToLower(texts(candidates(n, rank.Field, settings.Settings{}))), "ann")
	assert.Contains(t, strings.ToLower(texts(candidates(n, rank.Element, settings.Settings{}))), "ann")
}

func TestLeadingCandidatesRestOnDifferentAnchors(t *testing.T) {
	all := candidates(marked(t, richLink), rank.Element, settings.Settings{})
	for _, changed := range []string{`data-testid="pricing"`, `id="pricing-link"`, `See pricing`, `href="/pricing"`} {
		after := marked(t, strings.Replace(richLink, changed, "", 1))
		assert.True(t, slices.ContainsFunc(all[:4], func(c selector.Candidate) bool {
			return len(match.Piercing(after.Doc.Root).All(c.Source.Selector)) == 1
		}), "without %s nothing is left of\n%s", changed, texts(all))
	}
	assert.Contains(t, texts(all), `internal:role=link[name="See pricing"`)
}

func TestAPositionIsSaidToBeOne(t *testing.T) {
	first := candidates(marked(t, `<div><i></i><i mark></i><i></i></div>`), rank.Auto, settings.Settings{})[0]
	assert.Contains(t, first.Reasons, "depends on position")
	assert.Less(t, first.Score, inspect.WeakScore)
}

func TestRateAgreesWithSingle(t *testing.T) {
	n, s := marked(t, richLink), &settings.Settings{}
	m := match.Piercing(n.Doc.Root)
	byID := selector.Of(selector.Any(selector.WithAttr("id", selector.Equals, "pricing-link")))
	assert.Contains(t, rank.Single(m, n, rank.Element, s), rank.Rate(m, n, byID, rank.Element, s))
}

func TestTextThatAnEditorRepeatsIsNoAnchorAlone(t *testing.T) {
	n := marked(t, `<main><p mark>Quarterly report</p></main><div contenteditable><p>The <b>quarterly</b> report, draft</p></div>`)
	for _, c := range candidates(n, rank.Element, settings.Settings{}) {
		if c.Kind == selector.Playwright {
			assert.Contains(t, c.Selector, "main")
		}
	}
}

func TestCredentialsAndPortsStayOutOfSelectors(t *testing.T) {
	for _, origin := range []string{"http://ann:pw@shop.example", "http://localhost:3000"} {
		printed := texts(candidates(marked(t, `<a href="/"></a><a mark href="`+origin+`/reports"></a>`), rank.Auto, settings.Settings{}))
		assert.Contains(t, printed, "/reports")
		assert.NotRegexp(t, "pw|3000", printed)
	}
}
