package match

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Nth returns the matches that a selector's Nth keeps.
func Nth(found []*dom.Node, nth int) []*dom.Node {
	if nth == 0 {
		return found
	}
	at := nth - 1
	if nth < 0 {
		at = len(found) + nth
	}
	// Playwright's engines each have their own order across shadow roots.
	spansTrees := slices.ContainsFunc(found, func(n *dom.Node) bool { return n.Tree != found[0].Tree })
	if at < 0 || at >= len(found) || spansTrees {
		return nil
	}
	return found[at : at+1]
}
