// Package session keeps the browser, the tab and the refs that one operation leaves for the next.
package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/target"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/ref"
)

// HomeVariable names the folder that holds the sessions, in place of the user's cache.
const HomeVariable = "HOLDFAST_HOME"

// Session is not safe for concurrent use, but several processes may share one by its Name.
type Session struct {
	// Name keeps the state, and a started browser, beyond the process. If it is empty both end with Release.
	Name string
	// Endpoint is the address of a running browser to use in place of the session's own.
	Endpoint string

	dir     string
	state   state
	browser *cdp.Browser
	// connected is the address at which browser was reached.
	connected string
	page      *Page
	// refs is used only without a Name.
	refs ref.Table
}

// Page is the current tab.
type Page struct {
	Tab    *cdp.Tab
	Engine *engine.Engine
}

func (s *Session) address() string { return cmp.Or(s.Endpoint, s.state.Attached, s.state.Started) }

// Browser returns the session's browser, which stays the session's to close.
func (s *Session) Browser(ctx context.Context) (*cdp.Browser, error) {
	if err := s.load(); err != nil {
		return nil, err
	}
	return s.connect(ctx)
}

func (s *Session) connect(ctx context.Context) (*cdp.Browser, error) {
	address := s.address()
	if s.browser != nil && s.browser.Alive() && s.connected == address {
		return s.browser, nil
	}
	s.Release()
	if address == "" {
		return nil, fault.New(cdp.NoPage, "no page is open; run open with a URL first, or pass --cdp with the address of a running browser")
	}
	browser, err := cdp.Attach(ctx, address)
	if fault.Is(err, cdp.NoConnection) && address == s.state.Started {
		return nil, fault.New(cdp.NoPage, "the browser that open started has ended; run open again")
	}
	if fault.Is(err, cdp.NoConnection) && s.Endpoint == "" {
		return nil, fault.New(cdp.NoConnection, "the browser that open attached to no longer answers; start it again, or run close to forget it")
	}
	s.browser, s.connected = browser, address
	return browser, err
}

// Page returns the current tab. A hint makes the tab whose URL contains it the current one.
func (s *Session) Page(ctx context.Context, hint string) (*Page, error) {
	// Without a Name no other process can have changed the tab, so the browser need not be asked.
	if s.Name == "" && hint == "" && s.page != nil && s.page.Tab.ID() == s.state.Tab && s.page.Tab.Alive() {
		return s.page, nil
	}
	id, err := s.TabID(ctx, hint)
	if err != nil {
		return nil, err
	}
	return s.enter(ctx, id)
}

func (s *Session) enter(ctx context.Context, id target.ID) (*Page, error) {
	if s.page != nil && s.page.Tab.ID() == id && s.page.Tab.Alive() {
		return s.page, nil
	}
	tab, err := s.browser.Tab(ctx, id)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.New(cdp.Timeout, "the tab does not answer: it is busy, waits for a page, or shows a dialog that opened between commands; "+
			"allow a longer --timeout, or run open to leave it")
	}
	if err != nil {
		return nil, err
	}
	return s.adopt(tab), nil
}

func (s *Session) adopt(tab *cdp.Tab) *Page {
	if s.page != nil {
		s.page.Tab.Close()
	}
	s.page = &Page{Tab: tab, Engine: engine.New(tab.Port())}
	return s.page
}

// TabID is Page without attaching. It never guesses among another's tabs.
func (s *Session) TabID(ctx context.Context, hint string) (target.ID, error) {
	browser, err := s.Browser(ctx)
	if err != nil {
		return "", err
	}
	tabs, err := browser.Targets(ctx, "page")
	if err != nil {
		return "", err
	}
	tabs = slices.DeleteFunc(tabs, func(tab *target.Info) bool { return !strings.Contains(tab.URL, hint) })
	if slices.ContainsFunc(tabs, func(tab *target.Info) bool { return tab.TargetID == s.state.Tab }) {
		return s.state.Tab, nil
	}
	if hint == "" && s.state.Tab != "" && s.state.TabOf == s.connected {
		return "", fault.New(cdp.NoPage, "the tab has been closed; run open again, or choose another with --tab")
	}
	if used := slices.DeleteFunc(slices.Clone(tabs), isBlank); len(used) > 0 {
		tabs = used
	}
	switch len(tabs) {
	case 0:
		return "", fault.New(cdp.NoPage, "the browser has no such tab; run open with a URL, or pass --tab with a part of a tab's URL")
	case 1:
		return tabs[0].TargetID, s.update(ctx, func() error {
			s.state.Tab, s.state.TabOf, s.state.OwnsTab = tabs[0].TargetID, s.connected, false
			return s.ForgetRefs()
		})
	default:
		urls := make([]string, len(tabs))
		for i, tab := range tabs {
			urls[i] = tab.URL
		}
		return "", fault.New(fault.Ambiguous, "the browser has %d such tabs; pass --tab with a part of one URL: %s", len(tabs), strings.Join(urls, " "))
	}
}

func isBlank(tab *target.Info) bool {
	return tab.URL == "about:blank" || strings.HasPrefix(tab.URL, "chrome://")
}

// Release lets go of the browser. Without a Name, that ends one that the session started.
func (s *Session) Release() {
	if s.page != nil {
		s.page.Tab.Close()
	}
	if s.browser != nil {
		s.browser.Close()
	}
	s.page, s.browser = nil, nil
}
