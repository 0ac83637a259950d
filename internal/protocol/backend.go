//go:build !inpage

package protocol

import (
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// AuthMethod is a way to prove to a backend who one is.
type AuthMethod string

// The methods, under Selector Forge's names.
const (
	// BySession is a sign-in at the backend's issuer, or nothing at all.
	BySession AuthMethod = "session"
	ByKey     AuthMethod = "api-key"
	// ByToken is the bridge's access token.
	ByToken AuthMethod = "token"
)

// AuthState says who is signed in. It never holds a secret.
type AuthState struct {
	// Backend is empty if none is set, and then nothing else is filled in.
	Backend       string         `json:"backend"`
	Authenticated bool           `json:"authenticated"`
	Method        AuthMethod     `json:"method"`
	Identity      *wire.Identity `json:"identity"`
	// HasToken reports whether the extension holds credentials for the backend.
	HasToken bool `json:"hasToken"`
	// Issuer is where a sign-in would take place, if one is needed and the backend offers it.
	Issuer string `json:"issuer,omitempty"`
	// Unavailable tells a backend that did not answer from one that refused.
	Unavailable bool   `json:"unavailable,omitempty"`
	Error       string `json:"error,omitempty"`
}

// BackendAddress is a backend's URL, or "" for none.
type BackendAddress struct {
	URL string `json:"url"`
}

// APIKey is a key that `holdfast keys create` printed.
type APIKey struct {
	APIKey string `json:"apiKey"`
}

// PickRef names a pick by its history entry, whose id is that of its session.
type PickRef struct {
	EntryID string `json:"entryId"`
}

// Consulted says what came of asking the backend about a pick.
type Consulted struct {
	// Pending is set while the backend is being asked.
	Pending bool   `json:"pending"`
	Note    string `json:"note"`
	// Inspectable is set while what was sent is still held.
	Inspectable bool `json:"inspectable"`
	// RunID is set if the backend finished, and then takes feedback.
	RunID  string      `json:"runId,omitempty"`
	Rating wire.Rating `json:"rating,omitempty"`
}

// Generated is the bridge's answer to a pick. Note says what a backend, if one is set, made of it.
type Generated struct {
	engine.Result
	Note string `json:"note,omitempty"`
}

// Verdict is a thumb up or down on a pick's run. An empty value clears it, and sends nothing.
type Verdict struct {
	PickRef
	wire.Feedback
}

// Acknowledged is the reply to a Verdict.
type Acknowledged struct {
	OK bool `json:"ok"`
}

// Sent is exactly what left the machine.
type Sent struct {
	View string `json:"view"`
	// Requests are the bodies of the turns, each with an empty inspectionView in place of View.
	Requests []string `json:"requests"`
}

// BackendView is what the popup knows of a backend without asking it.
type BackendView struct {
	BackendAddress
	// Account is as the backend last told, and Stale says that it is time for CheckAccount.
	Account *AccountView `json:"account,omitempty"`
	Stale   bool         `json:"stale,omitempty"`
	// Opened is about the pick that the popup shows.
	Opened *Consulted `json:"opened,omitempty"`
}

// AccountView says who is signed in at the backend, or why nobody is.
type AccountView struct {
	Label   string `json:"label"`
	Problem string `json:"problem,omitempty"`
	// Invitation asks for a sign-in, which Issuer offers if it is set.
	Invitation string `json:"invitation,omitempty"`
	Issuer     string `json:"issuer,omitempty"`
	// Usage words Used, and Included if there is an allowance.
	Usage      string `json:"usage,omitempty"`
	Used       int    `json:"used,omitempty"`
	Included   int    `json:"included,omitempty"`
	CanRetry   bool   `json:"canRetry,omitempty"`
	CanSignOut bool   `json:"canSignOut,omitempty"`
}

// From the popup, the options page and the bridge to the worker.
var (
	SetBackend     = Define[BackendAddress, AuthState]("bg:setBackend", Extension)
	InitializeAuth = Define[None, AuthState]("bg:initializeAuth", Extension)
	SetAPIKey      = Define[APIKey, AuthState]("bg:setApiKey", Extension)
	SignIn         = Define[None, AuthState]("bg:signIn", Extension)
	SignOut        = Define[None, AuthState]("bg:signOut", Extension)
	GetUsage       = Define[None, wire.Usage]("bg:getSelectorCreationUsage", Extension)
	SubmitFeedback = Define[Verdict, Acknowledged]("bg:submitSelectorFeedback", Extension)
	CheckAccount   = Define[None, None]("bg:checkAccount", Extension)
	// GetConsultation and GetSent answer null for a pick that no backend was asked about.
	GetConsultation    = Define[PickRef, *Consulted]("bg:getConsultation", Extension)
	GetSent            = Define[PickRef, *Sent]("bg:getSent", Extension)
	CancelConsultation = Define[PickRef, None]("bg:cancelConsultation", Extension)
)

// To a page host, on a backend's behalf.
var (
	InspectionView = Define[engine.Consultation, engine.View]("cs:inspectionView", Extension)
	TestSelectors  = Define[engine.Consultation, engine.Trial]("cs:testSelectors", Extension)
	AdoptSelectors = Define[engine.Consultation, []selector.Candidate]("cs:adoptSelectors", Extension)
)
