// Package fingerprint records what is needed to recognise an element on a changed page: the
// element, its place, and the places of its look-alikes.
//
// Fingerprints are committed to repositories, so only the element's own names and caption are
// readable. Links and all text around it are kept as digests, and what people typed never reaches
// the index. One is taken with every pick, so nothing here walks the whole page.
package fingerprint

import (
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Version is that of the format.
const Version = 1

// MaxBytes is the size past which a fingerprint is refused, many times that of a real one.
const MaxBytes = 64 << 10

// Kind says what is to be found again.
type Kind string

// The kinds.
const (
	// Element is this very element.
	Element Kind = "element"
	// Field is this slot, whatever it holds.
	Field Kind = "field"
	// List is a set of like elements, whatever they hold.
	List Kind = "list"
)

// Fingerprint is the stored form.
type Fingerprint struct {
	Version int  `json:"v"`
	Kind    Kind `json:"kind"`
	// Mark is of the element, or of a list's first member.
	Mark
	// Frames has the frame elements on the way, outermost first.
	Frames []Mark `json:"frames,omitempty"`
}

// Mark is one element among its look-alikes.
type Mark struct {
	Look
	Place
	Self Digests `json:"self"`
	// Key is what tells it from its twins: a part of Record, or the caption before a field.
	Key Digests `json:"key,omitempty"`
	// Run holds its first run, if it has one.
	Run Digests `json:"run,omitempty"`
	// Twins counts the other elements that look the same, and Rank those of them that come first.
	Twins int `json:"twins,omitempty"`
	Rank  int `json:"rank,omitempty"`
	// Rivals are the nearest look-alikes, so that one which survives is not taken for the element.
	Rivals []Rival `json:"rivals,omitempty"`
	// Members describes the list that it is the first of, if any.
	Members *Set `json:"members,omitempty"`
}

// Rival is a look-alike as it was.
type Rival struct {
	Self Digests `json:"self"`
	Place
}

// Encode returns the JSON that interfaces hand out.
func (f *Fingerprint) Encode() (json.RawMessage, error) { return json.Marshal(f) }

// Parse reads what Encode wrote.
func Parse(data json.RawMessage) (*Fingerprint, error) {
	const advice = "pass it on exactly as a result gave it, or pick the element again"
	if len(data) > MaxBytes {
		return nil, fault.New(fault.InvalidPayload, "the fingerprint is larger than %d KB; %s", MaxBytes>>10, advice)
	}
	var f Fingerprint
	err := json.Unmarshal(data, &f)
	switch {
	case f.Version > Version:
		return nil, fault.New(fault.InvalidPayload, "the fingerprint has version %d, and this Holdfast reads up to %d; update Holdfast", f.Version, Version)
	case err != nil || f.Version < 1 || f.Tag == "" || f.Kind != Element && f.Kind != Field && f.Kind != List || !f.Members.suits(f.Kind):
		return nil, fault.New(fault.InvalidPayload, "the fingerprint is missing or damaged; %s", advice)
	default:
		return &f, nil
	}
}
