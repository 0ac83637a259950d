//go:build !inpage

package protocol

import (
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// ScrapingView is the site's table, and its check on a second page, if it has them.
type ScrapingView struct {
	Table *present.TableView `json:"table,omitempty"`
	Check *present.CheckView `json:"check,omitempty"`
	// What the opened entry is offered for.
	OffersTable bool `json:"offersTable,omitempty"`
	OffersCheck bool `json:"offersCheck,omitempty"`
}

// TablePick asks for the picker, for a part of the site's table.
type TablePick struct {
	TabChoice
	Part engine.Part `json:"part"`
	// Field names the field to pick again; empty adds one.
	Field string `json:"field,omitempty"`
}

// TableChange is what the person did to the site's table.
type TableChange struct {
	TabChoice
	// Field is given the Name, or is removed.
	Field     string  `json:"field,omitempty"`
	Name      *string `json:"name,omitempty"`
	Remove    bool    `json:"remove,omitempty"`
	DropPager bool    `json:"dropPager,omitempty"`
	Format    string  `json:"format,omitempty"`
}

// TableExport asks for the table in the chosen format.
type TableExport struct {
	TabChoice
	ForClipboard bool `json:"forClipboard,omitempty"`
}

// From the popup to the worker.
var (
	MakeTable    = Define[EntryRef, None]("bg:makeTable", Extension)
	PickForTable = Define[TablePick, None]("bg:pickForTable", Extension)
	ChangeTable  = Define[TableChange, None]("bg:changeTable", Extension)
	DiscardTable = Define[TabChoice, None]("bg:discardTable", Extension)
	ExportTable  = Define[TableExport, present.Download]("bg:exportTable", Extension)
	// ReadPreviews asks the page what the table and the check match, and tells when that last changed.
	ReadPreviews = Define[TabChoice, int64]("bg:readPreviews", Extension)

	StartCheck   = Define[EntryRef, None]("bg:startCheck", Extension)
	PickForCheck = Define[TabChoice, None]("bg:pickForCheck", Extension)
	EndCheck     = Define[TabChoice, None]("bg:endCheck", Extension)
)

// TableQuestion asks for a recipe's rows: the first Limit of them, or all for 0.
type TableQuestion struct {
	Recipe recipe.Recipe `json:"recipe"`
	Limit  int           `json:"limit,omitempty"`
}

// SecondPick is a pick that is to hold on the first page too.
type SecondPick struct {
	First    engine.FirstPage  `json:"first"`
	Picked   recipe.Locator    `json:"picked"`
	Mode     agent.Mode        `json:"mode"`
	Settings settings.Settings `json:"settings,omitzero"`
}

// To a page host.
var (
	ReviseInPage   = Define[engine.Revision, recipe.Recipe]("cs:reviseRecipe", Extension)
	ReadInPage     = Define[TableQuestion, present.Reading]("cs:readTable", Extension)
	RememberInPage = Define[recipe.Locator, engine.FirstPage]("cs:rememberPage", Extension)
	ProveInPage    = Define[SecondPick, engine.Result]("cs:proveOnBothPages", Extension)
)
