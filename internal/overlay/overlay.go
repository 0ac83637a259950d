// Package overlay describes what the content script draws over a page, and what it reports back.
package overlay

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/frames"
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
}

// Picking returns the stance in which all input is the picker's.
func Picking(sessionID string, inPage bool) Stance {
	return Stance{SessionID: sessionID, Live: true, Capture: true, Keys: keys, InPage: inPage}
}

// Passing returns the stance in which the person uses the page while holding a key.
func Passing(sessionID string, inPage bool) Stance {
	stance := Picking(sessionID, inPage)
	stance.Capture = false
	return stance
}

// Watching returns the stance after a pick: the page has all input but the toolbar's and Escape.
func Watching(sessionID string, live bool) Stance {
	return Stance{SessionID: sessionID, Live: live, Keys: map[string]Action{"Escape": Close}}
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

// Screen draws on one tab.
type Screen struct {
	Channel frames.Channel
	// drawn holds the frame that has the boxes of each kind.
	drawn map[Kind]int
}

// Take sets every frame's stance. A frame drops all that it drew for another session.
func (s *Screen) Take(ctx context.Context, stance Stance) error {
	_, err := frames.AskAll(ctx, s.Channel, "take", stance)
	return err
}

// Open shows the toolbar and sets the top frame's stance, without waiting for other frames.
func (s *Screen) Open(ctx context.Context, stance Stance, bar Bar) error {
	return frames.Ask(ctx, s.Channel, frames.Top, "show", &Shown{stance.SessionID, bar, &stance}, nil)
}

// Shown is a toolbar with its session. A page that is in another session ignores it.
type Shown struct {
	SessionID string `json:"sessionId"`
	Bar       Bar    `json:"bar"`
	// Stance, if set, is taken first.
	Stance *Stance `json:"stance,omitempty"`
}

// Show replaces the toolbar.
func (s *Screen) Show(ctx context.Context, sessionID string, bar Bar) error {
	return frames.Ask(ctx, s.Channel, frames.Top, "show", &Shown{sessionID, bar, nil}, nil)
}

// IsOpen reports whether the document now in the tab has this session's overlay.
func (s *Screen) IsOpen(ctx context.Context, sessionID string) (open bool, err error) {
	err = frames.Ask(ctx, s.Channel, frames.Top, "isOpen", sessionID, &open)
	return open, err
}

// Close removes everything from every frame.
func (s *Screen) Close(ctx context.Context) error { return s.Take(ctx, Stance{}) }

// Draw shows marks in a frame, and takes those of the same kinds out of any other.
func (s *Screen) Draw(ctx context.Context, frameID int, all ...Marks) error {
	for _, marks := range all {
		if before, ok := s.drawn[marks.Kind]; ok && before != frameID {
			// A frame that has gone took its boxes along.
			_ = frames.Ask(ctx, s.Channel, before, "draw", []Marks{{Kind: marks.Kind}}, nil)
		}
		s.note(marks.Kind, frameID)
	}
	return frames.Ask(ctx, s.Channel, frameID, "draw", all, nil)
}

// Recall decodes the memo of the boxes of a kind, if an earlier screen left any in the tab.
func (s *Screen) Recall(ctx context.Context, kind Kind, memo any) error {
	answers, err := s.Channel.CallAll(ctx, "recall", strconv.Quote(string(kind)))
	for frameID, answer := range answers {
		if string(answer) != "null" {
			s.note(kind, frameID)
			return json.Unmarshal(answer, memo)
		}
	}
	return err
}

func (s *Screen) note(kind Kind, frameID int) {
	if s.drawn == nil {
		s.drawn = map[Kind]int{}
	}
	s.drawn[kind] = frameID
}

// RightClicked returns the click that opened a frame's context menu, or nil if it saw none.
func (s *Screen) RightClicked(ctx context.Context, frameID int) (click *Event, err error) {
	err = frames.Ask(ctx, s.Channel, frameID, "rightClicked", nil, &click)
	return click, err
}

// Texts are the parts of a page's address and its title.
type Texts struct {
	// URL is the page that they are from.
	URL   string   `json:"url"`
	Parts []string `json:"parts"`
	Title string   `json:"title"`
}

// Echoed returns the texts that repeat what a field of the page holds, or nil if the tab has moved
// on. The fields' values stay in the page.
func (s *Screen) Echoed(ctx context.Context, texts *Texts) (echoed *Texts, err error) {
	err = frames.Ask(ctx, s.Channel, frames.Top, "echoed", texts, &echoed)
	return echoed, err
}
