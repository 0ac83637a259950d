package backend

import (
	"context"
	"fmt"

	"github.com/holdfast-dev/holdfast/internal/stored"
)

const formatVersion = 1

type record[T any] struct {
	Version int `json:"version"`
	Value   T   `json:"value"`
}

func (*record[T]) Validate() error { return nil }

// Load returns what Save stored under a key, or the zero value.
func Load[T any](ctx context.Context, from stored.Storage, key string) (T, error) {
	var r record[T]
	if _, err := stored.Load(ctx, from, key, formatVersion, &r); err != nil {
		return *new(T), fmt.Errorf("the backend's saved data cannot be read: %w", err)
	}
	return r.Value, nil
}

// Save stores a value with the format's version.
func Save[T any](ctx context.Context, to stored.Storage, key string, value T) error {
	return to.SetAll(ctx, map[string]any{key: record[T]{formatVersion, value}})
}
