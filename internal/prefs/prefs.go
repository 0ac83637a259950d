// Package prefs keeps what a person chose once: their tool, and the engine's settings for all sites
// and for single ones.
package prefs

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/snippet"
	"github.com/holdfast-dev/holdfast/internal/stored"
)

// Version is that of the stored format.
const Version = 1

const key = "prefs"

// Prefs is all that was chosen.
type Prefs struct {
	Version int `json:"version"`
	// Tool is the ID of a snippet.Tool.
	Tool     string            `json:"tool"`
	LastMode agent.Mode        `json:"lastMode"`
	Intent   rank.Intent       `json:"intent"`
	Settings settings.Settings `json:"settings"`
	Sites    []Site            `json:"sites,omitempty"`
}

// Default returns what holds until something is chosen.
func Default() Prefs {
	return Prefs{Version: Version, Tool: snippet.Tools[0].ID, LastMode: agent.Single, Intent: rank.Auto}
}

// Validate refuses a choice that does not exist, and settings that could never take effect.
func (p *Prefs) Validate() error {
	if _, err := snippet.Lookup(p.Tool); err != nil {
		return err
	}
	if err := cmp.Or(p.LastMode.Validate(), p.Intent.Validate()); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, site := range p.Sites {
		host, err := Host(site.Host)
		if err != nil {
			return err
		} else if seen[host] {
			return fault.New(fault.InvalidPayload, "%s is listed twice; remove one of them", host)
		} else if err := site.Settings.Validate(); err != nil {
			return fmt.Errorf("for %s, %w", host, err)
		}
		seen[host] = true
	}
	return p.Settings.Validate()
}

// Store reads the preferences once and then answers from memory, so it must be their only writer.
type Store struct {
	storage stored.Storage
	mutex   sync.Mutex
	loaded  bool
	prefs   Prefs
	problem error
}

// New returns the preferences in a storage. Nothing is read until it is needed.
func New(storage stored.Storage) *Store { return &Store{storage: storage} }

// Get returns the preferences. If they cannot be read, it returns the defaults and the cause.
func (s *Store) Get(ctx context.Context) (Prefs, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.load(ctx)
	return s.prefs, s.problem
}

func (s *Store) load(ctx context.Context) {
	if s.loaded {
		return
	}
	s.prefs, s.problem = Default(), nil
	found, err := stored.Load(ctx, s.storage, key, Version, &s.prefs)
	if s.loaded = found || err == nil; err != nil {
		s.prefs, s.problem = Default(), fmt.Errorf("the stored settings cannot be read, so the defaults apply: %w", err)
	}
}

// Update changes the preferences, unless the result is invalid or cannot be stored.
func (s *Store) Update(ctx context.Context, change func(*Prefs)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.load(ctx); s.problem != nil {
		return s.problem
	}
	changed := s.prefs
	change(&changed)
	if err := changed.Validate(); err != nil {
		return err
	}
	if err := s.storage.SetAll(ctx, map[string]any{key: changed}); err != nil {
		return err
	}
	s.prefs = changed
	return nil
}

// Recover sets damaged preferences aside, and starts again from the defaults.
func (s *Store) Recover(ctx context.Context) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.load(ctx); !fault.Is(s.problem, stored.Damaged) {
		return s.problem
	}
	s.loaded = false
	return stored.SetAside(ctx, s.storage, key, Default())
}
