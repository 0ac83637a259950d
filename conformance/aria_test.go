package conformance

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

func TestRolesNamesAndLabelsAgreeWithPlaywright(t *testing.T) {
	fixture, err := os.ReadFile("testdata/aria.html")
	require.NoError(t, err)
	e := open(t, string(fixture))
	selectors := locators(t, e.Top)
	for _, n := range e.Top.Doc.Nodes {
		require.False(t, isNameInDoubt(n), "the fixture must hold no name in doubt, or none is compared")
	}
	// Playwright's own names show those that the index lacks.
	var outline string
	require.NoError(t, call(&outline, `return page.locator('body').ariaSnapshot()`, nil))
	for line := range strings.Lines(outline) {
		if role, rest, named := strings.Cut(strings.TrimLeft(line, " -'"), ` "`); named && !strings.ContainsAny(role, ": ") {
			name, _, _ := strings.Cut(rest, `"`)
			selectors = append(selectors, "internal:role="+role+`[name="`+name+`"s]`)
		}
	}
	asPlaywright(t, e, selectors)
}

func TestStylesAreReadAfresh(t *testing.T) {
	e := open(t, `<!doctype html><style>button { display: none }</style><button>Save</button>`)
	count := func(text string) int {
		_, found, err := e.Top.Find(t.Context(), selector.Candidate{Kind: selector.Playwright, Selector: text})
		require.NoError(t, err)
		return len(found)
	}
	require.Equal(t, 0, count(`role=button[name="Save"]`))
	inPage(t, `document.styleSheets[0].deleteRule(0)`)
	require.Equal(t, 1, count(`role=button[name="Save"]`))
	inPage(t, `document.styleSheets[0].insertRule('button::after { content: " all" }')`)
	require.Equal(t, 0, count(`role=button[name="Save"]`))
	require.Equal(t, 1, count(`role=button[name="Save all"]`))
}
