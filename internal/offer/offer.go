// Package offer puts a pick's candidates in the words of the person's tool, for the toolbar and the popup alike.
package offer

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// Offer is a candidate as the person sees and copies it.
type Offer struct {
	selector.Candidate
	Shown, Code string
	// Inside names the frames and shadow roots that Shown leaves out, outermost first.
	Inside string
}

// Of returns a candidate's offer. Its Code is empty if the tool cannot run it.
func Of(c *selector.Candidate, tool *snippet.Tool, use snippet.Use) *Offer {
	o := &Offer{Candidate: *c, Shown: snippet.Show(*c)}
	var way []string
	for _, frame := range c.Frames {
		way = append(way, "frame "+frame)
	}
	code, runs := tool.Code(*c, use)
	if runs && tool.Language == "" {
		// Neither CSS nor XPath can enter a frame or a shadow root, so a bare selector is that of the innermost.
		if c.Kind == selector.CSS {
			steps := dialect.SplitChain(c.Selector)
			for _, host := range steps[:len(steps)-1] {
				way = append(way, "the shadow root of "+host)
			}
			o.Shown = steps[len(steps)-1]
		}
		code = o.Shown
	}
	if runs {
		o.Code = code
	}
	if len(way) > 0 {
		o.Inside = "inside " + strings.Join(way, " › ")
	}
	return o
}

// Best returns the first candidate that the tool can run, or else the first of all.
func Best(candidates []selector.Candidate, tool *snippet.Tool, use snippet.Use) *Offer {
	if runnable := tool.Offer(candidates, use); len(runnable) > 0 {
		return Of(&runnable[0], tool, use)
	}
	return Of(&candidates[0], tool, use)
}

// Refusal says why a tool can run none of the candidates.
func Refusal(candidates []selector.Candidate, tool *snippet.Tool) string {
	return tool.Name + " cannot reach this element" + Obstacle(candidates) + ". Choose another tool."
}

// Obstacle returns a clause that names what keeps some tools from the element, or "".
func Obstacle(candidates []selector.Candidate) string {
	some := func(test func(selector.Candidate) bool) bool { return slices.ContainsFunc(candidates, test) }
	switch {
	case some(func(c selector.Candidate) bool { return c.CrossOrigin }):
		return ", which is in a frame of another origin"
	case some(func(c selector.Candidate) bool {
		return c.Kind == selector.CSS && len(dialect.SplitChain(c.Selector)) > 1
	}):
		return ", which is in a shadow root"
	case some(func(c selector.Candidate) bool { return len(c.Frames) > 0 }):
		return ", which is in a frame"
	default:
		return ""
	}
}

// Warning returns the engine's advice about a pick whose every selector is weak, or says that this
// tool's best is, or is nil.
func (o *Offer) Warning(advice *inspect.Advice, tool *snippet.Tool) *inspect.Advice {
	if advice != nil {
		return advice.About(o.Candidate)
	}
	if o.Score >= inspect.WeakScore {
		return nil
	}
	return &inspect.Advice{Message: "The best selector that " + tool.Name + " can run is weak. Another tool has a sturdier one."}
}
