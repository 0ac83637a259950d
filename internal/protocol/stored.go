//go:build !inpage

package protocol

import (
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/rank"
)

// Naming gives an entry a name, or takes it away.
type Naming struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Clearing says whether named entries go too.
type Clearing struct {
	Named bool `json:"named"`
}

// Upload is the text of a file that the person chose.
type Upload struct {
	Text string `json:"text"`
}

// Preference changes the fields that are set.
type Preference struct {
	Tool   string      `json:"tool,omitempty"`
	Intent rank.Intent `json:"intent,omitempty"`
}

// SiteRef names a site.
type SiteRef struct {
	Site string `json:"site"`
}

// The history.
var (
	NameEntry       = Define[Naming, None]("bg:nameEntry", Extension)
	DeleteEntry     = Define[EntryRef, None]("bg:deleteEntry", Extension)
	ClearHistory    = Define[Clearing, None]("bg:clearHistory", Extension)
	ExportHistory   = Define[None, present.Download]("bg:exportHistory", Extension)
	ExportSelectors = Define[None, present.Download]("bg:exportSelectors", Extension)
	ImportHistory   = Define[Upload, present.Remark]("bg:importHistory", Extension)
	RecoverHistory  = Define[None, None]("bg:recoverHistory", Extension)
)

// The preferences.
var (
	SetPreference   = Define[Preference, None]("bg:setPreference", Extension)
	SaveSettings    = Define[present.SettingsForm, None]("bg:saveSettings", Extension)
	AddSite         = Define[SiteRef, None]("bg:addSite", Extension)
	RemoveSite      = Define[SiteRef, None]("bg:removeSite", Extension)
	RecoverSettings = Define[None, None]("bg:recoverSettings", Extension)
)
