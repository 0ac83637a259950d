package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// History returns the picks that are kept.
func (w *Worker) History() *history.Store { return w.stores().history }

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
