// The extension only writes recipes, so its modules are spared this file's libraries.
//go:build !js

package recipe

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// MaxBytes bounds a recipe's file.
const MaxBytes = 1 << 20

// Read reads a recipe's file as a person may have left it: with a byte order mark, comments or
// trailing commas, and with a bare selector for a Locator. A key that it does not know is refused,
// because a misspelt one would silently read the wrong thing.
func Read(file io.Reader) (Recipe, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	switch {
	case err != nil:
		return Recipe{}, fault.New(Invalid, "the recipe cannot be read: %v", err)
	case len(data) > MaxBytes:
		return Recipe{}, fault.New(Invalid, "the file is over %d MB, so it is not a recipe; name the file that the extension exported", MaxBytes>>20)
	case len(bytes.TrimSpace(data)) == 0:
		return Recipe{}, fault.New(Invalid, "the recipe is empty; export it again")
	}
	if data, err = hujson.Standardize(append(data, '\n')); err != nil {
		return Recipe{}, fault.New(Invalid, "the recipe is not valid JSON (%s); correct it, or export it again", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return Recipe{}, misshapen(err)
	}
	if err := checkVersion(head.Version); err != nil {
		return Recipe{}, err
	}
	var r Recipe
	if err := decodeStrictly(data, &r); err != nil {
		return Recipe{}, misshapen(err)
	}
	for i := range r.Fields {
		r.Fields[i].Attribute = strings.ToLower(strings.TrimSpace(r.Fields[i].Attribute))
	}
	return r, r.Validate()
}

// UnmarshalJSON also takes a bare selector.
func (l *Locator) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Selector)
	}
	type spelledOut Locator
	return decodeStrictly(data, (*spelledOut)(l))
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func misshapen(err error) error {
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !isWrongType:
		return fault.New(Invalid, "the recipe has an %s; check its spelling against docs/lists.md",
			strings.Replace(err.Error(), "json: unknown field", "unknown key", 1))
	case wrong.Field == "":
		return fault.New(Invalid, "this is not a recipe, but a JSON %s; export the recipe, not its rows", wrong.Value)
	default:
		return fault.New(Invalid, "the recipe's %q cannot be a JSON %s; see docs/lists.md for its form", strings.ToLower(wrong.Field), wrong.Value)
	}
}
