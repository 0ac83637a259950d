// Package recipe is the stored description of a table: where its rows are, what to read in each,
// and how to reach more of them. It also reads cells and writes rows.
package recipe

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Version is the format that this release reads and writes.
const Version = 1

// MaxFields bounds a table's width.
const MaxFields = 200

// Invalid names a recipe that is damaged, incomplete or from a newer release.
const Invalid fault.Name = "InvalidRecipe"

// Recipe says how to read a table from the pages of one site.
type Recipe struct {
	Version int `json:"version"`
	// URL is the page that it was made on.
	URL    string  `json:"url,omitempty"`
	Rows   Locator `json:"rows"`
	Fields []Field `json:"fields"`
	// Next is the link to the next page and LoadMore the button that adds rows to this one. At
	// most one is set. Of several matches the first counts, because pagers are often repeated.
	Next     *Locator `json:"next,omitempty"`
	LoadMore *Locator `json:"loadMore,omitempty"`
}

// Locator is a selector as a person would type it, with the frames that lead to its document.
type Locator struct {
	Selector string   `json:"selector"`
	Frames   []string `json:"frames,omitempty"`
}

// Field is a column.
type Field struct {
	Name string `json:"name"`
	// Selector is CSS, a chain or XPath, run from the row. Its first match counts, and without
	// one the cell is empty. An empty selector is the row itself.
	Selector string `json:"selector,omitempty"`
	// Attribute is what to read; empty reads the text.
	Attribute string `json:"attribute,omitempty"`
}

// Columns returns the fields' names.
func (r *Recipe) Columns() []string {
	names := make([]string, len(r.Fields))
	for i, field := range r.Fields {
		names[i] = field.Name
	}
	return names
}

// Validate refuses a recipe that cannot be run.
func (r *Recipe) Validate() error {
	if err := checkVersion(r.Version); err != nil {
		return err
	}
	switch {
	case r.Rows.isBlank():
		return fault.New(Invalid, `the recipe has no "rows"; give the selector that matches each row`)
	case len(r.Fields) == 0:
		return fault.New(Invalid, `the recipe has no "fields"; add at least one`)
	case len(r.Fields) > MaxFields:
		return fault.New(Invalid, "the recipe has %d fields; keep at most %d", len(r.Fields), MaxFields)
	case r.Next != nil && r.LoadMore != nil:
		return fault.New(Invalid, `the recipe has both "next" and "loadMore"; keep one`)
	case r.Next != nil && r.Next.isBlank(), r.LoadMore != nil && r.LoadMore.isBlank():
		return fault.New(Invalid, `the recipe's "next" or "loadMore" has no selector; give one, or leave the entry out`)
	}
	columns := r.Columns()
	for i, name := range columns {
		if strings.TrimSpace(name) == "" {
			return fault.New(Invalid, "field %d has no name; give it one", i+1)
		}
		if slices.Contains(columns[:i], name) {
			return fault.New(Invalid, "two fields are named %q; rename one", name)
		}
	}
	return nil
}

func (l *Locator) isBlank() bool { return strings.TrimSpace(l.Selector) == "" }

func checkVersion(version int) error {
	switch {
	case version > Version:
		return fault.New(Invalid, "the recipe has version %d, and this Holdfast reads version %d; update Holdfast", version, Version)
	case version < 1:
		return fault.New(Invalid, `this is not a recipe, as it has no "version"; export one from the extension, or add "version": %d`, Version)
	default:
		return nil
	}
}

// Encode returns the recipe as its file.
func (r *Recipe) Encode() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // strings and numbers always encode
	return out.Bytes()
}
