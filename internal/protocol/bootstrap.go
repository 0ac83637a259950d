//go:build !inpage

package protocol

import "github.com/holdfast-dev/holdfast/internal/webext"

// Bootstrap is all that the popup or the options page shows.
type Bootstrap struct {
	// Tab is zero if there is none.
	Tab webext.Tab `json:"tab"`
	// Sections holds what each feature contributes, and Failures why one could not.
	Sections map[string]any    `json:"sections"`
	Failures map[string]string `json:"failures"`
}

// BootstrapPopup is the one round trip before a page of ours paints. It never waits for a web page.
var BootstrapPopup = Define[TabChoice, Bootstrap]("bg:bootstrapPopup", Extension)
