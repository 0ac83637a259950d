package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// takeTurn waits until nothing else acts on a tab's session, and returns the function that ends the
// turn. The toolbar shows an answer before it is stored, so whatever the person does next, such as
// closing it or the tab, first sees that answer to its outcome.
func (w *Worker) takeTurn(ctx context.Context, tabID int) (end func()) {
	turn := &w.hosting(tabID).turn
	turn.Lock()
	if s := w.sessionIn(ctx, tabID); s != nil && s.State.Status == agent.Running {
		if err := protocol.Guard(func() error { return w.conclude(ctx, s) }); err != nil {
			_ = w.fail(ctx, s, err) // nobody waits for the outcome, and it has shown what it could
		}
	}
	return turn.Unlock
}

// concludeSoon has a tab's answer stored even if nothing else takes a turn.
func (w *Worker) concludeSoon(ctx context.Context, tabID int) {
	go func() { w.takeTurn(context.WithoutCancel(ctx), tabID)() }()
}

// inTurn does work on a session in its tab's turn. For one that is gone by then it does nothing.
func (w *Worker) inTurn(ctx context.Context, id string, work func(context.Context, *session) error) error {
	s, err := w.session(ctx, id)
	if err == nil {
		defer w.takeTurn(ctx, s.Tab.ID)()
		s, err = w.session(ctx, id)
	}
	if err != nil {
		return nil //nolint:nilerr // a cancelled session needs nothing more
	}
	return work(ctx, s)
}

// amend changes a tab's session, or the one that it covers, from outside, and has the toolbar follow.
// Change reports whether a session was one that it meant.
func (w *Worker) amend(ctx context.Context, tabID int, change func(*session) bool) error {
	defer w.takeTurn(ctx, tabID)()
	s, changed := w.sessionIn(ctx, tabID), false
	if s == nil {
		return nil
	}
	err := w.update(ctx, s, func(s *session) error {
		if changed = change(s); s.Covered != nil {
			s.Covered = new(*s.Covered)
			change(s.Covered)
		}
		return nil
	})
	if err != nil || !changed {
		return err
	}
	if s.State.Status == agent.Picking {
		return w.open(ctx, s)
	}
	w.present(ctx, s)
	return nil
}
