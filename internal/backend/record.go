package backend

import (
	"context"
	"fmt"

	"github.com/holdfast-dev/holdfast/internal/stored"
)

const formatVersion = 1

type record struct {
	Version int `json:"version"`
	Value   any `json:"value"`
}

func (*record) Validate() error { return nil }

// Load reads what Save stored under a key, and leaves into as it is if there is nothing.
func Load(ctx context.Context, from stored.Storage, key string, into any) error {
	if _, err := stored.Load(ctx, from, key, formatVersion, &record{Value: into}); err != nil {
		return fmt.Errorf("the backend's saved data cannot be read: %w", err)
	}
	return nil
}

// Save stores a value with the format's version.
func Save(ctx context.Context, to stored.Storage, key string, value any) error {
	return to.SetAll(ctx, map[string]any{key: record{formatVersion, value}})
}
