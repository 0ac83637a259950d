package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/stored"
)

const (
	indexKey    = "history"
	entryPrefix = indexKey + ".entry."
)

type index struct {
	Version int       `json:"version"`
	Entries []Summary `json:"entries"`
}

func (x *index) Validate() error {
	for i := range x.Entries {
		if err := x.Entries[i].validate(); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return nil
}

type record struct {
	Version int `json:"version"`
	Entry
}

func (r *record) Validate() error { return r.validate() }

// Store is the history. It must be the only writer of its keys, because it remembers the index.
type Store struct {
	storage stored.Storage
	mutex   sync.Mutex
	// summaries is newest first, and is replaced rather than changed.
	summaries []Summary
	loaded    bool
	// recent is the entry that was last read or written, which an open popup asks for again and again.
	recent *Entry
}

// New returns the history in a storage. Nothing is read until it is needed.
func New(storage stored.Storage) *Store { return &Store{storage: storage} }

// with runs work alone, once the index has been read.
func (s *Store) with(ctx context.Context, work func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.loaded {
		var x index
		if _, err := stored.Load(ctx, s.storage, indexKey, Version, &x); err != nil {
			return fmt.Errorf("the stored history cannot be read, and is left as it is: %w", err)
		}
		s.summaries, s.loaded = x.Entries, true
	}
	return work()
}

// List returns all summaries, newest first. The caller must not change them.
func (s *Store) List(ctx context.Context) (summaries []Summary, err error) {
	err = s.with(ctx, func() error {
		summaries = s.summaries
		return nil
	})
	return summaries, err
}

// Get returns an entry. It does not need the index.
func (s *Store) Get(ctx context.Context, id string) (*Entry, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.read(ctx, id)
}

func (s *Store) read(ctx context.Context, id string) (*Entry, error) {
	if s.recent == nil || s.recent.ID != id {
		var r record
		found, err := stored.Load(ctx, s.storage, entryPrefix+id, Version, &r)
		if err != nil {
			return nil, fmt.Errorf("this entry cannot be read: %w", err)
		} else if !found {
			return nil, fault.New(fault.NotFound, "this entry is no longer in the history")
		}
		s.recent = &r.Entry
	}
	return new(*s.recent), nil
}

// Add keeps a pick, without credentials, and drops the unnamed entries that are past Kept.
func (s *Store) Add(ctx context.Context, entry Entry) error {
	if err := entry.validate(); err != nil {
		return fault.New(fault.InvalidPayload, "the pick cannot be kept: %v", err)
	}
	entry.scrub()
	return s.with(ctx, func() error {
		unnamed := 0
		return s.write(ctx, []Entry{entry}, func(old Summary) bool {
			if old.Name == "" {
				unnamed++
			}
			return old.Name == "" && unnamed >= Kept
		})
	})
}

// Update changes an entry. A name must be one that no other entry has.
func (s *Store) Update(ctx context.Context, id string, change func(*Entry)) error {
	return s.with(ctx, func() error {
		entry, err := s.read(ctx, id)
		if err != nil {
			return err
		}
		change(entry)
		entry.scrub()
		entry.Name = strings.TrimSpace(entry.Name)
		if entry.Name != "" && slices.ContainsFunc(s.summaries, func(other Summary) bool { return other.Name == entry.Name && other.ID != id }) {
			return fault.New(fault.InvalidPayload, "another entry is named %q; choose another name", entry.Name)
		}
		if err := entry.validate(); err != nil {
			return fault.New(fault.InvalidPayload, "%v", err)
		}
		return s.write(ctx, []Entry{*entry}, nil)
	})
}

// Delete removes an entry.
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.with(ctx, func() error { return s.write(ctx, nil, func(old Summary) bool { return old.ID == id }) })
}

// Clear removes the entries without a name. With named, it removes all, and what Recover set aside.
func (s *Store) Clear(ctx context.Context, named bool) error {
	return s.with(ctx, func() error {
		if err := s.write(ctx, nil, func(old Summary) bool { return named || old.Name == "" }); err != nil || !named {
			return err
		}
		all, err := s.storage.All(ctx)
		if err != nil {
			return err
		}
		keys := []string{indexKey}
		for key := range all {
			if strings.HasPrefix(key, indexKey+".") {
				keys = append(keys, key)
			}
		}
		return s.storage.Remove(ctx, keys...)
	})
}

// write stores entries and drops others in one step, so that a refused write changes nothing.
func (s *Store) write(ctx context.Context, entries []Entry, drop func(Summary) bool) error {
	items, summaries, dropped := map[string]any{}, []Summary{}, []string{}
	for _, entry := range entries {
		items[entryPrefix+entry.ID], summaries = record{Version, entry}, append(summaries, entry.summary())
	}
	for _, old := range s.summaries {
		switch key := entryPrefix + old.ID; {
		case items[key] != nil:
		case drop != nil && drop(old):
			// Emptied in the same write, so that nothing of it is left if the worker stops here.
			items[key], dropped = 0, append(dropped, key)
		default:
			summaries = append(summaries, old)
		}
	}
	items[indexKey] = indexOf(summaries)
	if err := s.storage.SetAll(ctx, items); err != nil {
		return err
	}
	s.summaries, s.recent = summaries, nil
	if len(entries) == 1 {
		s.recent = &entries[0]
	}
	if len(dropped) == 0 {
		return nil
	}
	return s.storage.Remove(ctx, dropped...)
}

// indexOf sorts the summaries in place.
func indexOf(summaries []Summary) index {
	slices.SortFunc(summaries, func(a, b Summary) int { return cmp.Or(cmp.Compare(b.CreatedAt, a.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	return index{Version, summaries}
}

// Recover sets a damaged index aside, and makes a new one from the entries that can be read.
func (s *Store) Recover(ctx context.Context) error {
	if _, err := s.List(ctx); !fault.Is(err, stored.Damaged) {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, err := s.storage.All(ctx)
	if err != nil {
		return err
	}
	summaries := []Summary{}
	for key, data := range all {
		if r := new(record); strings.HasPrefix(key, entryPrefix) && stored.Decode(data, Version, r) == nil {
			summaries = append(summaries, r.summary())
		}
	}
	return stored.SetAside(ctx, s.storage, indexKey, indexOf(summaries))
}
