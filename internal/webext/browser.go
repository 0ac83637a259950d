// Package webext is the browser's extension API as the worker sees it. All of it passes through one
// small interface, so that a test can stand in for the browser.
package webext

import (
	"context"
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Refused names an error that the browser's API raised.
const Refused fault.Name = "BrowserRefused"

// Host runs the functions that a module's loader offers.
type Host interface {
	Call(ctx context.Context, name string, args ...string) (string, error)
}

// Browser is the extension API.
type Browser struct{ Host Host }

// Do calls the function at a path under chrome, such as "tabs.create", and decodes what it
// resolves to into result, unless that is nil.
func (b Browser) Do(ctx context.Context, path string, result any, args ...any) error {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	return b.decode(ctx, result, "chrome", path, string(encoded))
}

func (b Browser) decode(ctx context.Context, result any, name string, args ...string) error {
	answer, err := b.Host.Call(ctx, name, args...)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(answer), result)
}
