package worker

import (
	"context"
	"maps"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// What a history entry's notes keep of a consultation.
const (
	noteKey   = "backend.note"
	runIDKey  = "backend.run"
	ratingKey = "backend.rating"
)

func setNotes(entry *history.Entry, notes map[string]string) {
	if entry.Notes == nil {
		entry.Notes = map[string]string{}
	}
	maps.Copy(entry.Notes, notes)
}

func init() {
	Provide(protocol.BackendSection, backendView)
	protocol.Handle(&Handlers, protocol.SubmitFeedback, submitFeedback)
	protocol.Handle(&Handlers, protocol.GetConsultation, func(ctx context.Context, w *Worker, r protocol.PickRef) (*protocol.Consulted, error) {
		return w.consulted(ctx, r.EntryID)
	})
	protocol.Handle(&Handlers, protocol.CancelConsultation, func(ctx context.Context, w *Worker, r protocol.PickRef) (protocol.None, error) {
		return nil, w.cancelConsultation(ctx, r.EntryID)
	})
	protocol.Handle(&Handlers, protocol.GetSent, func(ctx context.Context, w *Worker, r protocol.PickRef) (*protocol.Sent, error) {
		run, err := backend.Load[*backend.Run](ctx, w.Browser.Session(), runKey(r.EntryID))
		if run == nil {
			return nil, err
		}
		return &run.Sent, nil
	})
}

func backendView(ctx context.Context, w *Worker, tab webext.Tab) (shown protocol.BackendView, err error) {
	if shown.URL, err = w.account().Address(ctx); shown.URL == "" {
		return shown, err
	}
	v, err := w.view(ctx, tab.ID, nil)
	if v.Opened != "" {
		shown.Opened, _ = w.consulted(ctx, v.Opened) // the result panel reports an entry that cannot be read
	}
	return shown, err
}

func (w *Worker) consulted(ctx context.Context, entryID string) (*protocol.Consulted, error) {
	var told protocol.Consulted
	// The list is read first: a run stops being pending only after its entry has the outcome.
	err := w.consultations(ctx, func(c *consultations) error {
		if held := c.find(entryID); held != nil {
			told.Pending, told.Inspectable = held.Pending, true
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	entry, err := w.History().Get(ctx, entryID)
	told.Note, told.RunID, told.Rating = entry.Notes[noteKey], entry.Notes[runIDKey], wire.Rating(entry.Notes[ratingKey])
	if err != nil || !told.Pending && told.Note == "" {
		return nil, err
	}
	return &told, nil
}

// submitFeedback keeps a rating only once the backend has it.
func submitFeedback(ctx context.Context, w *Worker, verdict protocol.Verdict) (protocol.Acknowledged, error) {
	entry, err := w.History().Get(ctx, verdict.EntryID)
	if err != nil {
		return protocol.Acknowledged{}, err
	}
	if verdict.RunID = entry.Notes[runIDKey]; verdict.RunID == "" {
		return protocol.Acknowledged{}, fault.New(fault.NotFound, "no backend answered this pick, so there is nothing to rate")
	}
	if verdict.Value != "" {
		if err := w.account().Rate(ctx, verdict.Feedback); err != nil {
			return protocol.Acknowledged{}, err
		}
	}
	err = w.History().Update(ctx, verdict.EntryID, func(entry *history.Entry) { setNotes(entry, map[string]string{ratingKey: string(verdict.Value)}) })
	return protocol.Acknowledged{OK: err == nil}, err
}
