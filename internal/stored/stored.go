// Package stored reads the extension's versioned records. Whoever gets an error from it writes
// nothing, so a record that is damaged or comes from a newer Holdfast stays as it is.
package stored

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Why a record was not read.
const (
	Damaged fault.Name = "Damaged"
	Newer   fault.Name = "NewerVersion"
)

// Storage is a key-value store of JSON.
type Storage interface {
	Get(ctx context.Context, key string, value any) (found bool, err error)
	All(ctx context.Context) (map[string]json.RawMessage, error)
	// SetAll stores all of the values or none.
	SetAll(ctx context.Context, items map[string]any) error
	Remove(ctx context.Context, keys ...string) error
}

// Record is a format with a "version" field.
type Record interface{ Validate() error }

// Load reads the record under a key, and leaves into as it is if there is none.
func Load(ctx context.Context, s Storage, key string, version int, into Record) (found bool, err error) {
	var data json.RawMessage
	if found, err = s.Get(ctx, key, &data); !found || err != nil {
		return false, err
	}
	return true, Decode(data, version, into)
}

// Decode reads a record of at most this version. Its error is a cause, to follow "… cannot be read: ".
func Decode(data []byte, version int, into Record) error {
	var head struct {
		Version int `json:"version"`
	}
	err := json.Unmarshal(data, &head)
	switch {
	case err != nil:
		return damaged(data, err)
	case head.Version > version:
		return fault.New(Newer, "it has version %d, and this Holdfast reads up to %d; update Holdfast", head.Version, version)
	case head.Version < 1:
		return fault.New(Damaged, "it has no version")
	}
	if err = json.Unmarshal(data, into); err == nil {
		err = into.Validate()
	}
	if err != nil {
		return damaged(data, err)
	}
	return nil
}

// SetAside copies a damaged record to a key of its own, in the same write that replaces it.
func SetAside(ctx context.Context, s Storage, key string, replacement any) error {
	all, err := s.All(ctx)
	if err != nil {
		return err
	}
	for n := 1; ; n++ {
		if aside := key + ".damaged." + strconv.Itoa(n); all[aside] == nil {
			return s.SetAll(ctx, map[string]any{aside: all[key], key: replacement})
		}
	}
}
