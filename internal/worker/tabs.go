package worker

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// NoTab names a choice that fits no open tab.
const NoTab fault.Name = "NoTab"

// tabList remembers the open tabs until one changes, which saves each request a trip to the browser.
type tabList struct {
	sync.Mutex
	tabs    []webext.Tab
	changes int
}

func (l *tabList) forget() {
	l.Lock()
	defer l.Unlock()
	l.tabs = nil
	l.changes++
}

// tab returns the chosen tab, if an extension may run in it.
func (w *Worker) tab(ctx context.Context, choice protocol.TabChoice) (*webext.Tab, error) {
	tab, err := w.anyTab(ctx, choice)
	if err != nil {
		return nil, err
	}
	return tab, tab.Scriptable()
}

// anyTab returns the chosen tab, whatever it shows.
func (w *Worker) anyTab(ctx context.Context, choice protocol.TabChoice) (*webext.Tab, error) {
	if choice == (protocol.TabChoice{}) {
		return w.activeTab(ctx)
	}
	list := &w.tabs
	list.Lock()
	known, changes := list.tabs, list.changes
	list.Unlock()
	if found := fitting(known, choice); len(found) == 1 {
		return &found[0], nil
	}
	tabs, err := w.browser.Tabs(ctx, webext.TabQuery{})
	if err != nil {
		return nil, err
	}
	list.Lock()
	if list.changes == changes {
		list.tabs = tabs
	}
	list.Unlock()
	return only(fitting(tabs, choice), choice)
}

func fitting(tabs []webext.Tab, choice protocol.TabChoice) []webext.Tab {
	part := strings.ToLower(choice.URLContains)
	return slices.DeleteFunc(slices.Clone(tabs), func(tab webext.Tab) bool {
		if choice.TabID != 0 {
			return tab.ID != choice.TabID
		}
		return !strings.Contains(strings.ToLower(tab.URL), part)
	})
}

func only(found []webext.Tab, choice protocol.TabChoice) (*webext.Tab, error) {
	switch {
	case len(found) == 1:
		return &found[0], nil
	case choice.TabID != 0:
		return nil, fault.New(NoTab, "there is no tab %d; it may have been closed", choice.TabID)
	case len(found) == 0:
		return nil, fault.New(NoTab, "no tab's URL contains %q; open the page first", choice.URLContains)
	}
	var urls []string
	for _, tab := range found {
		urls = append(urls, address.WithoutUser(tab.URL))
	}
	return nil, fault.New(fault.Ambiguous, "%d tabs' URLs contain %q (%s); give more of one, or a tabId",
		len(found), choice.URLContains, strings.Join(urls, ", "))
}

func (w *Worker) activeTab(ctx context.Context) (*webext.Tab, error) {
	for _, query := range []webext.TabQuery{{Active: true, LastFocusedWindow: true}, {Active: true}} {
		tabs, err := w.browser.Tabs(ctx, query)
		if err != nil {
			return nil, err
		}
		if len(tabs) == 1 {
			return &tabs[0], nil
		}
	}
	return nil, fault.New(NoTab, "no one tab is active; click in a page, or give a tabId or urlContains")
}
