package worker

import (
	"context"
	"errors"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// OnAnswer may improve a session's Answer, and set its State.FinalResult, between the pick and
// the settling. They may take long: ctx ends if the person cancels. If the worker is stopped, they
// run again on what was last stored with UpdateSession. An error fails the session.
var OnAnswer []func(ctx context.Context, w *Worker, s *Session) error

// OnSettle hear of a session that has its answer, before it is stored and shown; they may add to
// its Notes. An error is shown beside the answer. Picks for a purpose pass by neither list.
var OnSettle []func(ctx context.Context, w *Worker, s *Session) error

// concluding holds the function that abandons each running session, by id.
type concluding struct{ sync.Map }

func (w *Worker) stopConcluding(id string) {
	if cancel, ok := Local[concluding](w).Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}

// conclude takes a session from the pick to its outcome.
func (w *Worker) conclude(ctx context.Context, s Session) {
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	Local[concluding](w).Store(s.ID(), cancel)
	defer Local[concluding](w).Delete(s.ID())
	s.Notes = cloneNotes(s.Notes)
	var err error
	if s.Purpose == nil {
		err = w.runHooks(running, OnAnswer, &s)
	}
	// Nobody waits for the outcome, and fail has shown what it could.
	_ = w.inTurn(ctx, s.ID(), func(now Session) error {
		if now.Settled() {
			return nil
		}
		if err == nil {
			err = protocol.Guard(func() error { return w.succeed(ctx, s) })
		}
		if err != nil {
			return w.fail(ctx, s, err)
		}
		return nil
	})
}

func (w *Worker) runHooks(ctx context.Context, hooks []func(context.Context, *Worker, *Session) error, s *Session) (err error) {
	for _, hook := range hooks {
		err = errors.Join(err, protocol.Guard(func() error { return hook(ctx, w, s) }))
	}
	return err
}

func (w *Worker) succeed(ctx context.Context, s Session) error {
	final := agent.Final{Status: agent.OK}
	if s.State.FinalResult != nil {
		final = *s.State.FinalResult
	}
	final.BestSelector = &s.Answer.Candidates[0]
	s.State.Status, s.State.FinalResult, s.State.BrowserRequest, s.State.CorrectSelectors = agent.Done, &final, nil, s.Answer.Candidates
	if s.Purpose != nil {
		return w.serve(ctx, s)
	}
	if err := w.runHooks(ctx, OnSettle, &s); err != nil {
		s.State.Errors = append(s.State.Errors, stateError(err))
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
	w.stopConcluding(s.ID())
	s.Answer, s.State.Status, s.State.BrowserRequest = picker.Answer{}, agent.Failed, nil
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
