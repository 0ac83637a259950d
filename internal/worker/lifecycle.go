package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// Why a session ended with its page.
const (
	TabClosed fault.Name = "TabClosed"
	Navigated fault.Name = "Navigated"
)

// keptAfterClose is for how many later sessions the failure of a closed tab's session stays readable.
const keptAfterClose = 20

func (w *Worker) tabUpdated(ctx context.Context, event protocol.TabEvent) error {
	w.tabs.forget()
	s := w.sessionIn(ctx, event.TabID)
	if s == nil || !event.Navigated || s.settled() {
		return nil
	}
	return w.inTurn(ctx, s.id(), w.followTab)
}

// followTab goes on picking in a new page of the same origin, and fails the session on another.
func (w *Worker) followTab(ctx context.Context, s *session) error {
	tab, err := w.anyTab(ctx, protocol.TabChoice{TabID: s.Tab.ID})
	if s.settled() || err != nil {
		return nil //nolint:nilerr // a tab that has closed sends its own event
	}
	if address.Origin(tab.URL) != s.State.Page.Origin {
		return w.fail(ctx, s, fault.New(Navigated, "the tab left %s during the pick; start again on the new page", s.State.Page.Origin))
	}
	open, err := w.screen(tab.ID).IsOpen(ctx, s.id())
	if err == nil {
		err = w.update(ctx, s, func(s *session) error {
			s.Tab, s.State.Page = *tab, w.pageOf(tab)
			if request := &s.Picker.Request; !open && s.State.Status == agent.Picking {
				request.Picks, request.Exclude, request.Reading = nil, nil, 0
				s.Picker.Visit++
			}
			return nil
		})
	}
	if err == nil && !open && s.State.Status == agent.Picking {
		err = w.open(ctx, s)
	}
	if err == nil || fault.Is(err, frames.PageGone) {
		return nil // a page that is gone again has sent another event
	}
	return w.fail(ctx, s, err)
}

func (w *Worker) tabRemoved(ctx context.Context, event protocol.TabEvent) (err error) {
	w.tabs.forget()
	if s := w.sessionIn(ctx, event.TabID); s != nil && event.ReplacedBy != 0 {
		err = w.moveSession(ctx, s.id(), event.ReplacedBy)
	} else if s != nil {
		err = w.inTurn(ctx, s.id(), w.endWithTab)
	}
	w.hostings.Delete(event.TabID)
	return errors.Join(err, w.forgetView(ctx, event.TabID), w.forgetIncognito(ctx, event.TabID))
}

func (w *Worker) moveSession(ctx context.Context, id string, to int) error {
	err := w.inTurn(ctx, id, func(ctx context.Context, s *session) error {
		from := s.Tab.ID
		s.Tab.ID = to
		return errors.Join(w.removeSession(ctx, from), w.putSession(ctx, s))
	})
	if err != nil {
		return err
	}
	return w.tabUpdated(ctx, protocol.TabEvent{TabID: to, Navigated: true})
}

func (w *Worker) endWithTab(ctx context.Context, s *session) error {
	if s.settled() {
		return w.removeSession(ctx, s.Tab.ID)
	}
	// Nothing stays of where it was.
	s.TabClosed, s.Tab, s.State.Page, s.Covered, s.Parent, s.Picker = true, webext.Tab{ID: s.Tab.ID}, agent.Page{}, nil, nil, picker.State{}
	err := w.fail(ctx, s, fault.New(TabClosed, "the tab was closed during the pick; open the page and start again"))
	if old := w.findSession(ctx, func(old *session) bool { return old.TabClosed && old.Serial+keptAfterClose < s.Serial }); old != nil {
		err = errors.Join(err, w.removeSession(ctx, old.Tab.ID))
	}
	return err
}
