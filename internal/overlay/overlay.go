// Package overlay describes what the content script draws over a page, and what it reports back.
package overlay

import (
	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Stance tells a frame what to do with the person's input.
type Stance struct {
	SessionID string `json:"sessionId"`
	// Live says that the session is still going on, so that the frame keeps its element ids.
	Live bool `json:"live"`
	// Capture keeps the pointer and the keys from the page.
	Capture bool              `json:"capture"`
	Keys    map[string]Action `json:"keys"`
	// InPage says that the top frame's own module takes its events.
	InPage bool `json:"inPage"`
	// Follows limits the stance to frames that are in the session, which a page that has just loaded is not.
	Follows bool `json:"follows,omitempty"`
	// Visit is repeated in each Event.
	Visit int `json:"visit,omitempty"`
}

// Picking returns the stance in which all input is the picker's.
func Picking(sessionID string, visit int) Stance {
	return Stance{SessionID: sessionID, Visit: visit, Live: true, Capture: true, Keys: keys}
}

// Watching returns the stance after a pick: the page has all input but the toolbar's and Escape.
func Watching(sessionID string, live bool) Stance {
	return Stance{SessionID: sessionID, Live: live, Follows: true, Keys: map[string]Action{"Escape": Close}}
}

// Bar is the toolbar.
type Bar struct {
	Modes  []Button `json:"modes,omitempty"`
	Status string   `json:"status"`
	// Selector is shown as code.
	Selector string `json:"selector,omitempty"`
	// Inside says where the selector is to be run, if not in the page itself.
	Inside   string   `json:"inside,omitempty"`
	Buttons  []Button `json:"buttons"`
	Readings []Button `json:"readings,omitempty"`
	// Problem takes the place of the hints.
	Problem string `json:"problem,omitempty"`
	Hints   []Hint `json:"hints,omitempty"`
}

// Button sends its action and value when it is clicked.
type Button struct {
	Label  string `json:"label"`
	Action Action `json:"action"`
	Value  string `json:"value,omitempty"`
	// Strong marks the chosen one of a group, or the main button.
	Strong bool `json:"strong,omitempty"`
}

// Hint says what some keys do.
type Hint struct {
	Keys string `json:"keys"`
	Does string `json:"does"`
}

// Kind is a sort of box. Drawing a kind replaces the frame's earlier boxes of that kind.
type Kind string

// The kinds.
const (
	Cursor   Kind = "cursor"
	Example  Kind = "example"
	Member   Kind = "member"
	Excluded Kind = "excluded"
	Winner   Kind = "winner"
	Match    Kind = "match"
)

// Marks are boxes around elements of one frame.
type Marks struct {
	Kind     Kind     `json:"kind"`
	Elements []dom.ID `json:"elements"`
	// Label and Note are shown beside the first box.
	Label string `json:"label,omitempty"`
	Note  string `json:"note,omitempty"`
	// Reveal scrolls the first element into view.
	Reveal bool `json:"reveal,omitempty"`
	// Memo is kept by the frame for as long as the boxes are, for Recall.
	Memo any `json:"memo,omitempty"`
	// Fades makes the boxes go by themselves. Only such boxes are drawn outside a session.
	Fades bool `json:"fades,omitempty"`
}
