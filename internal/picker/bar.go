package picker

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

var (
	cancel = overlay.Button{Label: "Cancel", Action: overlay.Close}
	again  = overlay.Button{Label: "Pick again", Action: overlay.Again}
	closer = overlay.Button{Label: "Close", Action: overlay.Close}

	walkHint = overlay.Hint{Keys: "↑ ↓ ← →", Does: "move"}
	passHint = overlay.Hint{Keys: "Space", Does: "hold to use the page"}
)

func (p *Picker) showBar(ctx context.Context) error {
	bar := Opening(p.State)
	bar.Problem = p.problem
	if count := len(p.preview.members); count > 0 {
		bar.Status = matches(count)
		bar.Buttons = []overlay.Button{{Label: "Done", Action: overlay.Finish, Strong: true}, cancel}
		bar.Hints = []overlay.Hint{{Keys: "Click", Does: "add or exclude"}, {Keys: "Enter", Does: "done"}, passHint}
	}
	for i, reading := range p.preview.readings {
		if len(p.preview.readings) > 1 {
			bar.Readings = append(bar.Readings, overlay.Button{
				Label: fmt.Sprintf("%s (%d)", reading.Label, reading.Count), Action: overlay.SetReading, Value: strconv.Itoa(i),
				Strong: i == p.State.Request.Reading,
			})
		}
	}
	if p.passing {
		bar.Status = "The page has your clicks"
	}
	return p.Screen.Show(ctx, p.State.SessionID, bar)
}

// Opening returns the toolbar before anything is picked.
func Opening(state State) overlay.Bar {
	bar := overlay.Bar{
		Status: "Click an element", Buttons: []overlay.Button{cancel},
		Hints: []overlay.Hint{walkHint, {Keys: "Enter", Does: "pick"}, passHint},
	}
	if state.Request.Mode == agent.List {
		bar.Status = "Click one item of the list"
	}
	bar.Status = cmp.Or(state.Prompt, bar.Status)
	if state.Prompt == "" {
		bar.Modes = []overlay.Button{
			{Label: "Single", Action: overlay.SetMode, Value: string(agent.Single), Strong: state.Request.Mode == agent.Single},
			{Label: "List", Action: overlay.SetMode, Value: string(agent.List), Strong: state.Request.Mode == agent.List},
		}
	}
	return bar
}

// Working returns the toolbar between a pick and its outcome.
func Working(status string) overlay.Bar {
	return overlay.Bar{Status: status, Buttons: []overlay.Button{cancel}}
}

// Answered returns the toolbar that shows a session's best candidate.
func Answered(state State, answer Answer) overlay.Bar {
	best := Best(answer.Candidates, state)
	bar := overlay.Bar{
		Status: matches(best.Count), Selector: best.Shown,
		Buttons: []overlay.Button{
			{Label: "Copy", Action: overlay.Copy, Value: best.Code, Strong: true}, {Label: "More", Action: overlay.Details}, again, closer,
		},
	}
	if len(best.Frames) > 0 {
		bar.Status += " in a frame"
	}
	if answer.Advice != nil {
		bar.Problem = answer.Advice.Message
	} else if best.Score < inspect.WeakScore {
		bar.Problem = "This selector is weak. Another tool has a sturdier one; choose it under More."
	}
	if best.Refusal != "" {
		bar.Problem = best.Refusal
	}
	return bar
}

// Failed returns the toolbar that says why a session has no answer.
func Failed(message string) overlay.Bar {
	retry := again
	retry.Strong = true
	return overlay.Bar{Status: "No selector", Problem: message, Buttons: []overlay.Button{retry, closer}}
}

// Offer is a candidate in the words of the person's tool.
type Offer struct {
	selector.Candidate
	Shown, Code string
	// Refusal is set if the tool can run no candidate. Code is then the bare selector.
	Refusal string
}

// Best returns the first candidate that the person's tool can run.
func Best(candidates []selector.Candidate, state State) Offer {
	offer := Offer{Candidate: candidates[0], Shown: snippet.Show(candidates[0]), Code: candidates[0].Selector}
	tool, err := snippet.Lookup(state.Tool)
	if err != nil {
		offer.Refusal = err.Error()
		return offer
	}
	use := snippet.Use{List: state.Request.Mode == agent.List, Relative: state.Request.Within != nil}
	for _, c := range tool.Offer(candidates, use) {
		if code, runs := tool.Code(c, use); runs {
			return Offer{Candidate: c, Shown: snippet.Show(c), Code: code}
		}
	}
	offer.Refusal = tool.Name + " cannot reach this element; choose another tool under More"
	return offer
}

func matches(count int) string {
	if count == 1 {
		return "1 match"
	}
	return strconv.Itoa(count) + " matches"
}
