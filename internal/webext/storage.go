package webext

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// StorageFull names a write that the browser refused for lack of room. What was stored is unchanged.
const StorageFull fault.Name = "StorageFull"

// Storage is one of the extension's key-value stores.
type Storage struct {
	browser Browser
	path    string
}

// Local returns the store that lasts until the extension is removed.
func (b Browser) Local() Storage { return Storage{b, "storage.local."} }

// Session returns the store that lasts, in memory, until the browser closes.
func (b Browser) Session() Storage { return Storage{b, "storage.session."} }

// Get decodes the key's value into value, and reports whether there was one.
func (s Storage) Get(ctx context.Context, key string, value any) (bool, error) {
	var items map[string]json.RawMessage
	if err := s.browser.Do(ctx, s.path+"get", &items, key); err != nil || items[key] == nil {
		return false, err
	}
	return true, json.Unmarshal(items[key], value)
}

// All returns every key with its value.
func (s Storage) All(ctx context.Context) (items map[string]json.RawMessage, err error) {
	err = s.browser.Do(ctx, s.path+"get", &items, nil)
	return items, err
}

// Set stores one value.
func (s Storage) Set(ctx context.Context, key string, value any) error {
	return s.SetAll(ctx, map[string]any{key: value})
}

// SetAll stores all of the values or none.
func (s Storage) SetAll(ctx context.Context, items map[string]any) error {
	err := s.browser.Do(ctx, s.path+"set", nil, items)
	if err != nil && strings.Contains(strings.ToLower(err.Error()), "quota") {
		return fault.New(StorageFull, "Holdfast's storage is full, so this was not saved; delete some history and try again")
	}
	return err
}

// Remove deletes keys.
func (s Storage) Remove(ctx context.Context, keys ...string) error {
	return s.browser.Do(ctx, s.path+"remove", nil, keys)
}

// WithPrefix returns the items whose keys begin so, and spares reading the others, which may be large.
func (s Storage) WithPrefix(ctx context.Context, prefix string) (items map[string]json.RawMessage, err error) {
	var keys []string
	if err := s.browser.Do(ctx, s.path+"getKeys", &keys); err != nil {
		return nil, err
	}
	if keys = slices.DeleteFunc(keys, func(key string) bool { return !strings.HasPrefix(key, prefix) }); len(keys) > 0 {
		err = s.browser.Do(ctx, s.path+"get", &items, keys)
	}
	return items, err
}
