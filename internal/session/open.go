package session

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/chromedp/cdproto/target"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// quitPatience is how long a browser gets to end, and to let go of its profile.
const quitPatience = 10 * time.Second

// tabPatience is how long Open waits for its tab to answer before it takes a new one.
const tabPatience = 2 * time.Second

// Open loads a URL in the current tab, first starting a browser if the session has none. In
// another's browser it takes a new tab. A browser that it starts ends again if the page fails.
func (s *Session) Open(ctx context.Context, url string, options cdp.Options) (document cdp.Document, err error) {
	err = s.update(ctx, func() error {
		_, err := s.connect(ctx)
		starts := fault.Is(err, cdp.NoPage)
		switch {
		case starts:
			err = s.start(ctx, options)
		case err == nil && options != (cdp.Options{}) && (s.connected != s.state.Started || options != s.state.Options):
			err = fault.New(fault.InvalidPayload, "a browser is running already, and cannot change how it was started; run close first, or use another --session")
		}
		if err != nil {
			return err
		}
		if document, err = s.visit(ctx, url, starts); err == nil {
			s.state.Attached = cmp.Or(s.Endpoint, s.state.Attached)
		} else if starts {
			_, unended := s.end(ctx)
			err = errors.Join(err, unended)
		}
		return err
	})
	return document, err
}

func (s *Session) start(ctx context.Context, options cdp.Options) error {
	asked := options
	if options.Keep = s.Name != ""; options.Keep && options.Profile == "" {
		options.Profile = s.profile()
		if err := os.RemoveAll(options.Profile); err != nil {
			return err
		}
	}
	browser, err := cdp.Launch(ctx, options)
	if err != nil {
		return err
	}
	s.state = state{Started: browser.Endpoint(), Options: asked}
	s.browser, s.connected = browser, s.state.Started
	return nil
}

func (s *Session) visit(ctx context.Context, url string, started bool) (cdp.Document, error) {
	if started {
		if tabs, err := s.browser.Targets(ctx, "page"); err == nil && len(tabs) > 0 {
			s.state.Tab, s.state.OwnsTab = tabs[0].TargetID, true
		}
	}
	var page *Page
	var replaced target.ID
	if s.state.OwnsTab && (started || s.state.TabOf == s.connected) {
		brief, cancel := context.WithTimeout(ctx, tabPatience)
		defer cancel()
		// A tab that was closed, or that hangs, is replaced.
		if page, _ = s.enter(brief, s.state.Tab); page == nil {
			replaced = s.state.Tab
		}
	}
	if page == nil {
		tab, err := s.browser.NewTab(ctx, cdp.TabOptions{Keep: true})
		if err != nil {
			return cdp.Document{}, err
		}
		// Only now, because a browser ends with its last tab.
		if replaced != "" {
			s.browser.CloseTab(ctx, replaced)
		}
		page = s.adopt(tab)
	}
	s.state.Tab, s.state.TabOf, s.state.OwnsTab = page.Tab.ID(), s.connected, true
	if err := s.ForgetRefs(); err != nil {
		return cdp.Document{}, err
	}
	return page.Tab.Navigate(ctx, url)
}

// Close forgets the session, and reports whether it ended a browser. Another's keeps running.
func (s *Session) Close(ctx context.Context) (ended bool, err error) {
	err = s.update(ctx, func() (err error) {
		ended, err = s.end(ctx)
		return err
	})
	return ended, err
}

func (s *Session) end(ctx context.Context) (ended bool, err error) {
	ended = s.browser != nil && s.connected == ""
	s.Release()
	if s.state.Started != "" {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), quitPatience)
		defer cancel()
		// The address holds the id of that one browser, so no other can answer to it.
		ended = cdp.Quit(ctx, s.state.Started) == nil
		if ctx.Err() != nil {
			return false, fault.New(cdp.NoConnection, "the browser does not answer; run close again, or end its process")
		}
		s.removeProfile(ctx)
	}
	s.state = state{}
	return ended, s.ForgetRefs()
}

// removeProfile deletes the profile until it stays deleted: a browser writes to it as it ends.
func (s *Session) removeProfile(ctx context.Context) {
	for {
		if _, err := os.Stat(s.profile()); err != nil {
			return
		}
		_ = os.RemoveAll(s.profile())
		if cdp.Pause(ctx, 200*time.Millisecond) != nil {
			return
		}
	}
}
