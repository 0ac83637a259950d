package protocol

import (
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/frames"
)

// TabEvent names the tab that something happened to.
type TabEvent struct {
	TabID int `json:"tabId"`
	// Navigated says that the tab's address or loading state changed.
	Navigated bool `json:"navigated,omitempty"`
	// ReplacedBy is the tab that took its place.
	ReplacedBy int `json:"replacedBy,omitempty"`
}

// Invocation is the use of a keyboard shortcut or a context-menu item.
type Invocation struct {
	Name    string `json:"name"`
	TabID   int    `json:"tabId,omitempty"`
	FrameID int    `json:"frameId,omitempty"`
}

// The browser's events.
var (
	Installed  = Define[None, None]("on:installed", Browser)
	TabUpdated = Define[TabEvent, None]("on:tabUpdated", Browser)
	TabRemoved = Define[TabEvent, None]("on:tabRemoved", Browser)
	// PageReleased says that the top frame hung up: it was idle, or its document is gone.
	PageReleased = Define[TabEvent, None]("on:pageReleased", Browser)
	Command      = Define[Invocation, None]("on:command", Browser)
	MenuClicked  = Define[Invocation, None]("on:menuClicked", Browser)
)

// FrameCall is a call that a top frame's module makes to the other frames of its tab.
type FrameCall struct {
	FrameID  int           `json:"frameId,omitempty"`
	Method   frames.Method `json:"method"`
	Argument string        `json:"argument"`
}

// Frames cannot call each other, so the worker relays.
var (
	CallFrame     = Define[FrameCall, string]("bg:callFrame", Content)
	CallAllFrames = Define[FrameCall, map[int]json.RawMessage]("bg:callAllFrames", Content)
)
