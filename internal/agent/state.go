package agent

import (
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// SchemaVersion is the version of Selector Forge's state that State follows.
const SchemaVersion = 2

// Mode says whether one element or a list is wanted.
type Mode string

// The modes.
const (
	Single Mode = "single"
	List   Mode = "list"
)

// Validate refuses a mode that does not exist.
func (m Mode) Validate() error {
	if m != Single && m != List {
		return fault.New(fault.InvalidPayload, `mode is %q; use "single" or "list"`, m)
	}
	return nil
}

// Status is the stage that a session is in.
type Status string

// The stages.
const (
	Picking         Status = "picking"
	Running         Status = "running"
	AwaitingBrowser Status = "awaiting_browser"
	Done            Status = "done"
	Failed          Status = "error"
)

// StateOf is all that a session knows, so that a loop can go on from it in any process. S is the form
// of a selector: our Candidate, or the {type, value} that a backend speaks.
type StateOf[S any] struct {
	SchemaVersion    int                  `json:"schemaVersion"`
	SessionID        string               `json:"sessionId"`
	Mode             Mode                 `json:"mode"`
	Status           Status               `json:"status"`
	Page             Page                 `json:"page"`
	Targets          []Target             `json:"targets"`
	Example          Example              `json:"example"`
	SeedCandidates   []SeedOf[S]          `json:"seedCandidates"`
	Messages         []MessageOf[S]       `json:"messages"`
	BrowserRequest   *BrowserRequestOf[S] `json:"browserRequest"`
	BrowserResult    *BrowserResultOf[S]  `json:"browserResult"`
	CorrectSelectors []S                  `json:"correctSelectors"`
	FinalResult      *FinalOf[S]          `json:"finalResult,omitempty"`
	Errors           []Error              `json:"errors,omitempty"`
}

// NewStateOf returns the state of a session in which nothing has been picked yet.
func NewStateOf[S any](sessionID string, mode Mode, page Page) StateOf[S] {
	return StateOf[S]{
		SchemaVersion: SchemaVersion, SessionID: sessionID, Mode: mode, Status: Picking, Page: page,
		Targets: []Target{}, Example: Example{TargetElementIDs: []string{}}, SeedCandidates: []SeedOf[S]{},
		Messages: []MessageOf[S]{}, CorrectSelectors: []S{},
	}
}

// Page says where a session takes place.
type Page struct {
	URL        string `json:"url"`
	Origin     string `json:"origin"`
	Title      string `json:"title,omitempty"`
	CapturedAt string `json:"capturedAt"`
}

// Target is an element that the selectors must match.
type Target struct {
	ElementID    string `json:"elementId"`
	ElementXPath string `json:"elementXpath,omitempty"`
}

// Example is what a backend is shown of the page.
type Example struct {
	InspectionView   string   `json:"inspectionView"`
	TargetElementIDs []string `json:"targetElementIds"`
}

// SeedOf is a selector that the proposer is given to start from.
type SeedOf[S any] struct {
	Selector   S      `json:"selector"`
	Strategy   string `json:"strategy"`
	MatchCount int    `json:"matchCount"`
	Exact      bool   `json:"exact"`
	Source     string `json:"source"`
}

// MessageOf is one turn of a model's conversation.
type MessageOf[S any] struct {
	Role       string          `json:"role"`
	Content    string          `json:"content"`
	ToolCalls  []ToolCallOf[S] `json:"toolCalls,omitempty"`
	ToolCallID string          `json:"toolCallId,omitempty"`
}

// ToolCallOf is a model's submission of selectors.
type ToolCallOf[S any] struct {
	ID   string        `json:"id"`
	Name string        `json:"name"`
	Args ToolArgsOf[S] `json:"args"`
}

// ToolArgsOf holds the selectors of a ToolCall.
type ToolArgsOf[S any] struct {
	Selectors []S `json:"selectors"`
}

// BrowserRequestOf asks for selectors to be run on the page.
type BrowserRequestOf[S any] struct {
	ID                  string     `json:"id"`
	Type                ActionType `json:"type"`
	CreatedAt           string     `json:"createdAt"`
	Selectors           []S        `json:"selectors"`
	NeedHTMLForFeedback bool       `json:"needHtmlForFeedback,omitempty"`
	ToolCallID          string     `json:"toolCallId"`
}

// BrowserResultOf answers a BrowserRequest.
type BrowserResultOf[S any] struct {
	RequestID       string                `json:"requestId"`
	CompletedAt     string                `json:"completedAt"`
	SelectorResults []SelectorResultOf[S] `json:"selectorResults"`
	ElementHTMLByID map[string]string     `json:"elementHtmlById,omitempty"`
}

// SelectorResultOf lists what one selector matched.
type SelectorResultOf[S any] struct {
	Selector        S        `json:"selector"`
	FoundElementIDs []string `json:"foundElementIds"`
}

// Outcome says how a session ended.
type Outcome string

// The outcomes.
const (
	OK       Outcome = "ok"
	Fallback Outcome = "fallback"
	NoAnswer Outcome = "error"
)

// FinalOf is a session's result.
type FinalOf[S any] struct {
	Status       Outcome `json:"status"`
	BestSelector *S      `json:"bestSelector,omitempty"`
	Note         string  `json:"note,omitempty"`
	// RunID names a backend's run for feedback, under the key that Selector Forge gave it.
	RunID string `json:"langsmithRunId,omitempty"`
}

// Error is a failure as the state records it. Code is a fault.Name where the error is ours.
type Error struct {
	Code        string `json:"code"`
	Message     string `json:"message"`
	Source      string `json:"source"`
	Recoverable bool   `json:"recoverable"`
}

// Timestamp writes a time as the state has it.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
