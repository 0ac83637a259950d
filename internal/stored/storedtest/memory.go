// Package storedtest is a storage for tests.
package storedtest

import (
	"context"
	"encoding/json"
	"maps"
)

// Memory is a stored.Storage.
type Memory struct {
	Items map[string]json.RawMessage
	Reads int
	// Refusal, if set, is what every write fails with.
	Refusal error
}

// New returns an empty storage.
func New() *Memory { return &Memory{Items: map[string]json.RawMessage{}} }

// Get implements stored.Storage.
func (m *Memory) Get(_ context.Context, key string, value any) (bool, error) {
	m.Reads++
	if m.Items[key] == nil {
		return false, nil
	}
	return true, json.Unmarshal(m.Items[key], value)
}

// All implements stored.Storage.
func (m *Memory) All(context.Context) (map[string]json.RawMessage, error) {
	m.Reads++
	return maps.Clone(m.Items), nil
}

// SetAll implements stored.Storage.
func (m *Memory) SetAll(_ context.Context, items map[string]any) (err error) {
	err = m.Refusal
	for key, value := range items {
		if err == nil {
			m.Items[key], err = json.Marshal(value)
		}
	}
	return err
}

// Remove implements stored.Storage.
func (m *Memory) Remove(_ context.Context, keys ...string) error {
	for _, key := range keys {
		delete(m.Items, key)
	}
	return nil
}
