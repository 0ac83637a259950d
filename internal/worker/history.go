package worker

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// History returns the picks that are kept.
func (w *Worker) History() *history.Store { return w.stores().history }

// KeepPick opens a pick in the tab's popup, and adds it to the history unless the tab is incognito.
// If it cannot be added, the popup still shows it, and the error says why.
func (w *Worker) KeepPick(ctx context.Context, tab webext.Tab, entry history.Entry, relative bool) (id string, err error) {
	before, err := w.view(ctx, tab.ID, nil)
	if err != nil {
		return "", err
	}
	entry.ID, entry.CreatedAt, entry.URL, entry.Title = cmp.Or(entry.ID, rand.Text()), w.Now().UnixMilli(), history.WithoutCredentials(tab.URL), tab.Title
	if relative && before.Parent != nil {
		entry.Parent = before.Parent.Candidates
	}
	unkept, why := &entry, present.Remark{Text: "Incognito picks are not kept in the history."}
	var refusal error
	if !tab.Incognito {
		if refusal = w.History().Add(ctx, entry); refusal == nil {
			unkept = nil
		} else {
			why = present.Remark{Text: "This pick is not in the history. " + present.Sentence(refusal.Error()), Tone: present.Bad}
		}
	}
	if err := w.changeView(ctx, tab.ID, func(v *view) { v.Panel, v.Opened, v.Unkept, v.Why, v.Repair = resultPanel, entry.ID, unkept, why, nil }); err != nil {
		return entry.ID, err
	}
	return entry.ID, refusal
}

func init() {
	Provide(protocol.HistorySection, func(ctx context.Context, w *Worker, tab webext.Tab) (present.HistoryView, error) {
		v, err := w.view(ctx, tab.ID, nil)
		all, unreadable := w.History().List(ctx)
		shown := present.History(all, v.Query, v.listed(), w.Tool(ctx), w.Now())
		shown.Trouble = present.TroubleOf(unreadable)
		return shown, err
	})
	protocol.Handle(&Handlers, protocol.NameEntry, func(ctx context.Context, w *Worker, r protocol.Naming) (protocol.None, error) {
		return nil, w.History().Update(ctx, r.ID, func(entry *history.Entry) { entry.Name = r.Name })
	})
	protocol.Handle(&Handlers, protocol.DeleteEntry, func(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
		return nil, w.History().Delete(ctx, r.ID)
	})
	protocol.Handle(&Handlers, protocol.ClearHistory, func(ctx context.Context, w *Worker, r protocol.Clearing) (protocol.None, error) {
		return nil, w.History().Clear(ctx, r.Named)
	})
	protocol.Handle(&Handlers, protocol.RecoverHistory, func(ctx context.Context, w *Worker, _ protocol.None) (protocol.None, error) {
		return nil, w.History().Recover(ctx)
	})
	protocol.Handle(&Handlers, protocol.ExportHistory, func(ctx context.Context, w *Worker, _ protocol.None) (present.Download, error) {
		exported, err := w.History().Export(ctx)
		return present.File(history.FileName, exported), err
	})
	protocol.Handle(&Handlers, protocol.ExportSelectors, func(ctx context.Context, w *Worker, _ protocol.None) (present.Download, error) {
		exported, err := w.History().SelectorFile(ctx, w.Tool(ctx))
		return present.File(selectorfile.DefaultName, exported), err
	})
	protocol.Handle(&Handlers, protocol.ImportHistory, func(ctx context.Context, w *Worker, file protocol.Upload) (present.Remark, error) {
		added, known, err := w.History().Import(ctx, file.Text)
		return present.Imported(added, known), err
	})
}
