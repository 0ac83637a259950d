package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

func (w *Worker) nameEntry(ctx context.Context, r protocol.Naming) error {
	return w.history.Update(ctx, r.ID, func(entry *history.Entry) { entry.Name = r.Name })
}

func (w *Worker) deleteEntry(ctx context.Context, r protocol.EntryRef) error {
	return w.history.Delete(ctx, r.ID)
}

func (w *Worker) clearHistory(ctx context.Context, r protocol.Clearing) error {
	return w.history.Clear(ctx, r.Named)
}

func (w *Worker) recoverHistory(ctx context.Context, _ protocol.None) error {
	return w.history.Recover(ctx)
}

func (w *Worker) exportHistory(ctx context.Context, _ protocol.None) (present.Download, error) {
	exported, err := w.history.Export(ctx)
	return present.File(history.FileName, exported), err
}

func (w *Worker) exportSelectors(ctx context.Context, _ protocol.None) (present.Download, error) {
	exported, err := w.history.SelectorFile(ctx, w.tool(ctx))
	return present.File(selectorfile.DefaultName, exported), err
}

func (w *Worker) importHistory(ctx context.Context, file protocol.Upload) (present.Remark, error) {
	added, known, err := w.history.Import(ctx, file.Text)
	return present.Imported(added, known), err
}
