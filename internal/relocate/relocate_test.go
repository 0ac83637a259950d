package relocate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const perCard = 10

var reader = fingerprint.Reader{Kind: fingerprint.Element, Settings: &settings.Settings{}}

func shop(t testing.TB, class string, cards int, number func(place int) int) *dom.Document {
	t.Helper()
	var html strings.Builder
	for place := range cards {
		fmt.Fprintf(&html, `<li class=%s><div><h2><a href=/item/%d>Item %[2]d</a></h2><img src=/%[2]d.png><p>All about <b>item %[2]d</b>.</p>`+
			`<div><span class=price>$%[2]d</span><button class=%[1]s-add>Add to cart</button></div></div>`, class, number(place))
	}
	parsed, err := saved.ParseString(`<main><h1>Catalogue</h1><ul>` + html.String())
	require.NoError(t, err)
	return parsed.Doc
}

func inOrder(place int) int { return place }

func search(doc *dom.Document, mark *fingerprint.Mark) ([]*dom.Node, float64) {
	return new(relocate.Survey).For(doc).Search(reader, mark).Answer(nil)
}

func TestEachOfManyTwinsKeepsToItsCard(t *testing.T) {
	const cards = 60
	before, reversed := shop(t, "card", cards, inOrder), shop(t, "tile", cards, func(place int) int { return cards - 1 - place })
	evenOnly := shop(t, "card", cards/2, func(place int) int { return 2 * place })
	for i, button := range before.WithTag("button") {
		mark := reader.Mark(button)
		found, chance := search(reversed, &mark)
		assert.Equal(t, reversed.WithTag("button")[cards-1-i].Order, found[0].Order)
		assert.GreaterOrEqual(t, chance, relocate.Likely, i)
		if found, chance = search(evenOnly, &mark); i%2 == 1 {
			assert.Less(t, chance, relocate.Plausible, i)
		} else {
			assert.Equal(t, evenOnly.WithTag("button")[i/2].Order, found[0].Order)
		}
	}
}

// BenchmarkSearch finds one button among identical ones, after the cards were reversed and their
// classes renamed. The survey is part of it.
func BenchmarkSearch(b *testing.B) {
	for _, elements := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			cards := elements / perCard
			mark := reader.Mark(shop(b, "card", cards, inOrder).WithTag("button")[100])
			later := shop(b, "tile", cards, func(place int) int { return cards - 1 - place })
			for b.Loop() {
				found, _ := search(later, &mark)
				require.Same(b, later.WithTag("button")[cards-1-100], found[0])
			}
		})
	}
}
