// Package pagehost answers the "cs:" messages for one tab. It runs in the page's own module where
// the page's policy allows WebAssembly, and else in the worker; only its channel differs.
package pagehost

import (
	"context"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Handlers is the "cs:" table. Handlers run one at a time, so they use the engine freely.
var Handlers = protocol.Table[*Host]{Around: serialise}

// Host holds what the handlers depend on.
type Host struct {
	Engine *engine.Engine

	link   *frames.Link
	worker protocol.Receiver
	screen *overlay.Screen
	picker *picker.Picker
	busy   sync.Mutex
}

// New returns the host of the tab whose frames the channel reaches.
func New(channel frames.Channel, worker protocol.Receiver) *Host {
	h := &Host{link: &frames.Link{Channel: channel, ID: frames.Top}, worker: worker, screen: &overlay.Screen{Channel: channel}}
	h.reset()
	return h
}

func (h *Host) reset() {
	h.Engine, h.picker = engine.New(port.Over(h.link)), nil
}

func serialise(_ context.Context, h *Host, handle func() error) error {
	h.busy.Lock()
	defer h.busy.Unlock()
	err := handle()
	// A panic may have left an index half patched.
	if fault.Is(err, fault.Internal) {
		h.reset()
	}
	return err
}

// Receive implements protocol.Receiver.
func (h *Host) Receive(ctx context.Context, name string, request, reply any) error {
	return Handlers.Receive(ctx, h, name, request, reply)
}

// Answer handles an encoded message.
func (h *Host) Answer(ctx context.Context, envelope []byte) []byte {
	return Handlers.Answer(ctx, h, envelope)
}
