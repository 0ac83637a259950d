package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
)

const inspected = `<main><div><button class="css-1x2y3z" data-testid=save>Save</button><button>Cancel</button></div>
	<ul id=results><li class="hit mt-4">A<li class="hit mt-4">B<li class="hit mt-4">C</ul><ul><li>D</ul></main>`

func TestInspectOffersASturdierEquivalent(t *testing.T) {
	e := open(t, inspected)
	for text, count := range map[string]int{`.css-1x2y3z`: 1, `/html/body/main/div/button[1]`: 1, `role=button >> nth=0`: 1, `main > :nth-child(2) > .mt-4`: 3} {
		found, err := e.Inspect(t.Context(), engine.InspectRequest{Selector: text})
		require.NoError(t, err)
		require.Equal(t, count, found.Candidate.Count, text)
		require.NotEmpty(t, found.Fragile, text)
		require.NotEmpty(t, found.Sturdier, text)
		again, err := e.Inspect(t.Context(), engine.InspectRequest{Selector: found.Sturdier[0].Selector})
		require.NoError(t, err)
		require.Equal(t, found.Matches, again.Matches)
		require.Less(t, again.Fragile.Gravity(), found.Fragile.Gravity())
	}
}

func TestInspectOffersNothingThatIsNotBetterOrNotTheSame(t *testing.T) {
	for text, count := range map[string]int{`[data-testid=save]`: 1, `.css-9z8y7x`: 0, `.css-1x2y3z, html:first-child, li`: 6} {
		found, err := open(t, inspected).Inspect(t.Context(), engine.InspectRequest{Selector: text})
		require.NoError(t, err)
		require.Len(t, found.Matches, count)
		require.Empty(t, found.Sturdier, text)
	}
}

func TestInspectPlacesAMistakeInTheTypedText(t *testing.T) {
	for text, at := range map[string]int{`  xpath=//a[`: 12, `li:nonsense`: 2, `role=heading[level=2]`: 12, ``: 0} {
		found, err := open(t, inspected).Inspect(t.Context(), engine.InspectRequest{Selector: text})
		require.NoError(t, err)
		require.Equal(t, at, found.Syntax.At, text)
	}
}

func TestInspectWithinAParent(t *testing.T) {
	for _, text := range []string{`:scope > li`, `./li`, `role=listitem`} {
		found, err := open(t, inspected).Inspect(t.Context(), engine.InspectRequest{Selector: text, Within: &page.Pick{Selector: "#results"}})
		require.NoError(t, err)
		require.Len(t, found.Matches, 3, text)
	}
}
