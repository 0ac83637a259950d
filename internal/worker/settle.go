package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// OnSettle hear of a session that has its answer, before it is stored and shown; they may add to
// its Notes. An error is shown beside the answer. Picks for a purpose do not come here.
var OnSettle []func(ctx context.Context, w *Worker, s *Session) error

// conclude takes a session from the pick to its outcome.
func (w *Worker) conclude(ctx context.Context, id string) {
	// Nobody waits for the outcome, and fail has shown what it could.
	_ = w.inTurn(ctx, id, func(s Session) error {
		if s.Settled() {
			return nil
		}
		if err := protocol.Guard(func() error { return w.succeed(ctx, s) }); err != nil {
			return w.fail(ctx, s, err)
		}
		return nil
	})
}

func (w *Worker) succeed(ctx context.Context, s Session) error {
	s.State.Status, s.State.CorrectSelectors = agent.Done, s.Answer.Candidates
	s.State.FinalResult = &agent.Final{Status: agent.OK, BestSelector: &s.Answer.Candidates[0]}
	if s.Purpose != nil {
		return w.serve(ctx, s)
	}
	s.Notes = cloneNotes(s.Notes)
	for _, hear := range OnSettle {
		if err := protocol.Guard(func() error { return hear(ctx, w, &s) }); err != nil {
			s.State.Errors = append(s.State.Errors, stateError(err))
		}
	}
	return w.settle(ctx, s)
}

// serve hands a pick to the feature that asked for it.
func (w *Worker) serve(ctx context.Context, s Session) error {
	if err := w.discard(ctx, s); err != nil {
		return err
	}
	err := protocol.Guard(func() error { return Purposes[s.Purpose.Name](ctx, w, s) })
	if err != nil {
		// The failed session comes back for its "Pick again".
		return errors.Join(err, w.screen(s).Open(ctx, overlay.Watching(s.ID(), false), picker.Failed(err.Error())))
	}
	w.RefreshPopup(ctx)
	w.openPopup(ctx)
	return nil
}

func stateError(err error) agent.Error {
	named := fault.From(err)
	return agent.Error{Code: string(named.Name), Message: named.Message, Source: "extension", Recoverable: true}
}

// fail settles a session without an answer.
func (w *Worker) fail(ctx context.Context, s Session, cause error) error {
	s.Answer, s.State.Status, s.State.CorrectSelectors = picker.Answer{}, agent.Failed, []selector.Candidate{}
	s.State.Targets, s.State.Example = []agent.Target{}, agent.Example{TargetElementIDs: []string{}}
	s.State.Errors = []agent.Error{stateError(cause)}
	s.State.FinalResult = &agent.Final{Status: agent.NoAnswer, Note: cause.Error()}
	return w.settle(ctx, s)
}

func (w *Worker) settle(ctx context.Context, s Session) error {
	if err := w.sessions(ctx).put(ctx, &s); err != nil {
		w.hide(ctx, s)
		return err
	}
	if !s.TabClosed {
		w.present(ctx, s)
	}
	Announce(ctx, w, protocol.SelectorGenerationSettled, protocol.Settled{SessionID: s.ID(), Result: *s.State.FinalResult})
	return nil
}

// present shows a settled session's outcome, if its page is still there to show it.
func (w *Worker) present(ctx context.Context, s Session) {
	screen := w.screen(s)
	if open, err := screen.IsOpen(ctx, s.ID()); err != nil || !open {
		return
	}
	bar := picker.Failed(s.State.FinalResult.Note)
	if s.State.Status == agent.Done {
		bar = picker.Answered(s.Picker, s.Answer)
		if last := len(s.State.Errors) - 1; last >= 0 {
			bar.Problem = s.State.Errors[last].Message
		}
	}
	_, err := protocol.DeactivatePicker.Send(ctx, w.Page(s.Tab.ID), protocol.SessionRef{SessionID: s.ID()})
	if errors.Join(err, screen.Take(ctx, overlay.Watching(s.ID(), false)), screen.Show(ctx, s.ID(), bar)) != nil {
		w.hide(ctx, s)
	}
}
