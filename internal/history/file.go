package history

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/snippet"
	"github.com/holdfast-dev/holdfast/internal/stored"
)

const (
	// FileName is what an export is called.
	FileName = "holdfast-history.json"
	// MaxFileBytes is the size past which an import is refused: more than the browser would store.
	MaxFileBytes = 32 << 20
)

type file struct {
	Version int     `json:"version"`
	History []Entry `json:"history"`
}

func (f *file) Validate() error {
	if f.History == nil {
		return errors.New(`it has no "history"; choose a file that Export history wrote`)
	}
	seen := map[string]bool{}
	for i, entry := range f.History {
		if err := entry.validate(); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		} else if seen[entry.ID] {
			return fmt.Errorf("entry %d has the id of an earlier one", i+1)
		}
		seen[entry.ID] = true
	}
	return nil
}

// Exported is a file, with the number of entries in it and of those that could not be read.
type Exported struct {
	Data             []byte
	Entries, LeftOut int
}

// entries returns the wanted entries that can be read, newest first, and counts those that cannot.
func (s *Store) entries(ctx context.Context, wanted func(Summary) bool) (entries []Entry, unreadable int, err error) {
	entries = []Entry{}
	err = s.with(ctx, func() error {
		all, err := s.storage.All(ctx)
		for _, summary := range s.summaries {
			switch r := new(record); {
			case !wanted(summary):
			case stored.Decode(all[entryPrefix+summary.ID], Version, r) != nil:
				unreadable++
			default:
				entries = append(entries, r.Entry)
			}
		}
		return err
	})
	return entries, unreadable, err
}

// Export returns the whole history as a file that Import reads, with an entry on each line.
func (s *Store) Export(ctx context.Context) (Exported, error) {
	entries, unreadable, err := s.entries(ctx, func(Summary) bool { return true })
	lines := make([][]byte, len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		lines[i], err = json.Marshal(entries[i])
	}
	return Exported{fmt.Appendf(nil, "{\"version\": %d, \"history\": [\n%s\n]}\n", Version, bytes.Join(lines, []byte(",\n"))), len(entries), unreadable}, err
}

// SelectorFile returns the named entries as a file for holdfast check, oldest first.
func (s *Store) SelectorFile(ctx context.Context, tool *snippet.Tool) (Exported, error) {
	entries, leftOut, err := s.entries(ctx, func(summary Summary) bool { return summary.Name != "" })
	if err != nil {
		return Exported{}, err
	}
	var named []selectorfile.Entry
	for _, e := range slices.Backward(entries) {
		text, frames := e.Whole(tool)
		named = append(named, selectorfile.Entry{Name: e.Name, URL: e.URL, Selector: text, Frames: frames, List: e.Use().List, Fingerprint: e.Fingerprint})
	}
	if len(named) == 0 {
		return Exported{}, fault.New(fault.NotFound, "a selector file holds named entries; name one first")
	}
	data, err := selectorfile.Write(named)
	return Exported{data, len(named), leftOut}, err
}

// Import adds the entries of an exported file that are not here yet, all of them or none, and
// drops nothing. A name that is taken gets a number.
func (s *Store) Import(ctx context.Context, text string) (added, known int, err error) {
	if len(text) > MaxFileBytes {
		return 0, 0, fault.New(fault.TooLarge, "nothing was imported: the file is larger than %d MB", MaxFileBytes>>20)
	}
	var f file
	if err := stored.Decode([]byte(strings.TrimPrefix(text, "\uFEFF")), Version, &f); err != nil {
		return 0, 0, fmt.Errorf("nothing was imported, because the file cannot be read: %w", err)
	}
	err = s.with(ctx, func() error {
		ids, taken := map[string]bool{}, names{}
		for _, summary := range s.summaries {
			ids[summary.ID], taken[summary.Name] = true, 1
		}
		fresh := slices.DeleteFunc(f.History, func(entry Entry) bool { return ids[entry.ID] })
		for i := range fresh {
			fresh[i].scrub()
			fresh[i].Name = taken.claim(strings.TrimSpace(fresh[i].Name))
		}
		added, known = len(fresh), len(f.History)-len(fresh)
		return s.write(ctx, fresh, nil)
	})
	return added, known, err
}

// names holds, for each name that is taken, the last number that was tried after it.
type names map[string]int

func (taken names) claim(name string) string {
	free := name
	for stem := []rune(name); name != "" && taken[free] > 0; {
		taken[name]++
		number := " " + strconv.Itoa(taken[name])
		free = string(stem[:min(len(stem), MaxName-len(number))]) + number
	}
	taken[free] = 1
	return free
}
