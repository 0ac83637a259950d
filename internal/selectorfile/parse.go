package selectorfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

const (
	byteOrderMark = "\uFEFF"
	jsonSpace     = " \t\r\n"
)

// member is a key and the place of its value.
type member struct {
	key             string
	keyAt, from, to int
}

// object is a member whose value is an object.
type object struct {
	member
	members []member
	byKey   map[string]int
}

func (o object) find(key string) (member, bool) {
	if i, ok := o.byKey[key]; ok {
		return o.members[i], true
	}
	return member{}, false
}

// Parse reads a selector file. A refusal names the line and column of its cause.
func Parse(data []byte) (*File, error) {
	f := &File{data: data}
	root, err := f.root()
	if err != nil {
		return nil, err
	}
	var version int
	if err := f.decode(root, "version", &version, "a whole number"); err != nil {
		return nil, err
	}
	if stated, _ := root.find("version"); version > Version {
		return nil, f.refuse(stated.from, "the file has version %d, and this Holdfast reads up to %d; update Holdfast", version, Version)
	}
	selectors, ok := root.find("selectors")
	if version < 1 || !ok {
		return nil, f.refuse(root.from, `this is not a selector file; one starts {"version": %d, "selectors": {`, Version)
	}
	if err := f.decode(root, "settings", &f.Settings, "an object of settings"); err != nil {
		return nil, err
	}
	if err := f.Settings.Validate(); err != nil {
		stated, _ := root.find("settings")
		return nil, f.refuse(stated.from, "%v", err)
	}
	if f.selectors, err = f.object(selectors); err != nil {
		return nil, err
	}
	for _, named := range f.selectors.members {
		if err := f.readEntry(named); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *File) root() (object, error) {
	if len(f.data) > MaxBytes {
		return object{}, fault.New(InvalidFile, "the file is larger than %d MB; split it", MaxBytes>>20)
	}
	for at := 0; at < len(f.data); {
		r, size := utf8.DecodeRune(f.data[at:])
		if r == utf8.RuneError && size == 1 {
			return object{}, f.refuse(at, "the file is not in UTF-8; save it as UTF-8")
		}
		at += size
	}
	text := bytes.TrimLeft(bytes.TrimPrefix(f.data, []byte(byteOrderMark)), jsonSpace)
	from := len(f.data) - len(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &struct{}{})); ok {
		return object{}, f.refuse(from+max(0, int(syntax.Offset)-1), "%v; the file must be JSON, without comments or trailing commas", syntax)
	}
	return f.object(member{key: "the file", from: from, to: len(f.data)})
}

// object finds the members of a value that is known to be valid JSON.
func (f *File) object(of member) (object, error) {
	o := object{member: of, byKey: map[string]int{}}
	decoder := json.NewDecoder(bytes.NewReader(f.data[of.from:of.to]))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return o, f.refuse(of.from, "%q must be an object, in braces", of.key)
	}
	for decoder.More() {
		at := of.from + int(decoder.InputOffset())
		key, _ := decoder.Token()
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return o, f.refuse(at, "%v", err)
		}
		to := of.from + int(decoder.InputOffset())
		m := member{fmt.Sprint(key), at + bytes.IndexByte(f.data[at:], '"'), to - len(value), to}
		if first, taken := o.find(m.key); taken {
			line, _ := f.place(first.keyAt)
			return o, f.refuse(m.keyAt, "%q is also on line %d; rename or delete one of them", m.key, line)
		}
		o.byKey[m.key], o.members = len(o.members), append(o.members, m)
	}
	return o, nil
}

func (f *File) readEntry(named member) error {
	if problem := nameProblem(named.key); problem != "" {
		return f.refuse(named.keyAt, "%s", problem)
	}
	o, err := f.object(named)
	if err != nil {
		return err
	}
	entry := Entry{Name: named.key}
	for _, err := range []error{
		f.decode(o, "url", &entry.URL, "a string"), f.decode(o, "selector", &entry.Selector, "a string"),
		f.decode(o, "frames", &entry.Frames, "a list of strings"), f.decode(o, "list", &entry.List, "true or false"),
	} {
		if err != nil {
			return err
		}
	}
	if entry.URL = strings.TrimSpace(entry.URL); entry.URL == "" || strings.TrimSpace(entry.Selector) == "" {
		return f.refuse(named.keyAt, `%q needs a "url" and a "selector"`, named.key)
	}
	if m, ok := o.find("fingerprint"); ok && string(f.data[m.from:m.to]) != "null" {
		entry.Fingerprint = f.data[m.from:m.to]
		if _, err := fingerprint.Parse(entry.Fingerprint); err != nil {
			return f.refuse(m.from, "%v", err)
		}
	}
	f.Entries, f.entries = append(f.Entries, entry), append(f.entries, o)
	return nil
}

// decode reads a member if it is there.
func (f *File) decode(o object, key string, into any, expected string) error {
	if m, ok := o.find(key); ok && json.Unmarshal(f.data[m.from:m.to], into) != nil {
		return f.refuse(m.from, "%q must be %s", key, expected)
	}
	return nil
}

func (f *File) place(at int) (line, column int) {
	before := bytes.TrimPrefix(f.data[:at], []byte(byteOrderMark))
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

func (f *File) refuse(at int, format string, args ...any) error {
	line, column := f.place(at)
	return fault.New(InvalidFile, "line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}
