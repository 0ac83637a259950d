package session

import (
	"context"
	"os"
	"path/filepath"

	"github.com/holdfast-dev/holdfast/internal/ref"
)

// storedRefs has a file of its own, because a large page's run to megabytes and most commands need none.
type storedRefs struct {
	Version int       `json:"version"`
	Refs    ref.Table `json:"refs"`
}

func (s *Session) refsFile() string { return filepath.Join(s.dir, "refs.json") }

// Refs returns the refs of the last snapshot of the tab that Page returned.
func (s *Session) Refs() (ref.Table, error) {
	if s.Name == "" {
		return s.refs, nil
	}
	var stored storedRefs
	err := read(s.refsFile(), &stored, &stored.Version)
	return stored.Refs, err
}

// SetRefs replaces them.
func (s *Session) SetRefs(ctx context.Context, refs ref.Table) error {
	if s.Name == "" {
		s.refs = refs
		return nil
	}
	return s.update(ctx, func() error { return write(s.refsFile(), storedRefs{formatVersion, refs}) })
}

// ForgetRefs drops them.
func (s *Session) ForgetRefs() error {
	if s.refs = nil; s.Name == "" {
		return nil
	}
	// Where no folder can be named, no refs were kept.
	if s.dir, _ = folder(s.Name); s.dir == "" {
		return nil
	}
	return os.RemoveAll(s.refsFile())
}
