package port

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Bits of the digit that the script sends for each element.
const (
	flagHidden = 1 << iota
	flagBlock
	flagContents
	// flagBrief says that only flagHidden was read, of an element that has a box or lies in a hidden one.
	flagBrief
)

type styles struct {
	Flags  string   `json:"flags"`
	Pseudo []pseudo `json:"pseudo"`
}

// pseudo is the computed style of a ::before or ::after of the At'th element asked for.
type pseudo struct {
	At         int    `json:"at"`
	Name       string `json:"name"`
	Content    string `json:"content"`
	Display    string `json:"display"`
	Visibility string `json:"visibility"`
}

func (s styles) apply(doc *dom.Document, asked []dom.ID) {
	rest := s.Pseudo
	for at, id := range asked {
		flags := s.Flags[at] - '0'
		style := dom.Style{Read: true, Hidden: flags&flagHidden != 0, Block: flags&flagBlock != 0, Contents: flags&flagContents != 0}
		for ; len(rest) > 0 && rest[0].At == at; rest = rest[1:] {
			if rest[0].Name == "::before" {
				style.Before = rest[0].text()
			} else {
				style.After = rest[0].text()
			}
		}
		if n := doc.Node(id); n != nil && flags&flagBrief != 0 {
			n.Style.Hidden, n.Style.Contents = style.Hidden, false
		} else if n != nil {
			n.SetStyle(style)
		}
	}
}

// text returns what the pseudo-element adds to an accessible name.
func (p pseudo) text() string {
	text, ok := contentText(p.Content)
	switch {
	case !ok || p.Display == "none" || p.Visibility == "hidden":
		return ""
	case p.Display != "inline":
		return " " + text + " "
	default:
		return text
	}
}

// contentText reads a computed content value: its strings, or those of its alternative after "/".
// Images and counters have no text.
func contentText(value string) (string, bool) {
	var text strings.Builder
	onlyStrings, parentheses := true, 0
	for value != "" {
		c := value[0]
		value = value[1:]
		switch {
		case c == '"':
			value = readString(value, &text)
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case c == '/' && parentheses == 0:
			text.Reset()
			onlyStrings = true
		case c != ' ':
			onlyStrings = false
		}
	}
	return text.String(), onlyStrings
}

// readString reads a serialised CSS string up to its closing quote, and returns what follows.
func readString(value string, text *strings.Builder) string {
	for value != "" && value[0] != '"' {
		if value[0] == '\\' && len(value) > 1 {
			value = value[1:]
			digits, rest, _ := strings.Cut(value, " ")
			if code, err := strconv.ParseUint(digits, 16, 21); err == nil {
				text.WriteRune(rune(code))
				value = rest
				continue
			}
		}
		text.WriteByte(value[0])
		value = value[1:]
	}
	return strings.TrimPrefix(value, `"`)
}
