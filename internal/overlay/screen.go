package overlay

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/frames"
)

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
