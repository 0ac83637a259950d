//go:build !inpage

package protocol

import "github.com/holdfast-dev/holdfast/internal/present"

// BootstrapRequest says which page of ours asks.
type BootstrapRequest struct {
	TabChoice
	ForOptions bool `json:"forOptions,omitempty"`
}

// Bootstrap is all that the popup or the options page shows. A part that it has no use for is nil.
type Bootstrap struct {
	Settings *present.SettingsView `json:"settings,omitempty"`
	Backend  *BackendView          `json:"backend,omitempty"`
	History  *present.HistoryView  `json:"history,omitempty"`
	Popup    *PopupView            `json:"popup,omitempty"`
	Progress *Progress             `json:"progress,omitempty"`
	Scraping *ScrapingView         `json:"scraping,omitempty"`
	// Failures says why a part is missing.
	Failures []string `json:"failures,omitempty"`
}

// BootstrapPopup is the one round trip before a page of ours paints. It never waits for a web page or the network.
var BootstrapPopup = Define[BootstrapRequest, Bootstrap]("bg:bootstrapPopup", Extension)
