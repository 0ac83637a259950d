package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Why a session ended with its page.
const (
	TabClosed fault.Name = "TabClosed"
	Navigated fault.Name = "Navigated"
)

// keptAfterClose is for how many later sessions the failure of a closed tab's session stays readable.
const keptAfterClose = 20

func init() {
	protocol.Handle(&Handlers, protocol.TabUpdated, tabUpdated)
	protocol.Handle(&Handlers, protocol.TabRemoved, tabRemoved)
}

func tabUpdated(ctx context.Context, w *Worker, event protocol.TabEvent) (protocol.None, error) {
	Local[tabList](w).forget()
	s, ok := w.SessionIn(ctx, event.TabID)
	if !ok || !event.Navigated || s.Settled() {
		return nil, nil
	}
	return nil, w.inTurn(ctx, s.ID(), func(s Session) error { return w.followTab(ctx, s) })
}

// followTab goes on picking in a new page of the same origin, and fails the session on another.
func (w *Worker) followTab(ctx context.Context, s Session) error {
	tab, err := w.AnyTab(ctx, protocol.TabChoice{TabID: s.Tab.ID})
	if s.State.Status != agent.Picking || err != nil {
		return nil //nolint:nilerr // a tab that has closed sends its own event
	}
	page := w.pageOf(tab)
	if page.Origin != s.State.Page.Origin {
		return w.fail(ctx, s, fault.New(Navigated, "the tab left %s during the pick; start again on the new page", s.State.Page.Origin))
	}
	open, err := w.screen(s).IsOpen(ctx, s.ID())
	if err == nil {
		s, err = w.UpdateSession(ctx, s.ID(), func(s *Session) error {
			s.Tab, s.State.Page = tab, page
			if request := &s.Picker.Request; !open {
				request.Picks, request.Exclude, request.Reading = nil, nil, 0
			}
			return nil
		})
	}
	if err == nil && !open {
		err = w.open(ctx, s)
	}
	if err == nil || fault.Is(err, frames.PageGone) {
		return nil // a page that is gone again has sent another event
	}
	return w.fail(ctx, s, err)
}

func tabRemoved(ctx context.Context, w *Worker, event protocol.TabEvent) (_ protocol.None, err error) {
	Local[tabList](w).forget()
	defer func() {
		Local[hostings](w).Delete(event.TabID)
		err = errors.Join(err, w.ForgetView(ctx, event.TabID), w.forgetIncognito(ctx, event.TabID))
	}()
	s, ok := w.SessionIn(ctx, event.TabID)
	if !ok {
		return nil, nil
	}
	store := w.sessions(ctx)
	err = w.inTurn(ctx, s.ID(), func(s Session) error {
		switch {
		case event.ReplacedBy != 0:
			s.Tab.ID = event.ReplacedBy
			return errors.Join(store.remove(ctx, event.TabID), store.put(ctx, &s))
		case s.Settled():
			return store.remove(ctx, event.TabID)
		default:
			s.TabClosed, s.Covered = true, nil
			return w.fail(ctx, s, fault.New(TabClosed, "the tab was closed during the pick; open the page and start again"))
		}
	})
	if err == nil && event.ReplacedBy != 0 {
		return tabUpdated(ctx, w, protocol.TabEvent{TabID: event.ReplacedBy, Navigated: true})
	}
	if old, found := store.find(func(old *Session) bool { return old.TabClosed && old.Serial+keptAfterClose < s.Serial }); found {
		err = errors.Join(err, store.remove(ctx, old.Tab.ID))
	}
	return nil, err
}
