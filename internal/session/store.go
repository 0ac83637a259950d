package session

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Damaged names the refusal of a session's file that cannot be used.
const Damaged fault.Name = "BadSession"

const formatVersion = 1

// state is what one command leaves for the next.
type state struct {
	Version int `json:"version"`
	// Started is the address of the browser that Open started, and the only one that Close ends.
	Started string      `json:"started,omitempty"`
	Options cdp.Options `json:"options,omitzero"`
	// Attached is the address of another's browser that Open was given. It is used before Started.
	Attached string `json:"attached,omitempty"`
	// Tab is the current tab, in the browser at TabOf.
	Tab   target.ID `json:"tab,omitempty"`
	TabOf string    `json:"tabOf,omitempty"`
	// OwnsTab is set if Open made the tab, and so may load another page in it.
	OwnsTab bool `json:"ownsTab,omitempty"`
}

func (s *Session) file() string    { return filepath.Join(s.dir, "session.json") }
func (s *Session) profile() string { return filepath.Join(s.dir, "profile") }

func folder(name string) (string, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
		return "", fault.New(fault.InvalidPayload, "%q cannot name a session; use a plain word", name)
	}
	home := os.Getenv(HomeVariable)
	if home == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fault.New(Damaged, "there is no folder for sessions (%v); set %s to one", err, HomeVariable)
		}
		home = filepath.Join(cache, "holdfast")
	}
	return filepath.Abs(filepath.Join(home, "sessions", name))
}

func (s *Session) load() (err error) {
	if s.Name == "" {
		return nil
	}
	if s.dir, err = folder(s.Name); err != nil {
		return err
	}
	s.state = state{}
	return read(s.file(), &s.state, &s.state.Version)
}

// read decodes a file of the session, if it is there, into a value that holds version.
func read(path string, into any, version *int) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	switch {
	case *version > formatVersion:
		return fault.New(Damaged, "%s was written by a newer Holdfast; update this one, or use another --session", path)
	case err != nil:
		return fault.New(Damaged, "%s cannot be read (%v); delete it, or use another --session", path, err)
	default:
		return nil
	}
}

func write(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, data, 0o600)
}

// update changes the state while no other command can. What change leaves is saved even if it
// fails, so that a browser that it started is never forgotten.
func (s *Session) update(ctx context.Context, change func() error) (err error) {
	if s.Name == "" {
		return change()
	}
	if s.dir, err = folder(s.Name); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.dir, "lock"))
	err = os.MkdirAll(s.dir, 0o700)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	if err != nil {
		return fault.New(Damaged, "the session's folder cannot be used (%v); set %s to one that can be written", err, HomeVariable)
	}
	defer lock.Close()
	if err := s.load(); err != nil {
		return err
	}
	failure := change()
	s.state.Version = formatVersion
	return errors.Join(failure, write(s.file(), s.state))
}
