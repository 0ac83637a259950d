package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// consulted returns nil for a pick that no backend was asked about.
func (w *Worker) consulted(ctx context.Context, pick protocol.PickRef) (*protocol.Consulted, error) {
	var told protocol.Consulted
	// The list is read first: a run stops being pending only after its entry has the outcome.
	err := w.withRuns(ctx, func() error {
		if held := w.runs.find(pick.EntryID); held != nil {
			told.Pending, told.Inspectable = held.Pending, true
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	entry, err := w.history.Get(ctx, pick.EntryID)
	if err != nil || !told.Pending && entry.Consulted.Note == "" {
		return nil, err
	}
	told.Note, told.RunID, told.Rating = entry.Consulted.Note, entry.Consulted.RunID, wire.Rating(entry.Consulted.Rating)
	return &told, nil
}

func (w *Worker) cancelConsultation(ctx context.Context, pick protocol.PickRef) error {
	return w.withRuns(ctx, func() error {
		w.runs.find(pick.EntryID).stop()
		return nil
	})
}

func (w *Worker) sent(ctx context.Context, pick protocol.PickRef) (*protocol.Sent, error) {
	var run *backend.Run
	if err := backend.Load(ctx, w.memory, runKey(pick.EntryID), &run); run == nil {
		return nil, err
	}
	return &run.Sent, nil
}

// submitFeedback keeps a rating only once the backend has it.
func (w *Worker) submitFeedback(ctx context.Context, verdict protocol.Verdict) (protocol.Acknowledged, error) {
	entry, err := w.history.Get(ctx, verdict.EntryID)
	if err != nil {
		return protocol.Acknowledged{}, err
	}
	if verdict.RunID = entry.Consulted.RunID; verdict.RunID == "" {
		return protocol.Acknowledged{}, fault.New(fault.NotFound, "no backend answered this pick, so there is nothing to rate")
	}
	if verdict.Value != "" {
		if err := w.account.Rate(ctx, verdict.Feedback); err != nil {
			return protocol.Acknowledged{}, err
		}
	}
	err = w.history.Update(ctx, verdict.EntryID, func(entry *history.Entry) { entry.Consulted.Rating = string(verdict.Value) })
	return protocol.Acknowledged{OK: err == nil}, err
}
