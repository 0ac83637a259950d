package outline

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/words"
)

// textLength is the number of characters of a passage that an entry keeps.
const textLength = 60

// eachWord visits the first runs of text in a passage that belong to no entry inside it.
func eachWord(passage *dom.Node, visit func(holder *dom.Node, text string)) {
	room := 4 * textLength
	var walk func(*dom.Node)
	walk = func(n *dom.Node) {
		aria.Content(n, func(text string) {
			if words := len(strings.TrimSpace(text)); room > 0 && words > 0 {
				room -= words
				visit(n, text)
			}
		}, func(child *dom.Node) {
			if room > 0 && kindOf(RoleOf(child)) == unlisted {
				walk(child)
			}
		})
	}
	walk(passage)
}

// appendWordHolders appends the elements whose visibility decides textOf, besides the passage itself.
func appendWordHolders(holders []*dom.Node, passage *dom.Node) []*dom.Node {
	eachWord(passage, func(holder *dom.Node, _ string) {
		if holder != passage {
			holders = append(holders, holder)
		}
	})
	return holders
}

func textOf(passage *dom.Node) string {
	var parts []string
	eachWord(passage, func(holder *dom.Node, text string) {
		if !holder.Style.Hidden && !strings.Contains(text, dom.Withheld) {
			parts = append(parts, text)
		}
	})
	return words.Clip(dom.Normalize(strings.Join(parts, " ")), textLength, "…")
}
