package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// purpose is why a feature wants a pick.
type purpose struct {
	// Name says which feature gets the pick.
	Name string `json:"name"`
	// Prompt is shown in the toolbar, as in "Click the link to the next page".
	Prompt string `json:"prompt"`
	// Intent takes the place of the person's own.
	Intent rank.Intent `json:"intent,omitempty"`
	// Part and Field say what of a table is picked.
	Part  engine.Part `json:"part,omitempty"`
	Field string      `json:"field,omitempty"`
}

// pickOrder describes a session to start.
type pickOrder struct {
	mode agent.Mode
	// inParent makes the pick relative to the parent that the person chose, if any. A tool that
	// starts a pick over the bridge knows of no parent, and gets selectors for the whole page.
	inParent bool
	// Without a purpose, the new session replaces the tab's.
	purpose *purpose
}

func (w *Worker) startForTab(ctx context.Context, r protocol.StartRequest) (protocol.Started, error) {
	return w.startPick(ctx, r.TabChoice, &pickOrder{mode: r.Mode})
}

func (w *Worker) startAndRemember(ctx context.Context, r protocol.StartRequest) (protocol.Started, error) {
	defer w.rememberMode(ctx, r.Mode)
	return w.startForTab(ctx, r)
}

func (w *Worker) pickFromPopup(ctx context.Context, r protocol.StartRequest) (protocol.Started, error) {
	defer w.rememberMode(ctx, r.Mode)
	return w.startPick(ctx, r.TabChoice, &pickOrder{mode: r.Mode, inParent: true})
}

// rememberMode keeps the mode for the keyboard shortcut. A pick goes on even if it cannot be kept.
func (w *Worker) rememberMode(ctx context.Context, mode agent.Mode) {
	if w.chosen(ctx).LastMode != mode {
		_ = w.prefs.Update(ctx, func(p *prefs.Prefs) { p.LastMode = mode })
	}
}

// retrySession starts a session like an earlier one.
func (w *Worker) retrySession(ctx context.Context, ref protocol.SessionRef) (protocol.Started, error) {
	s, err := w.session(ctx, ref.SessionID)
	if err != nil {
		return protocol.Started{}, err
	}
	byPerson := s.Parent != nil || protocol.SenderOf(ctx).Origin == protocol.Content
	return w.startPick(ctx, protocol.TabChoice{TabID: s.Tab.ID}, &pickOrder{mode: s.State.Mode, inParent: byPerson && s.Purpose == nil, purpose: s.Purpose})
}

func (w *Worker) cancelSession(ctx context.Context, ref protocol.SessionRef) error {
	return w.inTurn(ctx, ref.SessionID, w.discard)
}

// startPick opens the picker in a tab.
func (w *Worker) startPick(ctx context.Context, choice protocol.TabChoice, order *pickOrder) (started protocol.Started, err error) {
	tab, err := w.tab(ctx, choice)
	if err != nil {
		return started, err
	}
	s, err := w.newSession(ctx, tab, order)
	if err != nil {
		return started, err
	}
	defer w.takeTurn(ctx, tab.ID)()
	if before := w.sessionIn(ctx, tab.ID); before != nil && s.Purpose != nil {
		if before.Purpose != nil {
			s.Covered = before.Covered
		} else if before.settled() {
			s.Covered = before
		}
	}
	if err := w.putSession(ctx, s); err != nil {
		return started, err
	}
	if err := w.open(ctx, s); err != nil {
		return started, errors.Join(err, w.fail(ctx, s, err))
	}
	w.refreshPopup(ctx)
	return protocol.Started{SessionID: s.id(), TabID: tab.ID, Page: s.State.Page}, nil
}

func (w *Worker) newSession(ctx context.Context, tab *webext.Tab, order *pickOrder) (*session, error) {
	if err := order.mode.Validate(); err != nil {
		return nil, err
	}
	s := &session{Version: sessionVersion, Tab: *tab, Purpose: order.purpose, State: agent.NewState(frames.Nonce(), order.mode, w.pageOf(tab))}
	s.Picker.SessionID, s.Picker.Request.Mode = s.id(), order.mode
	w.applyPrefs(ctx, s)
	if s.Purpose != nil {
		s.Picker.Prompt = s.Purpose.Prompt
	}
	if order.inParent {
		v, err := w.view(ctx, tab.ID)
		if err != nil {
			return nil, err
		}
		s.Parent = v.parent(tab)
		s.Picker.Request.Within = history.PickOf(s.Parent)
	}
	return s, nil
}

func (w *Worker) pageOf(tab *webext.Tab) agent.Page {
	return agent.Page{URL: address.WithoutUser(tab.URL), Origin: address.Origin(tab.URL), Title: tab.Title, CapturedAt: agent.Timestamp(w.now())}
}

// open shows the toolbar at once, and only then waits for the page's module.
func (w *Worker) open(ctx context.Context, s *session) error {
	if err := w.screen(s.Tab.ID).Open(ctx, overlay.Picking(s.id(), s.Picker.Visit), picker.Opening(&s.Picker)); err != nil {
		return err
	}
	inPage, err := w.hosting(s.Tab.ID).loadModule(ctx, &s.Picker.Request)
	if err == nil && inPage != s.Picker.InPage {
		err = w.update(ctx, s, func(s *session) error {
			s.Picker.InPage = inPage
			return nil
		})
	}
	if err == nil {
		_, err = protocol.ActivatePicker.Send(ctx, w.page(s.Tab.ID), s.Picker)
	}
	return err
}

func (w *Worker) screen(tabID int) *overlay.Screen {
	return &overlay.Screen{Channel: w.browser.Frames(tabID)}
}
