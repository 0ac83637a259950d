package history

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// Use says what the entry's code is for.
func (e *Entry) Use() snippet.Use {
	return snippet.Use{List: e.Mode == agent.List, Relative: len(e.Parent) > 0}
}

// Offer returns the candidates that a tool can run.
func (e *Entry) Offer(tool *snippet.Tool) []selector.Candidate {
	return tool.Offer(e.Candidates, e.Use())
}

// PickOf names the element that an earlier pick's candidates match, or is nil without any.
func PickOf(candidates []selector.Candidate) *page.Pick {
	if len(candidates) == 0 {
		return nil
	}
	best := chainable(candidates)
	return &page.Pick{Selector: best.Selector, Frames: best.Frames}
}

// Whole returns the selector that stands for the entry from the top of the page: the best one that
// the tool can run. That of a relative entry is chained to its parent's.
func (e *Entry) Whole(tool *snippet.Tool) (text string, frames []string) {
	ranked := append(e.Offer(tool), e.Candidates...)
	if parent := PickOf(e.Parent); parent != nil {
		// With css= on both sides, the parent would be read as a shadow host.
		return parent.Selector + " >> " + strings.TrimPrefix(chainable(ranked).Selector, "css="), parent.Frames
	}
	return ranked[0].Selector, ranked[0].Frames
}

// chainable prefers a candidate that is not XPath, which only a browser can run and only by itself.
func chainable(candidates []selector.Candidate) selector.Candidate {
	return candidates[max(0, slices.IndexFunc(candidates, func(c selector.Candidate) bool { return c.Kind != selector.XPath }))]
}
