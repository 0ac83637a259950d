// Package wire is what a backend and its clients say to each other. The state and the selector
// endpoints are Selector Forge's, field for field.
package wire

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// The endpoints.
const (
	CreatePath   = "/api/selectors/create"
	FeedbackPath = "/api/selectors/feedback"
	UsagePath    = "/api/usage"
	SignInPath   = "/api/auth/config"
	IdentityPath = "/api/auth/me"
	KeyCheckPath = "/api/v1/auth"
	HealthPath   = "/healthz"
)

// KeyHeader carries an API key. A sign-in's token goes in Authorization, as a bearer token.
const KeyHeader = "X-Api-Key"

// TargetAttribute marks a target in the inspection view with its element id.
const TargetAttribute = "element_id"

// Tool is the name of the only call that a state's messages hold.
const Tool = "submit_selectors"

// The roles of a state's messages.
const (
	Assistant  = "assistant"
	ToolResult = "tool"
)

// Limits on the selectors of one request, which both sides keep.
const (
	MaxSelectors      = 32
	MaxSelectorLength = 10_000
)

// The names of a backend's refusals.
const (
	Unauthorized  fault.Name = "Unauthorized"
	Forbidden     fault.Name = "Forbidden"
	OverAllowance fault.Name = "OverAllowance"
	RateLimited   fault.Name = "RateLimited"
)

// Dialects are those that the wire carries.
var Dialects = []selector.Dialect{selector.CSS, selector.XPath}

// Selector is a selector as it travels.
type Selector struct {
	Type  selector.Dialect `json:"type"`
	Value string           `json:"value"`
}

// From returns a candidate's form on the wire.
func From(c selector.Candidate) Selector { return Selector{Type: c.Kind, Value: c.Selector} }

// Candidate returns the selector as an unverified candidate.
func (s Selector) Candidate() selector.Candidate {
	return selector.Candidate{Kind: s.Type, Selector: s.Value}
}

// WellFormed reports whether the format allows the selector. Its syntax is for a browser to judge.
func (s Selector) WellFormed() bool {
	return slices.Contains(Dialects, s.Type) && s.Value != "" && len(s.Value) <= MaxSelectorLength
}

// The agent's state, over selectors as they travel.
type (
	// State is the body of a request to CreatePath.
	State = agent.StateOf[Selector]
	// Seed is a selector that the client already has.
	Seed = agent.SeedOf[Selector]
	// Message is a submission of selectors, or its results.
	Message = agent.MessageOf[Selector]
	// ToolCall is a submission of selectors.
	ToolCall = agent.ToolCallOf[Selector]
	// ToolArgs holds a submission's selectors.
	ToolArgs = agent.ToolArgsOf[Selector]
	// BrowserRequest asks the client to run selectors.
	BrowserRequest = agent.BrowserRequestOf[Selector]
	// BrowserResult is the client's answer.
	BrowserResult = agent.BrowserResultOf[Selector]
	// SelectorResult lists what one selector matched.
	SelectorResult = agent.SelectorResultOf[Selector]
	// Final is a run's result.
	Final = agent.FinalOf[Selector]
)

// Turn is the reply from CreatePath.
type Turn struct {
	State  State        `json:"state"`
	Action agent.Action `json:"action"`
}

// Rating is a person's verdict on a result.
type Rating string

// The ratings.
const (
	Up   Rating = "up"
	Down Rating = "down"
)

// Feedback is the body of a request to FeedbackPath.
type Feedback struct {
	RunID   string `json:"langsmithRunId"`
	Value   Rating `json:"value"`
	Comment string `json:"comment,omitempty"`
}

// Usage counts this month's runs. Included is 0 where there is no allowance.
type Usage struct {
	Used     int `json:"used"`
	Included int `json:"included"`
}

// Identity says whom a backend takes the caller for.
type Identity struct {
	Subject string `json:"sub"`
	Email   string `json:"email"`
	Name    string `json:"name,omitempty"`
}

// SignIn says how callers prove who they are. Issuer is empty where only keys do.
type SignIn struct {
	Required bool   `json:"required"`
	Issuer   string `json:"issuer,omitempty"`
	ClientID string `json:"clientId,omitempty"`
	Scope    string `json:"scope,omitempty"`
}

// Refusal is the body of every reply that is not a success.
type Refusal struct {
	Error fault.Error `json:"error"`
}
