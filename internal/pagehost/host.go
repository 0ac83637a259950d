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
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Host holds what the handlers depend on.
type Host struct {
	Engine *engine.Engine
	// Handlers run one at a time, so they use the engine freely.
	Handlers protocol.Table

	addQuestions func(*Host)
	link         *frames.Link
	worker       protocol.Receiver
	screen       *overlay.Screen
	picker       *picker.Picker
	busy         sync.Mutex
}

// New returns the host of the tab whose frames the channel reaches. It has the picker's handlers,
// and whichever addQuestions gives it.
func New(channel frames.Channel, worker protocol.Receiver, addQuestions func(*Host)) *Host {
	h := &Host{link: &frames.Link{Channel: channel, ID: frames.Top}, worker: worker, screen: &overlay.Screen{Channel: channel}, addQuestions: addQuestions}
	h.reset()
	return h
}

func (h *Host) reset() {
	h.Engine, h.picker, h.Handlers = engine.New(port.Over(h.link)), nil, protocol.Table{}
	protocol.Obey(h.Handlers, protocol.ActivatePicker, h.activatePicker)
	protocol.Obey(h.Handlers, protocol.DeactivatePicker, h.deactivatePicker)
	protocol.Obey(h.Handlers, protocol.PickerEventInPage, h.pickerEvent)
	h.addQuestions(h)
}

// Receive implements protocol.Receiver.
func (h *Host) Receive(ctx context.Context, name string, request, reply any) error {
	h.busy.Lock()
	defer h.busy.Unlock()
	err := h.Handlers.Receive(ctx, name, request, reply)
	// A panic may have left an index half patched.
	if fault.Is(err, fault.Internal) {
		h.reset()
	}
	return err
}

// Answer handles an encoded message.
func (h *Host) Answer(ctx context.Context, envelope []byte) []byte {
	return protocol.Answer(ctx, h, envelope)
}

// Highlight boxes elements of one frame for a few seconds, in place of those from before, and
// scrolls the first into view.
func (h *Host) Highlight(ctx context.Context, elements []page.Element) error {
	frameID, marks := frames.Top, overlay.Marks{Kind: overlay.Match, Reveal: true, Fades: true}
	for _, element := range elements {
		marks.Elements = append(marks.Elements, element.Node.ID)
	}
	if len(elements) > 0 {
		frameID = h.link.To(elements[0].Frame).ID
	}
	return h.screen.Draw(ctx, frameID, marks)
}
