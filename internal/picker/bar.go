package picker

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/offer"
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
	bar := Opening(&p.State)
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
func Opening(state *State) overlay.Bar {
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

// Answered returns the toolbar that shows a session's best candidate.
func Answered(state *State, answer *Answer) overlay.Bar {
	best, tool := Best(answer.Candidates, *state), state.tool()
	bar := overlay.Bar{
		Status: matches(best.Count), Selector: best.Shown, Inside: best.Inside,
		Buttons: []overlay.Button{
			{Label: "Copy", Action: overlay.Copy, Value: cmp.Or(best.Code, best.Selector), Strong: true}, {Label: "More", Action: overlay.Details}, again, closer,
		},
	}
	if best.Code == "" {
		bar.Problem = offer.Refusal(answer.Candidates, tool)
	} else if warning := best.Warning(answer.Advice, tool); warning != nil {
		bar.Problem = warning.Message
	}
	return bar
}

// Failed returns the toolbar that says why a session has no answer.
func Failed(message string) overlay.Bar {
	retry := again
	retry.Strong = true
	return overlay.Bar{Status: "No selector", Problem: message, Buttons: []overlay.Button{retry, closer}}
}

// Best returns the first candidate that the person's tool can run.
func Best(candidates []selector.Candidate, state State) *offer.Offer {
	return offer.Best(candidates, state.tool(), snippet.Use{List: state.Request.Mode == agent.List, Relative: state.Request.Within != nil})
}

func (s *State) tool() *snippet.Tool {
	tool, _ := snippet.Lookup(s.Tool) // the preferences admit no other
	return &tool
}

func matches(count int) string {
	if count == 1 {
		return "1 match"
	}
	return strconv.Itoa(count) + " matches"
}
