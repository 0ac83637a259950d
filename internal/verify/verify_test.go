package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

func ranked(t *testing.T, anchor, text string) selector.Ranked {
	t.Helper()
	parsed, err := parse.Selector(parse.Recognize(text))
	require.NoError(t, err)
	return selector.Ranked{Selector: parsed.Stages[0].Selector, Anchor: anchor}
}

func open(t require.TestingT, html string) (*saved.Page, *engine.Engine) {
	parsed, err := saved.ParseString(html)
	require.NoError(t, err)
	return parsed, engine.New(parsed)
}

func texts(candidates []selector.Candidate) []string {
	var all []string
	for _, c := range candidates {
		all = append(all, c.Selector)
	}
	return all
}

func TestFinalistsDifferInTheirAnchorsAndCoverEachDialect(t *testing.T) {
	parsed, _ := open(t, `<button id=save class=primary>Save</button>`)
	target := verify.Target{Members: parsed.Doc.WithTag("button"), Scope: parsed.Doc.Root}
	finalists := verify.Finalists(target, []selector.Ranked{ranked(t, "id", "#save"), ranked(t, "id", "button#save"), ranked(t, "class", ".primary"), ranked(t, "id", "text=Save")})
	assert.Equal(t, []string{`#save`, `//*[@id="save"]`, `.primary`, `internal:text="Save"i`}, texts(finalists))
}

func TestCSSThatPlaywrightReadsDifferentlyMatchesNothing(t *testing.T) {
	parsed, e := open(t, `<b></b><i></i><x-a><template shadowrootmode=open><b></b></template></x-a>`)
	require.NoError(t, e.Top.Sync(t.Context()))
	var candidates []selector.Candidate
	for _, css := range []string{"b", "i"} {
		candidates = append(candidates, selector.Candidate{Kind: selector.CSS, Selector: css, Source: &selector.Source{Selector: ranked(t, "", css).Selector}})
	}
	found, err := verify.Test(t.Context(), e.Top, 0, candidates)
	require.NoError(t, err)
	assert.Empty(t, found[0])
	assert.Equal(t, page.IDs(parsed.Doc.WithTag("i")), found[1])
}

func TestEveryCandidateMatchesExactlyItsTarget(t *testing.T) {
	ctx := t.Context()
	sample.Check(t, func(t *rapid.T, dice sample.Dice) {
		_, e := open(t, sample.Page(dice))
		require.NoError(t, e.Top.Sync(ctx))
		elements, err := sample.Everywhere(ctx, e.Top)
		require.NoError(t, err)
		for range 5 {
			target := sample.Of(dice, elements)
			result, err := e.Generate(ctx, engine.Request{Mode: agent.Single, Picks: []page.Pick{{Path: target.Path()}}})
			require.NoError(t, err)
			kinds := map[selector.Dialect]bool{}
			for _, c := range result.Candidates {
				kinds[c.Kind] = true
				// As text, and CSS by Playwright's rules too.
				for _, kind := range []selector.Dialect{c.Kind, selector.Playwright} {
					if c.Kind != selector.XPath || kind == c.Kind {
						found, err := e.Top.FindOne(ctx, selector.Candidate{Kind: kind, Selector: c.Selector, Frames: c.Frames})
						require.NoError(t, err)
						require.Equal(t, target.Path(), found.Path(), c.Selector)
					}
				}
			}
			require.True(t, kinds[selector.CSS])
			require.Equal(t, target.Node.Host() == nil, kinds[selector.XPath])
		}
	})
}
