package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// announce sends a "popup:" message to whichever of our pages are open, without waiting for them.
func (w *Worker) announce(ctx context.Context, name string, payload any) {
	// It fails when no page is open, which is the usual case.
	w.attempt(ctx, "runtime.sendMessage", map[string]any{"type": name, "payload": payload})
}

// refreshPopup has an open popup ask for its bootstrap again.
func (w *Worker) refreshPopup(ctx context.Context) {
	w.announce(ctx, protocol.SessionStateChanged.Name, nil)
}

// openPopup opens the popup if the browser lets us; the extension's button always does.
func (w *Worker) openPopup(ctx context.Context) { w.attempt(ctx, "action.openPopup") }

// attempt calls the browser's API where neither the outcome nor its time matters.
func (w *Worker) attempt(ctx context.Context, path string, args ...any) {
	go func() { _ = w.browser.Do(context.WithoutCancel(ctx), path, nil, args...) }()
}
