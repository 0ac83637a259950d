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

// A picker sends bg:savePicks and bg:startAgent in the middle of an event, so they take no turn.
func init() {
	protocol.Handle(&Handlers, protocol.PickerEvent, pickerEvent)
	protocol.Handle(&Handlers, protocol.SavePicks, savePicks)
	protocol.Handle(&Handlers, protocol.StartAgent, startAgent)
	protocol.Handle(&Handlers, protocol.ReportPickerError, reportPickerError)
}

func pickerEvent(ctx context.Context, w *Worker, event overlay.Event) (protocol.None, error) {
	s, err := w.Session(ctx, event.SessionID)
	switch {
	case err != nil:
		return nil, err
	case event.Action == overlay.Again:
		_, err := w.retry(ctx, s)
		return nil, err
	case event.Action == overlay.Details:
		w.openPopup(ctx)
		return nil, nil
	}
	return nil, w.inTurn(ctx, s.ID(), func(s Session) error {
		switch {
		case event.Action == overlay.Close && s.Settled() && s.Purpose == nil:
			w.hide(ctx, s)
			return nil
		case event.Action == overlay.Close:
			return w.discard(ctx, s)
		case s.State.Status == agent.Picking:
			return w.deliver(ctx, s, event)
		case s.Settled() && event.Action == overlay.FrameSeen:
			w.present(ctx, s) // the worker that settled it may have been stopped first
		}
		return nil
	})
}

// deliver hands an event to the picker, which it first restores if its host was stopped.
func (w *Worker) deliver(ctx context.Context, s Session, event overlay.Event) error {
	page := w.Page(s.Tab.ID)
	_, err := protocol.PickerEventInPage.Send(ctx, page, event)
	if fault.Is(err, pagehost.NoPicker) {
		if err = w.open(ctx, s); err == nil {
			_, err = protocol.PickerEventInPage.Send(ctx, page, event)
		}
	}
	if fault.Is(err, frames.PageGone) {
		return nil // the tab's own event follows, and says what became of it
	}
	if err != nil {
		return w.fail(ctx, s, err)
	}
	return nil
}

// adopt takes from a picker's state only what the person chose there.
func (s *Session) adopt(state picker.State) error {
	if s.State.Status != agent.Picking {
		return errNoSession
	}
	from, to := state.Request, &s.Picker.Request
	to.Mode, to.Picks, to.Exclude, to.ListOptions = from.Mode, from.Picks, from.Exclude, from.ListOptions
	s.State.Mode, s.Picker.LastEvent = from.Mode, state.LastEvent
	return nil
}

func savePicks(ctx context.Context, w *Worker, state picker.State) (protocol.None, error) {
	_, err := w.UpdateSession(ctx, state.SessionID, func(s *Session) error { return s.adopt(state) })
	return nil, err
}

func startAgent(ctx context.Context, w *Worker, submission picker.Submission) (protocol.None, error) {
	if len(submission.Answer.Candidates) == 0 {
		return nil, fault.New(fault.InvalidPayload, "a submission needs a candidate")
	}
	s, err := w.UpdateSession(ctx, submission.State.SessionID, func(s *Session) error {
		if s.State.Status != agent.Picking && s.Picker.LastEvent == submission.State.LastEvent {
			return nil // the worker before this one took it, and was stopped before it could say so
		}
		if err := s.adopt(submission.State); err != nil {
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
		go w.conclude(context.WithoutCancel(ctx), s.ID())
	}
	return nil, err
}

func reportPickerError(ctx context.Context, w *Worker, report protocol.PickerError) (protocol.None, error) {
	if _, err := w.Session(ctx, report.SessionID); err != nil {
		return nil, err
	}
	return nil, w.inTurn(ctx, report.SessionID, func(s Session) error {
		if s.Settled() {
			return nil
		}
		return w.fail(ctx, s, &report.Error)
	})
}
