// Package present turns picks, verdicts and settings into what the popup and the options page show.
// Its results are ready to draw: the scripts choose no word, number or colour.
package present

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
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

const maxLabel = 48

// Label says in a few words what was picked. Like Members, it needs the index as it was.
func Label(members []page.Element, list bool) string {
	n := members[0].Node
	label := aria.Role(n)
	if label == "" || label == "generic" || label == "presentation" || label == "none" {
		label = n.Tag
	}
	words := []rune(strings.Join(strings.Fields(strings.ReplaceAll(cmp.Or(aria.Name(n), opening(n)), dom.Withheld, " ")), " "))
	if len(words) > maxLabel {
		words = append(words[:maxLabel], '…')
	}
	if len(words) > 0 {
		label += " “" + string(words) + "”"
	}
	if list {
		return fmt.Sprintf("%d × %s", len(members), label)
	}
	return label
}

// opening returns n's text, or only the first part of a container's, whose parts would run together.
func opening(n *dom.Node) string {
	if n.OwnText() != "" {
		return n.TextUpTo(8 * maxLabel)
	}
	for _, child := range n.Children {
		if child.TextUpTo(1) != "" {
			return opening(child)
		}
	}
	return ""
}

// Place is an address without its scheme, query and fragment, though with a fragment that is a route.
func Place(address string) string {
	address, fragment, _ := strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	if route, _, _ := strings.Cut(fragment, "?"); strings.HasPrefix(route, "/") || strings.HasPrefix(route, "!") {
		return address + "#" + route
	}
	return strings.TrimSuffix(address, "/")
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
