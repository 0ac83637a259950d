package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// conclude takes a session from its answer to its outcome. It may run again after the worker was stopped.
func (w *Worker) conclude(ctx context.Context, s *session) error {
	if s.Purpose != nil {
		return w.serve(ctx, s)
	}
	err := w.keep(ctx, &s.Tab, &history.Entry{
		Heading:    history.Heading{ID: s.id(), Mode: s.State.Mode, Label: s.Answer.Label},
		Candidates: s.Answer.Candidates, Parent: s.Parent, Fingerprint: s.Answer.Fingerprint, Advice: s.Answer.Advice,
	})
	if err == nil { // what a backend says is kept in the pick's entry
		err = w.consult(ctx, s)
	}
	if err != nil { // it is shown beside the answer
		s.State.Errors = []agent.Error{stateError(err)}
	}
	s.succeed("")
	return w.settle(ctx, s)
}

func (s *session) succeed(note string) {
	s.State.Status, s.State.CorrectSelectors = agent.Done, s.Answer.Candidates
	s.State.FinalResult = &agent.Final{Status: agent.OK, BestSelector: &s.Answer.Candidates[0], Note: note}
}

// serve hands a pick to the feature that asked for it. By then the tab's own session is back.
func (w *Worker) serve(ctx context.Context, s *session) error {
	err := w.discard(ctx, s)
	if err != nil {
		return err
	}
	switch s.Purpose.Name {
	case forParent:
		err = w.setParent(ctx, &s.Tab, s.Answer.Label, s.Answer.Candidates)
	case tableKind:
		err = w.pickedForTable(ctx, s)
	case checkKind:
		err = w.pickedOnSecondPage(ctx, s)
	}
	if err != nil {
		// The failed session comes back for its "Pick again".
		stance := overlay.Watching(s.id(), false)
		stance.Follows = false
		return errors.Join(err, w.screen(s.Tab.ID).Open(ctx, stance, picker.Failed(err.Error())))
	}
	w.refreshPopup(ctx)
	w.openPopup(ctx)
	return nil
}

func stateError(err error) agent.Error {
	named := fault.From(err)
	return agent.Error{Code: string(named.Name), Message: named.Message, Source: "extension", Recoverable: true}
}

// fail settles a session without an answer.
func (w *Worker) fail(ctx context.Context, s *session, cause error) error {
	s.Answer, s.State.Status, s.State.CorrectSelectors = picker.Answer{}, agent.Failed, []selector.Candidate{}
	s.State.Targets, s.State.Example = []agent.Target{}, agent.Example{TargetElementIDs: []string{}}
	s.State.Errors = []agent.Error{stateError(cause)}
	s.State.FinalResult = &agent.Final{Status: agent.NoAnswer, Note: cause.Error()}
	return w.settle(ctx, s)
}

func (w *Worker) settle(ctx context.Context, s *session) error {
	if err := w.putSession(ctx, s); err != nil {
		w.hide(ctx, s)
		return err
	}
	w.announce(ctx, protocol.SelectorGenerationSettled.Name, protocol.Settled{SessionID: s.id(), Result: *s.State.FinalResult})
	w.present(ctx, s)
	return nil
}

// present shows a settled session's outcome, if its toolbar is still there to show it.
func (w *Worker) present(ctx context.Context, s *session) {
	if s.TabClosed || !s.settled() || !w.isOpen(ctx, s) {
		return
	}
	screen := w.screen(s.Tab.ID)
	bar := picker.Failed(s.State.FinalResult.Note)
	if s.State.Status == agent.Done {
		if bar = picker.Answered(&s.Picker, &s.Answer); len(s.State.Errors) > 0 {
			bar.Problem = s.State.Errors[0].Message
		}
	}
	_, err := protocol.DeactivatePicker.Send(ctx, w.page(s.Tab.ID), protocol.SessionRef{SessionID: s.id()})
	if errors.Join(err, screen.Take(ctx, overlay.Watching(s.id(), false)), screen.Show(ctx, s.id(), bar)) != nil {
		w.hide(ctx, s)
	}
}

// discard forgets a session, brings back the one that it covered, and removes the overlay.
func (w *Worker) discard(ctx context.Context, s *session) (err error) {
	if s.Covered != nil {
		err = w.putSession(ctx, s.Covered)
	} else {
		err = w.removeSession(ctx, s.Tab.ID)
	}
	w.hide(ctx, s)
	w.refreshPopup(ctx)
	return err
}

// hide removes a session's picker and overlay. A page that cannot be reached has neither.
func (w *Worker) hide(ctx context.Context, s *session) {
	_, _ = protocol.DeactivatePicker.Send(ctx, w.page(s.Tab.ID), protocol.SessionRef{SessionID: s.id()})
	_ = w.screen(s.Tab.ID).Close(ctx)
}
