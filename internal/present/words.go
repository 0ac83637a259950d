// Package present turns picks, verdicts and settings into what the popup and the options page show.
// Its results are ready to draw: the scripts choose no word, number or colour.
package present

import (
	"fmt"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/stored"
)

// Tone is the colour of a badge or a notice. The empty one is neutral.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// Remark is a few words with their tone.
type Remark struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone,omitempty"`
}

// Choice is an item of a menu.
type Choice struct {
	Value  string `json:"value"`
	Label  string `json:"label"`
	Chosen bool   `json:"chosen,omitempty"`
}

// Trouble is why something stored cannot be used.
type Trouble struct {
	Text string `json:"text"`
	// Recoverable says that it can be set aside.
	Recoverable bool `json:"recoverable,omitempty"`
}

// TroubleOf returns nil for no error.
func TroubleOf(err error) *Trouble {
	if err == nil {
		return nil
	}
	return &Trouble{Sentence(err.Error()), fault.Is(err, stored.Damaged)}
}

// Sentence gives an error's message a capital and a full stop.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	if first := message[0]; 'a' <= first && first <= 'z' {
		message = strings.ToUpper(message[:1]) + message[1:]
	}
	return strings.TrimSuffix(message, ".") + "."
}

// Plural counts things.
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Count words a number of matches, and warns if it is not what a pick of this kind should have.
func Count(n int, list bool) Remark {
	switch text := Plural(n, "match", "matches"); {
	case n == 0:
		return Remark{"No match", Bad}
	case n > 1 && !list:
		return Remark{text, Warn}
	default:
		return Remark{Text: text}
	}
}

func age(createdAt int64, now time.Time) string {
	const day = 24 * time.Hour
	switch then := time.UnixMilli(createdAt); {
	case now.Sub(then) < time.Minute:
		return "just now"
	case now.Sub(then) < time.Hour:
		return fmt.Sprintf("%d min ago", now.Sub(then)/time.Minute)
	case now.Sub(then) < day:
		return fmt.Sprintf("%d h ago", now.Sub(then)/time.Hour)
	case now.Sub(then) < 30*day:
		return Plural(int(now.Sub(then)/day), "day ago", "days ago")
	default:
		return then.Format("2 Jan 2006")
	}
}
