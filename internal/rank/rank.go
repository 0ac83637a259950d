// Package rank orders selectors by their chance of surviving a change.
package rank

import (
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Intent says what a selector should still find later.
type Intent string

// The intents.
const (
	// Auto judges from the element.
	Auto Intent = "auto"
	// Element is this very element after the site changes.
	Element Intent = "element"
	// Field is this slot on pages with other content.
	Field Intent = "field"
)

// Single returns the selectors that match only the target under the matcher's scope, best first.
func Single(m *match.Matcher, target *dom.Node, _ Intent, s *settings.Settings) []selector.Ranked {
	return []selector.Ranked{{Selector: propose.Floor(m, target, s)}}
}
