package worker

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

const (
	// heldRuns is how many runs, each with a view, session storage holds.
	heldRuns = 8
	runsKey  = "backend.runs"
)

func runKey(entryID string) string { return "backend.run." + entryID }

// heldRun is a run in session storage, under its history entry's id.
type heldRun struct {
	EntryID string `json:"entryId"`
	TabID   int    `json:"tabId"`
	Pending bool   `json:"pending"`
}

// consultations is the worker's list of held runs, oldest first.
type consultations struct {
	sync.Mutex
	loaded  bool
	held    []heldRun
	cancels map[string]context.CancelFunc
}

func (c *consultations) find(entryID string) *heldRun {
	if at := slices.IndexFunc(c.held, func(h heldRun) bool { return h.EntryID == entryID }); at >= 0 {
		return &c.held[at]
	}
	return nil
}

// consultations runs work on the list. The first call resumes the runs that a stopped worker left.
func (w *Worker) consultations(ctx context.Context, work func(*consultations) error) (err error) {
	c := Local[consultations](w)
	c.Lock()
	defer c.Unlock()
	if !c.loaded {
		if c.held, err = backend.Load[[]heldRun](ctx, w.Browser.Session(), runsKey); err != nil {
			return err
		}
		c.loaded, c.cancels = true, map[string]context.CancelFunc{}
		for _, held := range c.held {
			if held.Pending {
				w.launch(c, held)
			}
		}
	}
	return work(c)
}

// tabPage is a tab's engine, wherever it is hosted.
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
func (w *Worker) newRun(ctx context.Context, tab webext.Tab, request engine.Request, own []selector.Candidate) *backend.Run {
	address, err := w.account().Address(ctx)
	if err != nil || address == "" || tab.Incognito || request.Within != nil {
		return nil
	}
	return backend.NewRun(address, rand.Text(), tab.URL, engine.Consultation{Request: request, Own: own})
}

// advise waits for the backend on behalf of the bridge, and writes nothing.
func (w *Worker) advise(ctx context.Context, r protocol.GenerateRequest, result engine.Result) (protocol.Generated, error) {
	local := protocol.Generated{Result: result}
	if address, _ := w.account().Address(ctx); address == "" {
		return local, nil
	}
	tab, err := w.Tab(ctx, r.TabChoice)
	run := w.newRun(ctx, tab, r.Request, result.Candidates)
	if err != nil || run == nil {
		return local, err
	}
	advice := w.account().Consult(ctx, tabPage{w.Page(tab.ID)}, run, func() {})
	result.Candidates = advice.Candidates
	return protocol.Generated{Result: result, Note: advice.Note}, nil
}

// consult starts to ask the backend about a pick in the history, and returns at once.
func (w *Worker) consult(ctx context.Context, tab webext.Tab, entryID string, request engine.Request, own []selector.Candidate) error {
	run := w.newRun(ctx, tab, request, own)
	if run == nil {
		return nil
	}
	if _, err := w.History().Get(ctx, entryID); err != nil {
		return nil //nolint:nilerr // the outcome would have nowhere to go, and the pick already says why
	}
	if err := w.account().KeepLent(ctx); err != nil {
		return err
	}
	return w.consultations(ctx, func(c *consultations) error {
		for len(c.held) >= heldRuns {
			if cancel := c.cancels[c.held[0].EntryID]; cancel != nil {
				cancel()
			}
			if err := w.Browser.Session().Remove(ctx, runKey(c.held[0].EntryID)); err != nil {
				return err
			}
			c.held = c.held[1:]
		}
		if err := backend.Save(ctx, w.Browser.Session(), runKey(entryID), run); err != nil {
			return err
		}
		held := heldRun{EntryID: entryID, TabID: tab.ID, Pending: true}
		c.held = append(c.held, held)
		w.launch(c, held)
		return backend.Save(ctx, w.Browser.Session(), runsKey, c.held)
	})
}

// launch takes a held run to its end, in the background. If the history cannot take the outcome,
// the local answer that it already has stays.
func (w *Worker) launch(c *consultations, held heldRun) {
	asking, cancel := context.WithCancel(context.Background())
	c.cancels[held.EntryID] = cancel
	go func() {
		defer cancel()
		ctx := context.Background()
		_ = protocol.Guard(func() error { return w.pursue(asking, held) })
		_ = w.consultations(ctx, func(c *consultations) error {
			delete(c.cancels, held.EntryID)
			if still := c.find(held.EntryID); still != nil {
				still.Pending = false
			}
			return backend.Save(ctx, w.Browser.Session(), runsKey, c.held)
		})
		w.RefreshPopup(ctx)
	}()
}

func (w *Worker) pursue(asking context.Context, held heldRun) error {
	ctx, key := context.WithoutCancel(asking), runKey(held.EntryID)
	run, err := backend.Load[backend.Run](ctx, w.Browser.Session(), key)
	if err != nil {
		return err
	}
	// A save that fails costs only the chance to resume. One after a cancel could outlive its eviction.
	advice := w.account().Consult(asking, tabPage{w.Page(held.TabID)}, &run, func() { _ = backend.Save(asking, w.Browser.Session(), key, run) })
	return w.History().Update(ctx, held.EntryID, func(entry *history.Entry) {
		// A repair may have replaced the candidates meanwhile.
		if advice.Improved && entry.Candidates[0].Selector == run.About.Own[0].Selector {
			entry.Candidates = advice.Candidates
		}
		setNotes(entry, map[string]string{noteKey: advice.Note, runIDKey: advice.RunID})
	})
}

func (w *Worker) cancelConsultation(ctx context.Context, entryID string) error {
	return w.consultations(ctx, func(c *consultations) error {
		if cancel := c.cancels[entryID]; cancel != nil {
			cancel()
		}
		return nil
	})
}
