package cdp

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
)

const (
	pollInterval = 25 * time.Millisecond
	// loadGrace is how long a parsed page may keep us waiting for its images and frames.
	loadGrace = 5 * time.Second
)

// Tab is an attached target. It is not safe for concurrent use, but several tabs of a browser are.
type Tab struct {
	browser *Browser
	ctx     context.Context
	close   func()
	session *chromedp.Target
	top     *World
	// remote holds the frames that run in another process, each a target of its own.
	remote map[cdp.FrameID]*Tab
	watch  watch
}

// TabOptions says what a new tab is like. The zero value shares the browser's cookies.
type TabOptions struct {
	// Private gives the tab cookies and storage of its own, which end with it.
	Private bool
	// Cookies are set before anything loads. Unless the tab is private they stay in the browser.
	Cookies []*network.CookieParam
	// Keep leaves the tab open after Close.
	Keep bool
}

// NewTab opens a blank tab.
func (b *Browser) NewTab(ctx context.Context, options TabOptions) (*Tab, error) {
	var choices []chromedp.ContextOption
	if options.Private {
		choices = append(choices, chromedp.WithNewBrowserContext())
	}
	if options.Keep {
		choices = append(choices, chromedp.WithDetachOnCancel(), chromedp.WithNewWindow(false))
	}
	t, err := b.attach(ctx, choices...)
	if err != nil || len(options.Cookies) == 0 {
		return t, err
	}
	if _, err := cdp.Call(ctx, t.session, network.SetCookies, network.SetCookiesParams{Cookies: options.Cookies}); err != nil {
		t.Close()
		return nil, fault.New(fault.InvalidPayload, "the browser refused the cookies (%v); give each a name, a value and a domain or URL", err)
	}
	return t, nil
}

// Tab attaches to a target that exists. Close leaves it open.
func (b *Browser) Tab(ctx context.Context, id target.ID) (*Tab, error) {
	return b.attach(ctx, chromedp.WithTargetID(id), chromedp.WithDetachOnCancel())
}

func (b *Browser) attach(ctx context.Context, choices ...chromedp.ContextOption) (*Tab, error) {
	life, abort := context.WithCancel(b.ctx)
	life, cancel := chromedp.NewContext(life, append(choices, chromedp.WithRuntimeDisabled())...)
	t := &Tab{browser: b, ctx: life, close: func() { cancel(); abort() }, remote: map[cdp.FrameID]*Tab{}}
	if err := establish(ctx, abort, func() error { return chromedp.Do(life) }); err != nil {
		t.close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fault.New(NoConnection, "the tab does not answer (%v); close any dialog that it shows, or open the page again", err)
	}
	t.session = chromedp.FromContext(life).Target
	t.top = &World{tab: t, frame: cdp.FrameID(t.ID())}
	t.tune()
	return t, chromedp.Listen(life, t.hear)
}

// tune turns off the domains that chromedp turns on and we never use, since they slow the page and
// its styles, and has each new document come with our world. Nothing depends on the answers.
func (t *Tab) tune() {
	go func() {
		for _, method := range []string{"CSS.disable", "DOM.disable", "Network.disable", "Log.disable"} {
			_ = t.session.Call(t.ctx, method, nil, nil)
		}
		_, _ = cdp.Call(t.ctx, t.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{WorldName: worldName})
	}()
}

// Context returns the context in which chromedp's own actions run in the tab. It ends with the tab.
func (t *Tab) Context() context.Context { return t.ctx }

// Alive reports whether the tab is still attached.
func (t *Tab) Alive() bool {
	detached, err := chromedp.Detached(t.ctx)
	select {
	case <-detached:
		return false
	default:
		return err == nil && t.ctx.Err() == nil
	}
}

// ID returns the target's id, by which a later process can attach.
func (t *Tab) ID() target.ID { return t.session.TargetID }

// Close lets go of the tab, and closes it if NewTab opened it and it is not kept.
func (t *Tab) Close() {
	for _, frame := range t.remote {
		frame.Close()
	}
	t.close()
}

// Port returns a port to the top frame, for engine.New. It follows the tab through navigations.
func (t *Tab) Port() port.Port { return port.Over(t.top) }

// Document describes the top frame's document.
type Document struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Status is the HTTP status of the response, or 0 if there was none.
	Status int `json:"status,omitempty"`
}

// Navigate loads a URL and waits until it has loaded. An HTTP error is a page like any other.
func (t *Tab) Navigate(ctx context.Context, url string) (Document, error) {
	result, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: url})
	switch {
	case ctx.Err() != nil:
		// While it waits for a server the tab answers nobody.
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = t.session.Call(parting, page.StopLoading.Method, nil, nil)
		return Document{}, ctx.Err()
	case err != nil:
		result.ErrorText = err.Error()
	case result.ErrorText == "":
		return t.Loaded(ctx)
	}
	return Document{}, fault.New(LoadFailed, "%s did not load (%s); check the address, and that its server is running", url, result.ErrorText)
}

// Loaded waits until the current document has loaded.
func (t *Tab) Loaded(ctx context.Context) (Document, error) {
	parsed := time.Now()
	for {
		var state struct {
			Document
			Ready string `json:"ready"`
		}
		if err := t.top.Act(ctx, &state, "describe"); err != nil && !fault.Is(err, fault.PageChanged) {
			return Document{}, err
		}
		if state.Ready != "interactive" {
			parsed = time.Now()
		}
		if state.Ready == "complete" || time.Since(parsed) > loadGrace {
			return state.Document, nil
		}
		if err := Pause(ctx, pollInterval); err != nil {
			return Document{}, err
		}
	}
}

// Pause waits for a while, or until ctx ends.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
