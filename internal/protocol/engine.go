//go:build !inpage

package protocol

import (
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// GenerateRequest is a pick in a tab.
type GenerateRequest struct {
	TabChoice
	engine.Request
}

// Relocation asks where a fingerprint's element is now.
type Relocation struct {
	Fingerprint json.RawMessage   `json:"fingerprint"`
	Settings    settings.Settings `json:"settings,omitzero"`
}

// RelocateRequest is a Relocation in a tab.
type RelocateRequest struct {
	TabChoice
	Relocation
}

// SnapshotRequest asks for a tab's outline.
type SnapshotRequest struct {
	TabChoice
	engine.OutlineRequest
}

// Highlight asks for a selector's matches to be counted and boxed. An empty one removes the boxes.
type Highlight struct {
	Selector selector.Candidate `json:"selector"`
	// Within is the parent that the selector is relative to.
	Within    *page.Pick `json:"within,omitempty"`
	CountOnly bool       `json:"countOnly,omitempty"`
}

// HighlightRequest is a Highlight in a tab.
type HighlightRequest struct {
	TabChoice
	Highlight
}

// MatchCount is how many elements a selector matches now.
type MatchCount struct {
	MatchCount int `json:"matchCount"`
}

// Questions about a page. The worker finds the tab and passes each on to its page host.
var (
	Generate          = Define[GenerateRequest, Generated]("bg:generate", Extension)
	GenerateInPage    = Define[engine.Request, engine.Result]("cs:generate", Extension)
	Relocate          = Define[RelocateRequest, engine.Relocation]("bg:relocate", Extension)
	RelocateInPage    = Define[Relocation, engine.Relocation]("cs:relocate", Extension)
	HighlightSelector = Define[HighlightRequest, MatchCount]("bg:highlightSelector", Extension)
	HighlightInPage   = Define[Highlight, MatchCount]("cs:highlightSelector", Extension)
	Snapshot          = Define[SnapshotRequest, outline.Outline]("bg:snapshot", Extension)
	SnapshotInPage    = Define[engine.OutlineRequest, outline.Outline]("cs:snapshot", Extension)
)
