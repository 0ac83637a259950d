// Package history keeps people's picks. Each entry is a record of its own, and a small index lists
// them, so that opening the popup does not read hundreds of fingerprints.
package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
	"github.com/holdfast-dev/holdfast/internal/words"
)

const (
	// Version is that of the index, of an entry and of an exported file.
	Version = 1
	// Kept is how many entries without a name are kept. Named ones are not counted, and never dropped.
	Kept = 500
	// MaxName is the longest name, in characters.
	MaxName = 100
)

// Heading is what tells entries apart in a list.
type Heading struct {
	ID string `json:"id"`
	// CreatedAt is in milliseconds since 1970.
	CreatedAt int64      `json:"createdAt"`
	Name      string     `json:"name,omitempty"`
	URL       string     `json:"url"`
	Title     string     `json:"title,omitempty"`
	Mode      agent.Mode `json:"mode"`
	// Label says what was picked, as in button “Save”.
	Label string `json:"label,omitempty"`
}

// Entry is one pick.
type Entry struct {
	Heading
	// Candidates are best first. If Parent has any, they start from the element that those match.
	Candidates  []selector.Candidate `json:"candidates"`
	Parent      []selector.Candidate `json:"parent,omitempty"`
	Fingerprint json.RawMessage      `json:"fingerprint,omitempty"`
	Advice      *inspect.Advice      `json:"advice,omitempty"`
	Consulted   Consulted            `json:"consulted,omitzero"`
}

// Consulted is what came of asking a backend about a pick.
type Consulted struct {
	Note string `json:"note,omitempty"`
	// RunID is set if the backend finished, and then takes a rating.
	RunID  string `json:"runId,omitempty"`
	Rating string `json:"rating,omitempty"`
}

// Summary is an entry as the index has it.
type Summary struct {
	Heading
	// Selectors has the best candidate of each dialect, as people read it, best first.
	Selectors []Shown `json:"selectors"`
}

// Shown is a selector as people read it.
type Shown struct {
	Kind selector.Dialect `json:"kind"`
	Text string           `json:"text"`
}

func (e *Entry) summary() Summary {
	s := Summary{Heading: e.Heading}
	for _, c := range e.Candidates {
		if !slices.ContainsFunc(s.Selectors, func(shown Shown) bool { return shown.Kind == c.Kind }) {
			s.Selectors = append(s.Selectors, Shown{c.Kind, snippet.Show(c)})
		}
	}
	return s
}

// Matches reports whether every word of the query is somewhere in the summary, ignoring case.
func (s *Summary) Matches(query string) bool {
	parts := []string{s.Name, s.Label, s.Title, s.URL}
	for _, shown := range s.Selectors {
		parts = append(parts, shown.Text)
	}
	text := strings.ToLower(strings.Join(parts, "\n"))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}

func (h *Heading) validate() error {
	if h.ID == "" || len(h.ID) > 100 {
		return errors.New("its id is missing or too long")
	}
	return cmp.Or(h.Mode.Validate(), checkName(h.Name))
}

func (e *Entry) validate() error {
	if len(e.Candidates) == 0 {
		return errors.New("it has no candidates")
	}
	for _, c := range slices.Concat(e.Candidates, e.Parent) {
		if c.Selector == "" || !slices.Contains(selector.Dialects, c.Kind) || c.Score < 0 || c.Score > 1 {
			return errors.New("a candidate lacks its selector, its kind or a score from 0 to 1")
		}
	}
	if len(e.Fingerprint) > 0 {
		if _, err := fingerprint.Parse(e.Fingerprint); err != nil {
			return err
		}
	}
	return e.Heading.validate()
}

func checkName(name string) error {
	if utf8.RuneCountInString(name) > MaxName || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.New(fault.InvalidPayload, "a name is one line of at most %d characters", MaxName)
	}
	return nil
}

// scrub takes credentials and searches out of the address, and out of the title, which is the address
// on a page without one. The title of a search's results repeats the search, so it goes whole.
func (e *Entry) scrub() {
	storable := address.Storable(e.URL)
	if storable != address.WithoutCredentials(e.URL) {
		e.Title = ""
	}
	e.URL = storable
	title := strings.Fields(e.Title)
	for i, word := range title {
		if strings.ContainsAny(word, "/=") {
			title[i] = address.Storable(word)
		}
	}
	e.Title = words.Clip(strings.Join(title, " "), 2*MaxName, "")
}
