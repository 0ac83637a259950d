package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// Purpose is why a feature wants a pick.
type Purpose struct {
	// Name is its key in Purposes.
	Name string `json:"name"`
	// Prompt is shown in the toolbar, as in "Click the link to the next page".
	Prompt string `json:"prompt"`
	// Data comes back to the feature with the pick.
	Data json.RawMessage `json:"data,omitempty"`
}

// Purposes holds what is done with each purpose's pick. By then the tab's own session is back. An
// error is shown in the toolbar, with the offer to pick again.
var Purposes = map[string]func(ctx context.Context, w *Worker, picked Session) error{}

// OnStart may change a new session, such as the parent in its Picker.Request, before it is shown.
var OnStart []func(ctx context.Context, w *Worker, s *Session) error

func init() {
	protocol.Handle(&Handlers, protocol.StartPickerSessionForTab, startForTab)
	protocol.Handle(&Handlers, protocol.StartPickerSession, func(ctx context.Context, w *Worker, request protocol.StartRequest) (protocol.Started, error) {
		started, err := startForTab(ctx, w, request)
		if err == nil {
			w.RememberMode(ctx, request.Mode)
		}
		return started, err
	})
	protocol.Handle(&Handlers, protocol.RetryPickerSession, func(ctx context.Context, w *Worker, ref protocol.SessionRef) (protocol.Started, error) {
		s, err := w.Session(ctx, ref.SessionID)
		if err != nil {
			return protocol.Started{}, err
		}
		return w.retry(ctx, s)
	})
	protocol.Handle(&Handlers, protocol.CancelPickerSession, func(ctx context.Context, w *Worker, ref protocol.SessionRef) (protocol.None, error) {
		return nil, w.inTurn(ctx, ref.SessionID, func(s Session) error { return w.discard(ctx, s) })
	})
	protocol.Handle(&Handlers, protocol.GetSessionState, sessionState)
}

func startForTab(ctx context.Context, w *Worker, request protocol.StartRequest) (protocol.Started, error) {
	tab, err := w.Tab(ctx, request.TabChoice)
	if err != nil {
		return protocol.Started{}, err
	}
	return w.StartPick(ctx, tab, engine.Request{Mode: request.Mode}, nil)
}

// StartPick opens the picker in a tab, for the request's Mode and, if set, its Intent and Within.
// Without a purpose, the new session replaces the tab's.
func (w *Worker) StartPick(ctx context.Context, tab webext.Tab, request engine.Request, purpose *Purpose) (protocol.Started, error) {
	if request.Mode != agent.Single && request.Mode != agent.List {
		return protocol.Started{}, fault.New(fault.InvalidPayload, `mode is %q; use "single" or "list"`, request.Mode)
	}
	s := w.newSession(ctx, tab, request, purpose)
	for _, prepare := range OnStart {
		if err := prepare(ctx, w, &s); err != nil {
			return protocol.Started{}, err
		}
	}
	turn := &w.hosting(tab.ID).turn
	turn.Lock()
	defer turn.Unlock()
	if before, ok := w.SessionIn(ctx, tab.ID); ok {
		if purpose != nil && before.Purpose != nil {
			s.Covered = before.Covered
		} else if purpose != nil && before.Settled() {
			s.Covered = &before
		}
	}
	if err := w.sessions(ctx).put(ctx, &s); err != nil {
		return protocol.Started{}, err
	}
	if err := w.open(ctx, s); err != nil {
		return protocol.Started{}, errors.Join(err, w.fail(ctx, s, err))
	}
	w.RefreshPopup(ctx)
	return protocol.Started{SessionID: s.ID(), TabID: tab.ID, Page: s.State.Page}, nil
}

func (w *Worker) newSession(ctx context.Context, tab webext.Tab, request engine.Request, purpose *Purpose) Session {
	id, chosen := frames.Nonce(), w.Prefs(ctx)
	request.Intent, request.Settings = cmp.Or(request.Intent, chosen.Intent), chosen.SettingsFor(tab.URL)
	s := Session{
		Version: sessionVersion, Tab: tab, Purpose: purpose, State: agent.NewState(id, request.Mode, w.pageOf(tab)),
		Picker: picker.State{SessionID: id, Request: request, Tool: chosen.Tool}, Notes: map[string]json.RawMessage{},
	}
	if purpose != nil {
		s.Picker.Prompt = purpose.Prompt
	}
	return s
}

func (w *Worker) pageOf(tab webext.Tab) agent.Page {
	address := withoutCredentials(tab.URL)
	return agent.Page{URL: address.String(), Origin: address.Scheme + "://" + address.Host, Title: tab.Title, CapturedAt: agent.Timestamp(w.Now())}
}

// open shows the toolbar at once, and only then waits for the page's module.
func (w *Worker) open(ctx context.Context, s Session) error {
	if err := w.screen(s).Open(ctx, overlay.Picking(s.ID(), false), picker.Opening(s.Picker)); err != nil {
		return err
	}
	inPage, err := w.hosting(s.Tab.ID).loadModule(ctx)
	if err != nil {
		return err
	}
	s, err = w.UpdateSession(ctx, s.ID(), func(s *Session) error {
		s.Picker.InPage = inPage
		return nil
	})
	if err == nil {
		_, err = protocol.ActivatePicker.Send(ctx, w.Page(s.Tab.ID), s.Picker)
	}
	return err
}

func (w *Worker) screen(s Session) *overlay.Screen {
	return &overlay.Screen{Channel: w.Browser.Frames(s.Tab.ID)}
}

// retry starts a session like an earlier one.
func (w *Worker) retry(ctx context.Context, s Session) (protocol.Started, error) {
	tab, err := w.Tab(ctx, protocol.TabChoice{TabID: s.Tab.ID})
	if err != nil {
		return protocol.Started{}, err
	}
	request := engine.Request{Mode: s.Picker.Request.Mode}
	if s.Purpose != nil {
		request.Intent, request.Within = s.Picker.Request.Intent, s.Picker.Request.Within
	}
	return w.StartPick(ctx, tab, request, s.Purpose)
}

// inTurn does work on a session in its tab's turn. For one that is gone by then it does nothing.
func (w *Worker) inTurn(ctx context.Context, id string, work func(Session) error) error {
	s, err := w.Session(ctx, id)
	if err == nil {
		turn := &w.hosting(s.Tab.ID).turn
		turn.Lock()
		defer turn.Unlock()
		s, err = w.Session(ctx, id)
	}
	if err != nil {
		return nil //nolint:nilerr // a cancelled session needs nothing more
	}
	return work(s)
}

// discard forgets a session, brings back the one that it covered, and removes the overlay.
func (w *Worker) discard(ctx context.Context, s Session) (err error) {
	if s.Covered != nil {
		err = w.sessions(ctx).put(ctx, s.Covered)
	} else {
		err = w.sessions(ctx).remove(ctx, s.Tab.ID)
	}
	w.hide(ctx, s)
	w.RefreshPopup(ctx)
	return err
}

// hide removes a session's picker and overlay. A page that cannot be reached has neither.
func (w *Worker) hide(ctx context.Context, s Session) {
	_, _ = protocol.DeactivatePicker.Send(ctx, w.Page(s.Tab.ID), protocol.SessionRef{SessionID: s.ID()})
	_ = w.screen(s).Close(ctx)
}

func sessionState(ctx context.Context, w *Worker, choice protocol.SessionChoice) (*agent.State, error) {
	tabID := choice.TabID
	if tabID == 0 && choice.URLContains != "" {
		tab, err := w.AnyTab(ctx, choice.TabChoice)
		if err != nil {
			return nil, err
		}
		tabID = tab.ID
	}
	s, found := w.sessions(ctx).find(func(s *Session) bool {
		return (tabID == 0 || s.Tab.ID == tabID) && (choice.SessionID == "" || s.ID() == choice.SessionID)
	})
	if !found {
		return nil, nil
	}
	return &s.State, nil
}
