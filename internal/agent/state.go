package agent

import (
	"time"

	"github.com/holdfast-dev/holdfast/internal/selector"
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

// State is all that a session knows, so that a loop can go on from it in any process.
type State struct {
	SchemaVersion    int                  `json:"schemaVersion"`
	SessionID        string               `json:"sessionId"`
	Mode             Mode                 `json:"mode"`
	Status           Status               `json:"status"`
	Page             Page                 `json:"page"`
	Targets          []Target             `json:"targets"`
	Example          Example              `json:"example"`
	SeedCandidates   []Seed               `json:"seedCandidates"`
	Messages         []Message            `json:"messages"`
	BrowserRequest   *BrowserRequest      `json:"browserRequest"`
	BrowserResult    *BrowserResult       `json:"browserResult"`
	CorrectSelectors []selector.Candidate `json:"correctSelectors"`
	FinalResult      *Final               `json:"finalResult,omitempty"`
	Errors           []Error              `json:"errors,omitempty"`
}

// NewState returns the state of a session in which nothing has been picked yet.
func NewState(sessionID string, mode Mode, page Page) State {
	return State{
		SchemaVersion: SchemaVersion, SessionID: sessionID, Mode: mode, Status: Picking, Page: page,
		Targets: []Target{}, Example: Example{TargetElementIDs: []string{}}, SeedCandidates: []Seed{},
		Messages: []Message{}, CorrectSelectors: []selector.Candidate{},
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

// Seed is a selector that the proposer is given to start from.
type Seed struct {
	Selector   selector.Candidate `json:"selector"`
	Strategy   string             `json:"strategy"`
	MatchCount int                `json:"matchCount"`
	Exact      bool               `json:"exact"`
	Source     string             `json:"source"`
}

// Message is one turn of a model's conversation.
type Message struct {
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []ToolCall `json:"toolCalls,omitempty"`
	ToolCallID string     `json:"toolCallId,omitempty"`
}

// ToolCall is a model's submission of selectors.
type ToolCall struct {
	ID   string   `json:"id"`
	Name string   `json:"name"`
	Args ToolArgs `json:"args"`
}

// ToolArgs holds the selectors of a ToolCall.
type ToolArgs struct {
	Selectors []selector.Candidate `json:"selectors"`
}

// BrowserRequest asks for selectors to be run on the page.
type BrowserRequest struct {
	ID                  string               `json:"id"`
	Type                ActionType           `json:"type"`
	CreatedAt           string               `json:"createdAt"`
	Selectors           []selector.Candidate `json:"selectors"`
	NeedHTMLForFeedback bool                 `json:"needHtmlForFeedback,omitempty"`
	ToolCallID          string               `json:"toolCallId"`
}

// BrowserResult answers a BrowserRequest.
type BrowserResult struct {
	RequestID       string            `json:"requestId"`
	CompletedAt     string            `json:"completedAt"`
	SelectorResults []SelectorResult  `json:"selectorResults"`
	ElementHTMLByID map[string]string `json:"elementHtmlById,omitempty"`
}

// SelectorResult lists what one selector matched.
type SelectorResult struct {
	Selector        selector.Candidate `json:"selector"`
	FoundElementIDs []string           `json:"foundElementIds"`
}

// Outcome says how a session ended.
type Outcome string

// The outcomes.
const (
	OK       Outcome = "ok"
	Fallback Outcome = "fallback"
	NoAnswer Outcome = "error"
)

// Final is a session's result.
type Final struct {
	Status       Outcome             `json:"status"`
	BestSelector *selector.Candidate `json:"bestSelector,omitempty"`
	Note         string              `json:"note,omitempty"`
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
