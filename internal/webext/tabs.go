package webext

import (
	"context"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
)

// Tab is a browser tab.
type Tab struct {
	ID        int    `json:"id"`
	URL       string `json:"url"`
	Title     string `json:"title"`
	Incognito bool   `json:"incognito"`
}

// TabQuery selects tabs; the zero value selects all.
type TabQuery struct {
	Active            bool `json:"active,omitempty"`
	LastFocusedWindow bool `json:"lastFocusedWindow,omitempty"`
}

// Tabs returns the tabs that fit the query.
func (b Browser) Tabs(ctx context.Context, query TabQuery) (tabs []Tab, err error) {
	err = b.Do(ctx, "tabs.query", &tabs, query)
	return tabs, err
}

var stores = []string{
	"https://chromewebstore.google.com/", "https://chrome.google.com/webstore", "https://microsoftedge.microsoft.com/addons",
	"https://addons.mozilla.org/",
}

// Scriptable refuses a tab whose address shows that no extension may run in it.
func (t Tab) Scriptable() error {
	for _, store := range stores {
		if strings.HasPrefix(t.URL, store) {
			return fault.New(frames.CannotScript, "the browser lets no extension run on its store; switch to another page")
		}
	}
	if scheme, _, _ := strings.Cut(t.URL, ":"); scheme != "http" && scheme != "https" && scheme != "file" {
		return fault.New(frames.CannotScript, "the browser lets no extension run on its own pages; switch to an http, https or file page")
	}
	return nil
}
