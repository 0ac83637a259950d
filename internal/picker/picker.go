// Package picker is a person's picking session in one tab: it turns the overlay's events into picks,
// and decides what the overlay shows.
package picker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// State is all that a picker needs to go on in another host, or after the worker was stopped.
type State struct {
	SessionID string `json:"sessionId"`
	// Request holds the mode and, as handles, what has been picked so far.
	Request engine.Request `json:"request"`
	// Prompt says what to pick, where a feature asked for the pick. The mode is then fixed.
	Prompt string `json:"prompt,omitempty"`
	// Tool is the snippet.Tool whose selectors are shown.
	Tool string `json:"tool"`
	// InPage says that the page's own module hosts the picker.
	InPage bool `json:"inPage,omitempty"`
	// Visit counts the pages that the tab has left during the session. Their events may still arrive.
	Visit int `json:"visit,omitempty"`
	// LastEvent is the event that led to this state, which must not count twice.
	LastEvent string `json:"lastEvent,omitempty"`
}

// Submission ends the picking.
type Submission struct {
	State  State  `json:"state"`
	Answer Answer `json:"answer"`
	// Members are the handles of what the candidates match.
	Members []string `json:"members"`
}

// Keeper is the worker, which holds the session.
type Keeper interface {
	Save(ctx context.Context, state State) error
	Submit(ctx context.Context, submission Submission) error
}

// Deps holds what a picker works with.
type Deps struct {
	Engine *engine.Engine
	// Top is the link to the engine's top frame.
	Top    *frames.Link
	Screen *overlay.Screen
	Keeper Keeper
}

// Picker is not safe for concurrent use. It holds handles, since any read may replace nodes.
type Picker struct {
	Deps
	State     State
	cursor    cursor
	lastHover float64
	preview   preview
	problem   string
	passing   bool
	submitted bool
}

// Activate shows a picker in the given state, in every frame.
func Activate(ctx context.Context, deps Deps, state State) (*Picker, error) {
	p := &Picker{Deps: deps, State: state}
	if err := p.takeInput(ctx); err != nil {
		return nil, err
	}
	if err := p.Screen.Recall(ctx, overlay.Cursor, &p.cursor); err != nil {
		return nil, err
	}
	if len(state.Request.Picks) > 0 {
		return p, p.tolerate(ctx, p.revise(ctx, state.Request))
	}
	// The cursor's label may be in the words of another tool. An element that has gone needs none.
	_ = p.drawCursor(ctx, false)
	return p, p.showBar(ctx)
}

// Handle acts on an event. An error ends the session.
func (p *Picker) Handle(ctx context.Context, event overlay.Event) error {
	if p.submitted || event.ID == p.State.LastEvent || event.Visit != p.State.Visit {
		return nil
	}
	p.State.LastEvent = event.ID
	switch event.Action {
	case overlay.Hover:
		return p.hover(ctx, event)
	case overlay.Parent, overlay.Child, overlay.Previous, overlay.Next:
		return p.tolerate(ctx, p.walk(ctx, event.Action))
	case overlay.Click, overlay.Toggle, overlay.Exclude:
		return p.choose(ctx, event)
	case overlay.Enter, overlay.Finish:
		if len(p.State.Request.Picks) > 0 {
			return p.tolerate(ctx, p.finishList(ctx))
		}
		return p.choose(ctx, event)
	case overlay.SetMode:
		return p.setMode(ctx, agent.Mode(event.Value))
	case overlay.SetReading:
		return p.tolerate(ctx, p.setReading(ctx, event.Value))
	case overlay.Pass, overlay.Resume, overlay.FrameSeen:
		p.passing = event.Action == overlay.Pass || p.passing && event.Action == overlay.FrameSeen
		if err := p.takeInput(ctx); err != nil {
			return err
		}
		return p.showBar(ctx)
	default:
		return nil
	}
}

func (p *Picker) takeInput(ctx context.Context) error {
	stance := overlay.Picking(p.State.SessionID, p.State.Visit)
	stance.InPage, stance.Capture = p.State.InPage, !p.passing
	return p.Screen.Take(ctx, stance)
}

// tolerate shows in the toolbar an error that the person can pick their way out of.
func (p *Picker) tolerate(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	switch fault.From(err).Name {
	case fault.NoList, fault.NoSelector, fault.NotFound, fault.Stale, fault.PageChanged, fault.Unreachable:
		p.problem = err.Error()
		return p.showBar(ctx)
	default:
		return err
	}
}

// choose picks what was clicked, or for a key, what the cursor is on.
func (p *Picker) choose(ctx context.Context, event overlay.Event) error {
	var element page.Element
	var found bool
	// What is meant is judged from the page as the preview saw it. The answer is checked afresh.
	err := p.Engine.Top.AsOneMoment(event.Handles(), func() (err error) {
		element, found, err = p.chosen(ctx, event)
		return err
	})
	switch {
	case p.State.Request.Mode == agent.List && found:
		return p.tolerate(ctx, p.correct(ctx, element, event.Action == overlay.Exclude))
	case p.State.Request.Mode == agent.List || fault.Is(err, fault.Stale):
		return p.tolerate(ctx, err)
	case !found || event.Action == overlay.Exclude && len(event.Layers) == 0:
		return err
	}
	request := p.State.Request
	request.Picks = []page.Pick{{Element: element.Handle()}}
	result, err := p.Engine.Generate(ctx, request)
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Stale) {
		return p.tolerate(ctx, err)
	}
	if err != nil {
		return err
	}
	return p.submit(ctx, request, result)
}

func (p *Picker) submit(ctx context.Context, request engine.Request, result engine.Result) error {
	p.State.Request, p.submitted = request, true
	winner := overlay.Marks{Kind: overlay.Winner, Elements: ids(result.Members)}
	frame, members := result.Members[0].Frame, handles(result.Members)
	answer := answerFor(request, result)
	if err := p.Screen.Draw(ctx, p.Top.To(frame).ID, append(blank(), winner)...); err != nil {
		return err
	}
	// The answer is verified, so it does not wait to be stored. A feature's pick has more to go through.
	bar := overlay.Bar{Status: "Checking…", Buttons: []overlay.Button{cancel}}
	if p.State.Prompt == "" {
		bar = Answered(&p.State, &answer)
	}
	if err := p.Screen.Open(ctx, overlay.Watching(p.State.SessionID, true), bar); err != nil {
		return err
	}
	return p.Keeper.Submit(ctx, Submission{State: p.State, Answer: answer, Members: members})
}

// setMode drops the picks. With no mode given, it switches to the other one.
func (p *Picker) setMode(ctx context.Context, mode agent.Mode) error {
	request := &p.State.Request
	if p.State.Prompt != "" || mode == request.Mode {
		return nil
	}
	if request.Mode == agent.Single {
		request.Mode = agent.List
	} else {
		request.Mode = agent.Single
	}
	request.Picks, request.Exclude, request.Reading = nil, nil, 0
	if err := p.revise(ctx, *request); err != nil {
		return err
	}
	return p.tolerate(ctx, p.drawCursor(ctx, false))
}

// blank returns the marks that remove all boxes of a session that is still picking.
func blank() []overlay.Marks {
	return []overlay.Marks{{Kind: overlay.Cursor}, {Kind: overlay.Member}, {Kind: overlay.Example}, {Kind: overlay.Excluded}}
}
