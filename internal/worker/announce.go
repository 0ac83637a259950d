package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Announce sends a "popup:" message to whichever of our pages are open, without waiting for them.
func Announce[Request any](ctx context.Context, w *Worker, message protocol.Message[Request, protocol.None], payload Request) {
	go func() {
		// It fails when no page is open, which is the usual case.
		_ = w.Browser.Do(context.WithoutCancel(ctx), "runtime.sendMessage", nil, map[string]any{"type": message.Name, "payload": payload})
	}()
}

// RefreshPopup has an open popup ask for its bootstrap again.
func (w *Worker) RefreshPopup(ctx context.Context) {
	Announce(ctx, w, protocol.SessionStateChanged, nil)
}

// openPopup opens the popup if the browser lets us; the extension's button always does.
func (w *Worker) openPopup(ctx context.Context) {
	go func() { _ = w.Browser.Do(context.WithoutCancel(ctx), "action.openPopup", nil) }()
}
