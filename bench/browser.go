package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	devtools "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// browser is a headless Chromium with the extension, and one tab for the generated pages.
type browser struct {
	*cdp.Browser
	bridge *cdp.Bridge
	tab    *cdp.Tab
	// showing is the page in the tab, unless a row has changed it.
	showing shop
	// session is the latest that a row started.
	session string
	quit    func()
}

func (r *rig) launch() (*browser, error) {
	profile, err := os.MkdirTemp(r.scratch, "profile")
	if err != nil {
		return nil, err
	}
	// Only a kept browser has an address, which the command line and MCP need.
	launched, err := cdp.Launch(r.life, cdp.Options{Profile: profile, Extension: filepath.Join(r.dist, "chrome"), Keep: true})
	if err != nil {
		return nil, err
	}
	b := &browser{Browser: launched, quit: sync.OnceFunc(func() {
		// It writes to its profile until it has ended. One that has crashed needs no ending.
		if process := launched.Process(); cdp.Quit(context.WithoutCancel(r.life), launched.Endpoint()) == nil {
			_, _ = process.Wait()
		}
		launched.Close()
	})}
	r.closers = append(r.closers, b.quit)
	if b.bridge, err = b.Bridge(r.life); err != nil {
		return nil, err
	}
	if b.tab, err = b.NewTab(r.life, cdp.TabOptions{}); err != nil {
		return nil, err
	}
	return b, b.tab.Wake(r.life)
}

// load loads a page afresh, and waits until it is painted.
func (b *browser) load(ctx context.Context, r *rig, page shop) error {
	// An open picker would follow the tab to the new page.
	if err := b.endSession(ctx); err != nil {
		return err
	}
	b.showing = page
	if _, err := b.tab.Navigate(ctx, r.url(page)); err != nil {
		return err
	}
	_, err := evaluate[bool](ctx, b.tab, `new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
	return err
}

// showing returns the shared browser, with the page in its tab.
func (r *rig) showing(ctx context.Context, page shop) (*browser, error) {
	b, err := r.browser()
	if err != nil {
		return nil, err
	}
	if b.showing == page {
		return b, b.endSession(ctx)
	}
	return b, b.load(ctx, r, page)
}

func (b *browser) restartWorker(ctx context.Context) error {
	b.bridge.Close()
	_, errEnable := chromedp.Call(in(ctx, b.tab), serviceworker.Enable, devtools.Empty{})
	_, errStop := chromedp.Call(in(ctx, b.tab), serviceworker.StopAllWorkers, devtools.Empty{})
	_, errDisable := chromedp.Call(in(ctx, b.tab), serviceworker.Disable, devtools.Empty{})
	err := errors.Join(errEnable, errStop, errDisable)
	if err == nil {
		b.bridge, err = b.Bridge(context.WithoutCancel(ctx))
	}
	return err
}

func (b *browser) endSession(ctx context.Context) error {
	if b.session == "" {
		return nil
	}
	ended := protocol.SessionRef{SessionID: b.session}
	b.session = ""
	return b.bridge.Send(ctx, "bg:cancelPickerSession", ended, nil)
}

// in returns the tab's context for chromedp, ending with ctx.
func in(ctx context.Context, tab *cdp.Tab) context.Context {
	joined, cancel := context.WithCancel(tab.Context())
	context.AfterFunc(ctx, cancel)
	return joined
}

func evaluate[T any](ctx context.Context, tab *cdp.Tab, expression string) (T, error) {
	return chromedp.Run(in(ctx, tab), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// appearance is a script's function that waits until root has a match for a selector.
const appearance = `((root, selector) => new Promise((done) => {
  const look = () => root.querySelector(selector) && (observer.disconnect(), done(true));
  const observer = new MutationObserver(look);
  observer.observe(root, { childList: true, subtree: true });
  look();
}))`

func waitFor(ctx context.Context, tab *cdp.Tab, selector string) error {
	_, err := evaluate[bool](ctx, tab, appearance+"(document, `"+selector+"`)")
	return err
}
