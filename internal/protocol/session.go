package protocol

import (
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/picker"
)

// StartRequest asks for the picker in a tab.
type StartRequest struct {
	TabChoice
	Mode agent.Mode `json:"mode"`
}

// Started describes a new session.
type Started struct {
	SessionID string     `json:"sessionId"`
	TabID     int        `json:"tabId"`
	Page      agent.Page `json:"page"`
}

// SessionRef names a session.
type SessionRef struct {
	SessionID string `json:"sessionId"`
}

// SessionChoice names a session or its tab. With no field, it is the session that began last.
type SessionChoice struct {
	TabChoice
	SessionID string `json:"sessionId,omitempty"`
}

// PickerError is why a session's picker could not go on.
type PickerError struct {
	SessionID string      `json:"sessionId"`
	Error     fault.Error `json:"error"`
}

// Settled announces the end of a session.
type Settled struct {
	SessionID string      `json:"sessionId"`
	Result    agent.Final `json:"result"`
}

// From the popup and the bridge to the worker.
var (
	// StartPickerSession also remembers the mode for the keyboard shortcut.
	StartPickerSession       = Define[StartRequest, Started]("bg:startPickerSession", Extension)
	StartPickerSessionForTab = Define[StartRequest, Started]("bg:startPickerSessionForTab", Extension)
	RetryPickerSession       = Define[SessionRef, Started]("bg:retryPickerSession", Extension)
	CancelPickerSession      = Define[SessionRef, None]("bg:cancelPickerSession", Extension)
	GetSessionState          = Define[SessionChoice, *agent.State]("bg:getSessionState", Extension)
)

// From the overlay and the picker to the worker. A content script may name only its own tab's session.
var (
	PickerEvent       = Define[overlay.Event, None]("bg:pickerEvent", Content)
	SavePicks         = Define[picker.State, None]("bg:savePicks", Content)
	StartAgent        = Define[picker.Submission, None]("bg:startAgent", Content)
	ReportPickerError = Define[PickerError, None]("bg:reportPickerError", Content)
)

// To a page host.
var (
	ActivatePicker    = Define[picker.State, None]("cs:activatePicker", Extension)
	DeactivatePicker  = Define[SessionRef, None]("cs:deactivatePicker", Extension)
	PickerEventInPage = Define[overlay.Event, None]("cs:pickerEvent", Extension)
)

// To the popup, which answers both by asking for its bootstrap again.
var (
	SessionStateChanged       = Define[None, None]("popup:sessionStateChanged", Extension)
	SelectorGenerationSettled = Define[Settled, None]("popup:selectorGenerationSettled", Extension)
)
