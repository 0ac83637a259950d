package trait_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

func TestTraitsHoldAndComeMostLastingFirst(t *testing.T) {
	page, err := saved.ParseString(`<a class="active p-4 title" aria-current=page href="/docs/a.pdf" rel=next data-testid=link data-v-1a2b3c4d>`)
	require.NoError(t, err)
	link := page.Doc.WithTag("a")[0]
	printed := func(s settings.Settings) (all []string) {
		for _, each := range trait.Of(link, &s) {
			step := selector.Any(each.Pred)
			require.True(t, match.Native(page.Doc.Root).Passes(link, &step))
			css, _ := dialect.Print(selector.CSS, selector.Of(step))
			all = append(all, css)
		}
		return all
	}
	require.Equal(t, []string{
		`[data-testid="link"]`, `[rel="next"]`, `.title`, `[data-testid]`, `[href]`, `[href*="/docs/"]`, `[href$=".pdf"]`,
		`.p-4`, `[data-v-1a2b3c4d]`, `[aria-current]`, `[aria-current="page"]`, `.active`,
	}, printed(settings.Settings{}))
	require.NotContains(t, printed(settings.Settings{NeverPatterns: []string{"title"}}), ".title")
}
