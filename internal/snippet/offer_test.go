package snippet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

func TestPlaywrightGetsItsOwnLocatorUnlessXPathIsClearlySturdier(t *testing.T) {
	tool, err := snippet.Lookup("playwright")
	require.NoError(t, err)
	xpath := selector.Candidate{Kind: selector.XPath, Selector: `//button[.="Pay"]`, Score: 0.8}
	for score, first := range map[float64]selector.Dialect{0.78: selector.Playwright, 0.6: selector.XPath} {
		role := selector.Candidate{Kind: selector.Playwright, Selector: `internal:role=button[name="Pay"s]`, Score: score}
		require.Equal(t, first, tool.Offer([]selector.Candidate{xpath, role}, snippet.Use{})[0].Kind)
	}
}
