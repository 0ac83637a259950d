//go:build !inpage

package protocol

import (
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/present"
)

// PopupView is the popup's frame, and where the person left it in this tab.
type PopupView struct {
	Panel   string           `json:"panel"`
	Typed   string           `json:"typed"`
	Tools   []present.Choice `json:"tools"`
	Intents []present.Choice `json:"intents"`
	// Copied is what to say after a copy.
	Copied present.Remark `json:"copied"`
	// Blocked is why nothing can be picked in this tab.
	Blocked string `json:"blocked,omitempty"`
	// Parent is what picks and typed selectors are relative to.
	Parent *ParentView `json:"parent,omitempty"`
	// Entry is the pick that the result panel shows, and Trouble why it cannot.
	Entry   *present.EntryView `json:"entry,omitempty"`
	Trouble *present.Trouble   `json:"trouble,omitempty"`
}

// ParentView is a chosen parent.
type ParentView struct {
	Label string       `json:"label"`
	Query engine.Query `json:"query"`
}

// ViewChange is what the person did to the popup. What is left out stays.
type ViewChange struct {
	TabChoice
	Panel *string `json:"panel,omitempty"`
	// Open is an entry to show in the result panel.
	Open  string  `json:"open,omitempty"`
	Typed *string `json:"typed,omitempty"`
	Query *string `json:"query,omitempty"`
	// More lists more of the history.
	More       bool `json:"more,omitempty"`
	DropParent bool `json:"dropParent,omitempty"`
	DropRepair bool `json:"dropRepair,omitempty"`
}

// LiveQuestion asks about a tab's open panel.
type LiveQuestion struct {
	TabChoice
	// Typed is the selector as the popup has it now, which may be ahead of its ViewChange.
	Typed *string `json:"typed,omitempty"`
}

// Live is what the page says about the things that the open panel shows.
type Live struct {
	// Standings are by entry.
	Standings  map[string]present.Standing `json:"standings,omitempty"`
	Inspection *present.InspectionView     `json:"inspection,omitempty"`
	// AgainInMs, if set, says when to ask again.
	AgainInMs int `json:"againInMs,omitempty"`
}

// EntryRef names an entry, and the tab whose popup shows it.
type EntryRef struct {
	TabChoice
	ID string `json:"id"`
}

// Reviewed is a review, with what there is to say about its repair.
type Reviewed struct {
	engine.Review
	Label  string          `json:"label,omitempty"`
	Advice *inspect.Advice `json:"advice,omitempty"`
}

// Progress is a pick that is going on or has failed. End labels the button that discards it.
type Progress struct {
	present.Remark
	SessionID string `json:"sessionId"`
	End       string `json:"end"`
}

// From the popup to the worker.
var (
	// PickFromPopup starts a pick that is relative to the chosen parent, if there is one.
	PickFromPopup = Define[StartRequest, Started]("bg:pickFromPopup", Extension)
	ChooseParent  = Define[TabChoice, Started]("bg:chooseParent", Extension)
	ChangeView    = Define[ViewChange, None]("bg:changeView", Extension)
	// CheckView is apart from the bootstrap, so that a busy page cannot keep the popup from painting.
	CheckView   = Define[LiveQuestion, Live]("bg:checkView", Extension)
	UseAsParent = Define[EntryRef, None]("bg:useAsParent", Extension)
	// ProposeRepair highlights what an entry would become, and ApplyRepair stores exactly that.
	ProposeRepair = Define[EntryRef, None]("bg:proposeRepair", Extension)
	ApplyRepair   = Define[EntryRef, None]("bg:applyRepair", Extension)
)

// To a page host.
var (
	ReviewInPage  = Define[engine.ReviewRequest, *Reviewed]("cs:review", Extension)
	InspectInPage = Define[engine.InspectRequest, engine.Inspection]("cs:inspect", Extension)
)
