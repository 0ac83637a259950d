package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func (w *Worker) pickerEvent(ctx context.Context, event overlay.Event) error {
	s, err := w.session(ctx, event.SessionID)
	switch {
	case err != nil:
		return err
	case event.Action == overlay.Again:
		_, err := w.retrySession(ctx, protocol.SessionRef{SessionID: s.id()})
		return err
	}
	return w.inTurn(ctx, s.id(), func(ctx context.Context, s *session) error {
		switch {
		case event.Action == overlay.Details:
			w.openPopup(ctx)
		case event.Action == overlay.Close && s.settled() && s.Purpose == nil:
			w.hide(ctx, s)
		case event.Action == overlay.Close:
			return w.discard(ctx, s)
		case s.State.Status == agent.Picking:
			return w.deliver(ctx, s, event)
		case event.Action == overlay.FrameSeen:
			w.present(ctx, s) // the worker that settled it may have been stopped first
		}
		return nil
	})
}

// deliver hands an event to the picker, which it first restores if its host was stopped.
func (w *Worker) deliver(ctx context.Context, s *session, event overlay.Event) error {
	page := w.page(s.Tab.ID)
	_, err := protocol.PickerEventInPage.Send(ctx, page, event)
	if fault.Is(err, pagehost.NoPicker) {
		if !w.isOpen(ctx, s) {
			return nil // the event outlived its page
		}
		if err = w.open(ctx, s); err == nil {
			_, err = protocol.PickerEventInPage.Send(ctx, page, event)
		}
	}
	return w.failUnlessGone(ctx, s, err)
}

// failUnlessGone ends a session for an error, if there is one. A page that is being left or closed
// fails in many ways, and its tab's own event follows to say what became of it.
func (w *Worker) failUnlessGone(ctx context.Context, s *session, cause error) error {
	if cause == nil || fault.Is(cause, frames.PageGone) {
		return nil
	}
	if !fault.Is(cause, frames.NoAnswer) && !w.isOpen(ctx, s) {
		return nil
	}
	return w.fail(ctx, s, cause)
}

// isOpen reports whether the page now in a session's tab answers, and has its overlay.
func (w *Worker) isOpen(ctx context.Context, s *session) bool {
	open, _ := w.screen(s.Tab.ID).IsOpen(ctx, s.id())
	return open
}

// adopt takes from a picker's state only what the person chose there.
func (s *session) adopt(state *picker.State) error {
	if s.State.Status != agent.Picking {
		return errNoSession
	}
	from, to := &state.Request, &s.Picker.Request
	to.Mode, to.Picks, to.Exclude, to.ListOptions = from.Mode, from.Picks, from.Exclude, from.ListOptions
	s.State.Mode, s.Picker.LastEvent = from.Mode, state.LastEvent
	return nil
}

// savePicks and takeSubmission come in the middle of an event, so they take no turn.
func (w *Worker) savePicks(ctx context.Context, state picker.State) error {
	s, err := w.session(ctx, state.SessionID)
	if err != nil {
		return err
	}
	return w.update(ctx, s, func(s *session) error { return s.adopt(&state) })
}

func (w *Worker) takeSubmission(ctx context.Context, submission picker.Submission) error {
	if len(submission.Answer.Candidates) == 0 {
		return fault.New(fault.InvalidPayload, "a submission needs a candidate")
	}
	s, err := w.session(ctx, submission.State.SessionID)
	if err != nil {
		return err
	}
	err = w.update(ctx, s, func(s *session) error {
		if s.State.Status != agent.Picking && s.Picker.LastEvent == submission.State.LastEvent {
			return nil // the worker before this one took it, and was stopped before it could say so
		}
		if err := s.adopt(&submission.State); err != nil {
			return err
		}
		s.Answer, s.State.Status = submission.Answer, agent.Running
		s.State.Targets, s.State.Example.TargetElementIDs = nil, submission.Members
		for _, handle := range submission.Members {
			s.State.Targets = append(s.State.Targets, agent.Target{ElementID: handle})
		}
		return nil
	})
	if err == nil {
		w.concludeSoon(ctx, s.Tab.ID)
	}
	return err
}

func (w *Worker) reportPickerError(ctx context.Context, report protocol.PickerError) error {
	if _, err := w.session(ctx, report.SessionID); err != nil {
		return err
	}
	return w.inTurn(ctx, report.SessionID, func(ctx context.Context, s *session) error {
		if s.settled() {
			return nil
		}
		return w.fail(ctx, s, &report.Error)
	})
}
