package overlay

import "github.com/holdfast-dev/holdfast/internal/frames"

// Action is something that the person did.
type Action string

// The actions. The first three come with the layers under the pointer.
const (
	Hover   Action = "hover"
	Click   Action = "click"
	Exclude Action = "exclude"

	Parent   Action = "parent"
	Child    Action = "child"
	Previous Action = "previous"
	Next     Action = "next"
	Enter    Action = "enter"
	// Toggle is Click for the element that the arrow keys have reached.
	Toggle Action = "toggle"
	// Pass and Resume begin and end the time in which the page gets the person's input.
	Pass   Action = "pass"
	Resume Action = "resume"
	// FrameSeen says that there may be a frame which is not listening yet.
	FrameSeen Action = "frameSeen"

	SetMode    Action = "mode"
	SetReading Action = "reading"
	Finish     Action = "finish"
	Close      Action = "close"
	Again      Action = "again"
	Details    Action = "details"
	// Copy is carried out by the toolbar itself, because it needs the click's user activation.
	Copy Action = "copy"
)

// keys binds KeyboardEvent.key values while the person is picking.
var keys = map[string]Action{
	"ArrowUp": Parent, "ArrowDown": Child, "ArrowLeft": Previous, "ArrowRight": Next,
	"Enter": Enter, "+": Toggle, "-": Exclude, "m": SetMode, "r": SetReading, " ": Pass, "Escape": Close,
}

// Event reports an action from any frame.
type Event struct {
	SessionID string `json:"sessionId"`
	// Visit is that of the stance in which it happened.
	Visit int `json:"visit,omitempty"`
	// ID is the same when an event is sent again because the worker was stopped under it.
	ID     string `json:"id"`
	Action Action `json:"action"`
	Value  string `json:"value,omitempty"`
	// Time is when it happened, in milliseconds. Events from different frames may overtake each other.
	Time float64 `json:"time"`
	// Frame is where the layers are.
	Frame  frames.Address `json:"frame,omitempty"`
	Layers []Layer        `json:"layers,omitempty"`
}

// Handles returns those of the layers.
func (e *Event) Handles() (handles []string) {
	for _, layer := range e.Layers {
		handles = append(handles, layer.Handle)
	}
	return handles
}

// Layer is an element under the pointer. They come front to back.
type Layer struct {
	// Handle is the page port's handle for it.
	Handle string `json:"handle"`
	// Paints says that it has a background, text or picture of its own.
	Paints bool `json:"paints"`
	// Size is its longer side in pixels.
	Size int `json:"size"`
	// Stretched says that the pointer is outside its box, on a pseudo-element or overflowing text.
	Stretched bool `json:"stretched,omitempty"`
	// Closed says that the pointer is over something in its closed shadow root.
	Closed bool `json:"closed"`
}
