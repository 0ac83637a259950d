// Package selectorfile reads and writes the file in which a team keeps its named selectors.
//
// People edit the file by hand, so a change is spliced into the bytes that were read: layout, line
// endings, a byte order mark and unknown keys all stay as they are.
package selectorfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/settings"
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

func (v value) field() string { return encode(v.key) + ": " + v.text }

func (e Entry) values() [5]value {
	fingerprint := "null"
	if len(e.Fingerprint) > 0 {
		fingerprint = encode(e.Fingerprint)
	}
	return [...]value{
		{"url", encode(e.URL), true},
		{"selector", encode(e.Selector), true},
		{"frames", encode(append([]string{}, e.Frames...)), len(e.Frames) > 0},
		{"list", encode(e.List), e.List},
		{"fingerprint", fingerprint, fingerprint != "null"},
	}
}

// Equal reports whether two entries say the same, however they are laid out.
func (e Entry) Equal(other Entry) bool { return e.Name == other.Name && e.values() == other.values() }

// File is a selector file as it was read.
type File struct {
	Entries []Entry
	// Settings steers the selectors that are added or repaired.
	Settings settings.Settings

	data      []byte
	selectors object
	// entries has the place of each of Entries.
	entries []object
}

// Empty returns a file without selectors.
func Empty() []byte {
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"selectors\": {}\n}\n", Version)
}

// Write returns a new file that holds the entries. A name that is taken gets a number.
func Write(entries []Entry) ([]byte, error) {
	file, err := Parse(Empty())
	if err != nil {
		return nil, err
	}
	named, uses := make([]Entry, len(entries)), map[string]int{}
	for i, entry := range entries {
		for base := entry.Name; uses[entry.Name] > 0; {
			uses[base]++
			entry.Name = fmt.Sprintf("%s-%d", base, uses[base])
		}
		named[i], uses[entry.Name] = entry, 1
	}
	return file.Add(named...)
}

// CheckName refuses a name that an entry cannot have, or that the file has already.
func (f *File) CheckName(name string) error {
	if problem := nameProblem(name); problem != "" {
		return fault.New(fault.InvalidPayload, "%s", problem)
	}
	if taken, ok := f.selectors.find(name); ok {
		return f.refuse(taken.keyAt, "the name %q is taken; choose another, or give --replace", name)
	}
	return nil
}

// Has reports whether there is an entry with the name.
func (f *File) Has(name string) bool {
	_, ok := f.selectors.find(name)
	return ok
}

func nameProblem(name string) string {
	if strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Sprintf("%q cannot name a selector; use a few words on one line, such as checkout.pay", name)
	}
	return ""
}

// Add returns the file's bytes with the entries appended.
func (f *File) Add(entries ...Entry) ([]byte, error) {
	outer, unit := f.indents()
	var added []string
	seen := map[string]bool{}
	for _, entry := range entries {
		if err := f.CheckName(entry.Name); err != nil {
			return nil, err
		}
		if seen[entry.Name] || entry.URL == "" || entry.Selector == "" || len(entry.Fingerprint) > 0 && !json.Valid(entry.Fingerprint) {
			return nil, fault.New(fault.InvalidPayload, "the entry %q needs a name of its own, a URL, a selector, and its fingerprint as a result gave it", entry.Name)
		}
		seen[entry.Name] = true
		var fields []string
		for _, v := range entry.values() {
			if v.stated {
				fields = append(fields, v.field())
			}
		}
		line := f.newline() + outer
		added = append(added, line+encode(entry.Name)+": {"+line+unit+strings.Join(fields, ","+line+unit)+line+"}")
	}
	text, members := strings.Join(added, ","), f.selectors.members
	switch {
	case text == "":
		return f.data, nil
	case len(members) == 0:
		return f.splice([]edit{{f.selectors.from + 1, f.selectors.to - 1, text + f.newline() + unit}}), nil
	default:
		end := members[len(members)-1].to
		return f.splice([]edit{{end, end, "," + text}}), nil
	}
}

// Replace returns the file's bytes with the named entries given new values. Only the values that
// differ are written.
func (f *File) Replace(entries map[string]Entry) []byte {
	var edits []edit
	for i, old := range f.Entries {
		entry, ok := entries[old.Name]
		if !ok {
			continue
		}
		selector, _ := f.entries[i].find("selector")
		before := old.values()
		for j, v := range entry.values() {
			switch m, present := f.entries[i].find(v.key); {
			case v == before[j]:
			case present:
				edits = append(edits, edit{m.from, m.to, v.text})
			default:
				edits = append(edits, edit{selector.to, selector.to, "," + f.spaceBefore(selector.keyAt) + v.field()})
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	return f.splice(edits)
}

// Bytes returns the file as it was read.
func (f *File) Bytes() []byte { return f.data }

type edit struct {
	from, to int
	text     string
}

// splice applies edits that are in the order of the file.
func (f *File) splice(edits []edit) []byte {
	var out []byte
	at := 0
	for _, e := range edits {
		out, at = append(append(out, f.data[at:e.from]...), e.text...), e.to
	}
	return append(out, f.data[at:]...)
}

func (f *File) newline() string {
	if bytes.Contains(f.data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func (f *File) spaceBefore(at int) string {
	return string(f.data[len(bytes.TrimRight(f.data[:at], jsonSpace)):at])
}

// indents returns the indentation of an entry and of one level, as the file has them.
func (f *File) indents() (entry, unit string) {
	space := f.spaceBefore(f.selectors.keyAt)
	if unit = space[strings.LastIndexByte(space, '\n')+1:]; unit == "" {
		unit = "  "
	}
	return unit + unit, unit
}

// encode writes a value on one line, with ">" and "&" as they are.
func encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, and JSON that is known to be valid
	return strings.TrimSuffix(out.String(), "\n")
}
