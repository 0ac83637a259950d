package worker

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/questions"
)

// noModule is the content script's answer to a message for a module that it has not loaded.
const noModule fault.Name = "NoModule"

// hosting passes a tab's picker messages to the page's own module if that is loaded, and all other
// "cs:" messages to a page host in the worker.
type hosting struct {
	worker  *Worker
	channel frames.Channel

	// turn is held while a session starts, ends or takes an event, so that these never interleave.
	turn sync.Mutex

	mu     sync.Mutex
	inPage bool
	local  *pagehost.Host
}

// page returns the receiver of a tab's "cs:" messages.
func (w *Worker) page(tabID int) protocol.Receiver { return w.hosting(tabID) }

func (w *Worker) hosting(tabID int) *hosting {
	found, _ := w.hostings.LoadOrStore(tabID, &hosting{worker: w, channel: w.browser.Frames(tabID)})
	return found.(*hosting)
}

func (h *hosting) Receive(ctx context.Context, name string, request, reply any) error {
	if pagehost.ForPicker(name) && h.isInPage() {
		err := protocol.Remote(h.toModule).Receive(ctx, name, request, reply)
		if !fault.Is(err, noModule) {
			return err
		}
		h.reset(false)
	}
	h.mu.Lock()
	if h.local == nil {
		h.local = pagehost.New(h.channel, h.worker, questions.Add)
	}
	local := h.local
	h.mu.Unlock()
	return local.Receive(ctx, name, request, reply)
}

func (h *hosting) toModule(ctx context.Context, envelope string) (string, error) {
	return h.channel.Call(ctx, frames.Top, "request", envelope)
}

func (h *hosting) isInPage() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.inPage
}

// loadModule has the page load its own module for a pick, and reports whether that hosts it. The
// page's policy may forbid it, and the module cannot find a parent, which is named by a selector.
func (h *hosting) loadModule(ctx context.Context, pick *engine.Request) (loaded bool, err error) {
	if pick.Within == nil {
		if err := frames.Ask(ctx, h.channel, frames.Top, "load", nil, &loaded); err != nil {
			return false, err
		}
	}
	if loaded != h.isInPage() {
		h.reset(loaded)
	}
	return loaded, nil
}

// reset drops the worker's own engine for the tab.
func (h *hosting) reset(inPage bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inPage, h.local = inPage, nil
}

func (w *Worker) pageReleased(_ context.Context, event protocol.TabEvent) error {
	if found, ok := w.hostings.Load(event.TabID); ok {
		found.(*hosting).reset(false)
	}
	return nil
}

func (w *Worker) callFrame(ctx context.Context, call protocol.FrameCall) (string, error) {
	channel, err := w.relay(ctx)
	if err != nil {
		return "", err
	}
	return channel.Call(ctx, call.FrameID, call.Method, call.Argument)
}

func (w *Worker) callAllFrames(ctx context.Context, call protocol.FrameCall) (map[int]json.RawMessage, error) {
	channel, err := w.relay(ctx)
	if err != nil {
		return nil, err
	}
	return channel.CallAll(ctx, call.Method, call.Argument)
}

// relay returns the channel to the sender's own tab, for a top frame that was told to load its module.
func (w *Worker) relay(ctx context.Context) (frames.Channel, error) {
	sender := protocol.SenderOf(ctx)
	w.loadSessions(ctx) // a worker that has just woken learns from them which pages have a module
	if h := w.hosting(sender.TabID); sender.FrameID == frames.Top && h.isInPage() {
		return h.channel, nil
	}
	return nil, fault.New(protocol.Forbidden, "only a tab's page host may call its frames")
}
