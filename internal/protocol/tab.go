package protocol

// TabChoice names a tab. With neither field, it is the active tab.
type TabChoice struct {
	TabID int `json:"tabId,omitempty"`
	// URLContains must fit exactly one tab, ignoring case.
	URLContains string `json:"urlContains,omitempty"`
}
