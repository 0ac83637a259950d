// Package selectorfile reads and writes the file in which a team keeps its named selectors.
//
// People edit the file by hand, so a change is spliced into the bytes that were read: layout, line
// endings, a byte order mark and unknown keys all stay as they are.
package selectorfile

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/plainjson"
)

const (
	// Version is that of the format.
	Version = 1
	// DefaultName is what the file is called unless someone says otherwise.
	DefaultName = "holdfast.json"
	// MaxBytes is the size past which a file is refused: some 50,000 selectors.
	MaxBytes = 64 << 20
)

// InvalidFile names every refusal of a selector file.
const InvalidFile fault.Name = "InvalidFile"

// Entry is one named selector.
type Entry struct {
	Name     string
	URL      string
	Selector string
	Frames   []string
	// List says that the selector is meant to match several elements.
	List        bool
	Fingerprint json.RawMessage
}

// value is one of an entry's, as it is written. A new entry leaves out those that are not stated.
type value struct {
	key, text string
	stated    bool
}

func (v value) field() string { return plainjson.Encode(v.key) + ": " + v.text }

func (e Entry) values() [5]value {
	fingerprint := "null"
	if len(e.Fingerprint) > 0 {
		fingerprint = plainjson.Encode(e.Fingerprint)
	}
	return [...]value{
		{"url", plainjson.Encode(e.URL), true},
		{"selector", plainjson.Encode(e.Selector), true},
		{"frames", plainjson.Encode(append([]string{}, e.Frames...)), len(e.Frames) > 0},
		{"list", plainjson.Encode(e.List), e.List},
		{"fingerprint", fingerprint, fingerprint != "null"},
	}
}

// Equal reports whether two entries say the same, however they are laid out.
func (e Entry) Equal(other Entry) bool { return e.Name == other.Name && e.values() == other.values() }

// Empty returns a file without selectors.
func Empty() []byte { return newFile("") }

func newFile(selectors string) []byte {
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"selectors\": {%s}\n}\n", Version, selectors)
}

// Write returns a new file that holds the entries. A name that is taken gets a number. It does
// without Parse, which so stays out of the extension.
func Write(entries []Entry) ([]byte, error) {
	if len(entries) == 0 {
		return Empty(), nil
	}
	written, uses := make([]string, len(entries)), map[string]int{}
	for i, entry := range entries {
		for base := entry.Name; uses[entry.Name] > 0; {
			uses[base]++
			entry.Name = fmt.Sprintf("%s-%d", base, uses[base])
		}
		if err := entry.validate(); err != nil {
			return nil, err
		}
		written[i], uses[entry.Name] = entry.text("\n", "  "), 1
	}
	return newFile(strings.Join(written, ",") + "\n  "), nil
}

func (e Entry) validate() error {
	if problem := nameProblem(e.Name); problem != "" {
		return fault.New(fault.InvalidPayload, "%s", problem)
	}
	if e.URL == "" || e.Selector == "" || len(e.Fingerprint) > 0 && !json.Valid(e.Fingerprint) {
		return fault.New(fault.InvalidPayload, "the entry %q needs a URL, a selector, and its fingerprint as a result gave it", e.Name)
	}
	return nil
}

// text returns the entry on lines of its own, two levels deep.
func (e Entry) text(newline, level string) string {
	var fields []string
	for _, v := range e.values() {
		if v.stated {
			fields = append(fields, v.field())
		}
	}
	line := newline + level + level
	return line + plainjson.Encode(e.Name) + ": {" + line + level + strings.Join(fields, ","+line+level) + line + "}"
}

func nameProblem(name string) string {
	if strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Sprintf("%q cannot name a selector; use a few words on one line, such as checkout.pay", name)
	}
	return ""
}
