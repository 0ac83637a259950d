package snippet_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// FuzzStoredCandidate gives any text to all that reads a stored candidate. It must stay inside its quotes' line.
func FuzzStoredCandidate(f *testing.F) {
	for _, seed := range []string{
		`internal:role=button[name="It's"s] >> nth=1`, `li >> internal:has="internal:testid=[data-testid=\"a\"s]"`, `css=a >> css=b:not(.c)`, `//a[@b]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		for _, kind := range selector.Dialects {
			c := selector.Candidate{Kind: kind, Selector: text}
			inspect.Fragility(c, &settings.Settings{})
			for _, tool := range snippet.Tools {
				if code, runs := tool.Code(c, snippet.Use{}); runs && tool.Language != "" && tool.ID != "puppeteer" {
					require.NotContains(t, code, "\n", tool.ID)
				}
			}
		}
	})
}
