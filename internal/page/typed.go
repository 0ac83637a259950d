package page

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Typed returns a selector that a person wrote as a candidate of the dialect that it is in.
func Typed(text string, frames []string) selector.Candidate {
	text = strings.TrimSpace(text)
	located := parse.Locator(text)
	entered, rest := parse.Frames(located)
	kind, rest := parse.Recognize(rest)
	if located != text {
		// In Playwright's calls, plain CSS enters shadow roots.
		if isPlainCSS(rest) {
			kind = selector.Playwright
		}
		for i, frame := range entered {
			if isPlainCSS(frame) {
				entered[i] = dialect.Piercing(frame)
			}
		}
	}
	return selector.Candidate{Kind: kind, Selector: rest, Frames: slices.Concat(frames, entered)}
}

func isPlainCSS(text string) bool {
	kind, text := parse.Recognize(text)
	return kind == selector.CSS && len(dialect.SplitChain(text)) == 1
}
