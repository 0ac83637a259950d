package worker

import (
	"context"
	"errors"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

const (
	// maxHeld is how many runs, each with a view, session storage holds.
	maxHeld = 8
	runsKey = "backend.runs"
)

func runKey(entryID string) string { return "backend.run." + entryID }

// heldRun is a consultation in session storage, under its history entry's id.
type heldRun struct {
	EntryID string `json:"entryId"`
	TabID   int    `json:"tabId"`
	Pending bool   `json:"pending"`
	cancel  context.CancelFunc
}

func (r *heldRun) stop() {
	if r != nil && r.cancel != nil {
		r.cancel()
	}
}

// heldRuns lists them, oldest first.
type heldRuns struct {
	sync.Mutex
	loaded bool
	list   []*heldRun
}

func (h *heldRuns) find(entryID string) *heldRun {
	for _, held := range h.list {
		if held.EntryID == entryID {
			return held
		}
	}
	return nil
}

// withRuns does work on the list alone. The first call resumes the runs that a stopped worker left.
func (w *Worker) withRuns(ctx context.Context, work func() error) error {
	w.runs.Lock()
	defer w.runs.Unlock()
	if !w.runs.loaded {
		if err := backend.Load(ctx, w.memory, runsKey, &w.runs.list); err != nil {
			return err
		}
		w.runs.loaded = true
		for _, held := range w.runs.list {
			if held.Pending {
				w.launch(held)
			}
		}
	}
	return work()
}

func (w *Worker) resumeRuns(ctx context.Context) {
	_ = w.withRuns(ctx, func() error { return nil }) // whoever needs the list hears why it cannot be read
}

// tabPage is a tab's engine.
type tabPage struct{ protocol.Receiver }

func (p tabPage) View(ctx context.Context, c engine.Consultation) (engine.View, error) {
	return protocol.InspectionView.Send(ctx, p, c)
}

func (p tabPage) Try(ctx context.Context, c engine.Consultation) (engine.Trial, error) {
	return protocol.TestSelectors.Send(ctx, p, c)
}

func (p tabPage) Adopt(ctx context.Context, c engine.Consultation) ([]selector.Candidate, error) {
	return protocol.AdoptSelectors.Send(ctx, p, c)
}

// newRun returns nil where no backend is to be asked: none is set, the tab is incognito, or the
// selectors are relative to a parent, which the wire format cannot say.
func (w *Worker) newRun(ctx context.Context, tab *webext.Tab, request *engine.Request, own []selector.Candidate) *backend.Run {
	to, err := w.account.Address(ctx)
	if err != nil || to == "" || tab.Incognito || request.Within != nil {
		return nil
	}
	url, _ := w.storable(ctx, tab)
	return backend.NewRun(to, frames.Nonce(), url, engine.Consultation{Request: *request, Own: own})
}

// consult starts to ask the backend about a session's answer, and returns at once.
func (w *Worker) consult(ctx context.Context, s *session) error {
	run := w.newRun(ctx, &s.Tab, &s.Picker.Request, s.Answer.Candidates)
	if run == nil {
		return nil
	}
	if err := w.account.KeepLent(ctx); err != nil {
		return err
	}
	return w.withRuns(ctx, func() error {
		if w.runs.find(s.id()) != nil {
			return nil // the worker before this one got this far
		}
		for ; len(w.runs.list) >= maxHeld; w.runs.list = w.runs.list[1:] {
			w.runs.list[0].stop()
			if err := w.memory.Remove(ctx, runKey(w.runs.list[0].EntryID)); err != nil {
				return err
			}
		}
		if err := backend.Save(ctx, w.memory, runKey(s.id()), run); err != nil {
			return err
		}
		held := &heldRun{EntryID: s.id(), TabID: s.Tab.ID, Pending: true}
		w.runs.list = append(w.runs.list, held)
		w.launch(held)
		return backend.Save(ctx, w.memory, runsKey, w.runs.list)
	})
}

// launch takes a held run to its end, in the background. If its outcome cannot be stored, the local
// answer stays.
func (w *Worker) launch(held *heldRun) {
	ctx := context.Background()
	asking, cancel := context.WithCancel(ctx)
	held.cancel = cancel
	go func() {
		defer cancel()
		_ = protocol.Guard(func() error { return w.pursue(asking, held) })
		w.standing.fresh.Store(false)
		_ = w.withRuns(ctx, func() error {
			held.Pending = false
			return backend.Save(ctx, w.memory, runsKey, w.runs.list)
		})
		w.refreshPopup(ctx)
	}()
}

func (w *Worker) pursue(asking context.Context, held *heldRun) error {
	ctx, key, run := context.WithoutCancel(asking), runKey(held.EntryID), new(backend.Run)
	if err := backend.Load(ctx, w.memory, key, run); err != nil {
		return err
	}
	// A save that fails costs only the chance to resume. One after a cancel could outlive its eviction.
	advice := w.account.Consult(asking, tabPage{w.page(held.TabID)}, run, func() { _ = backend.Save(asking, w.memory, key, run) })
	// The engine's advice is about a weak answer, which this may no longer be.
	sturdy := advice.Candidates[0].Score >= inspect.WeakScore
	err := w.history.Update(ctx, held.EntryID, func(entry *history.Entry) {
		entry.Consulted = history.Consulted{Note: advice.Note, RunID: advice.RunID}
		// A repair may have replaced the candidates meanwhile.
		if advice.Improved && entry.Candidates[0].Selector == run.About.Own[0].Selector {
			if entry.Candidates = advice.Candidates; sturdy {
				entry.Advice = nil
			}
		}
	})
	if !advice.Improved {
		return err
	}
	return errors.Join(err, w.amend(ctx, held.TabID, func(s *session) bool {
		if s.id() != held.EntryID || s.State.Status != agent.Done {
			return false
		}
		if s.Answer.Candidates = advice.Candidates; sturdy {
			s.Answer.Advice = nil
		}
		s.succeed(advice.Note)
		return true
	}))
}
