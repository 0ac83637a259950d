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
	text, frames = WithoutCalls(text, frames)
	entered, text := parse.Frames(text)
	kind, text := parse.Recognize(text)
	return selector.Candidate{Kind: kind, Selector: text, Frames: slices.Concat(frames, entered)}
}

// WithoutCalls returns Playwright's calls as the selector and frames that they stand for, in which
// plain CSS enters shadow roots. It returns anything else as it is.
func WithoutCalls(text string, frames []string) (string, []string) {
	calls := strings.TrimSpace(text)
	located := parse.Locator(calls)
	if located == calls {
		return text, frames
	}
	entered, last := parse.Frames(located)
	steps := slices.Concat(entered, []string{strings.TrimSpace(last)})
	for i, step := range steps {
		if isPlainCSS(step) {
			steps[i] = dialect.Piercing(step)
		}
	}
	return steps[len(entered)], slices.Concat(frames, steps[:len(entered)])
}

func isPlainCSS(text string) bool {
	kind, text := parse.Recognize(text)
	return kind == selector.CSS && len(dialect.SplitChain(text)) == 1
}
