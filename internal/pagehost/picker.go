package pagehost

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// NoPicker names an event for a picker that this host does not have. The worker then activates it.
const NoPicker fault.Name = "NoPicker"

// ForPicker reports whether a message is one of the picker's, which are all that a page's own module answers.
func ForPicker(name string) bool {
	return name == protocol.ActivatePicker.Name || name == protocol.DeactivatePicker.Name || name == protocol.PickerEventInPage.Name
}

func (h *Host) activatePicker(ctx context.Context, state picker.State) (err error) {
	h.picker, err = picker.Activate(ctx, picker.Deps{Engine: h.Engine, Top: h.link, Screen: h.screen, Keeper: keeper{h.worker}}, state)
	return err
}

func (h *Host) hasPicker(sessionID string) bool {
	return h.picker != nil && h.picker.State.SessionID == sessionID
}

func (h *Host) deactivatePicker(_ context.Context, session protocol.SessionRef) error {
	if h.hasPicker(session.SessionID) {
		h.picker = nil
	}
	return nil
}

func (h *Host) pickerEvent(ctx context.Context, event overlay.Event) error {
	if !h.hasPicker(event.SessionID) {
		return fault.New(NoPicker, "the picker has closed; start it again")
	}
	return h.picker.Handle(ctx, event)
}

type keeper struct{ worker protocol.Receiver }

func (k keeper) Save(ctx context.Context, state picker.State) error {
	_, err := protocol.SavePicks.Send(ctx, k.worker, state)
	return err
}

func (k keeper) Submit(ctx context.Context, submission picker.Submission) error {
	_, err := protocol.StartAgent.Send(ctx, k.worker, submission)
	return err
}
