package selectorfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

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

// Add returns the file's bytes with the entry appended.
func (f *File) Add(entry Entry) ([]byte, error) {
	if err := cmp.Or(f.CheckName(entry.Name), entry.validate()); err != nil {
		return nil, err
	}
	text, members := entry.text(f.newline(), f.level()), f.selectors.members
	if len(members) == 0 {
		return f.splice([]edit{{f.selectors.from + 1, f.selectors.to - 1, text + f.newline() + f.level()}}), nil
	}
	end := members[len(members)-1].to
	return f.splice([]edit{{end, end, "," + text}}), nil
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

// level returns one level of indentation, as the file has it.
func (f *File) level() string {
	space := f.spaceBefore(f.selectors.keyAt)
	return cmp.Or(space[strings.LastIndexByte(space, '\n')+1:], "  ")
}
