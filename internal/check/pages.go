package check

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

// Pages opens the pages that a selector file names. It is safe for concurrent use.
type Pages struct {
	// Dir is the selector file's folder, from which the paths of saved pages start.
	Dir string
	// Base, if set, takes the place of each URL's origin.
	Base *url.URL
	// Saved, if set, is the folder or file of saved HTML that stands in for every URL.
	Saved string
	// Encoding, if set, is that of the saved pages.
	Encoding string
	Cookies  []*network.CookieParam
	// Timeout limits the loading of one page.
	Timeout time.Duration
	// Browser is called once, when the first URL is opened.
	Browser func(context.Context) (*cdp.Browser, error)

	started    sync.Once
	browser    *cdp.Browser
	browserErr error
}

// Close lets go of the browser.
func (p *Pages) Close() {
	if p.browser != nil {
		p.browser.Close()
	}
}

// Visitor opens one page after another, in a tab of its own.
type Visitor struct {
	pages *Pages
	tab   *cdp.Tab
}

// Visitor returns a new one, which the caller closes.
func (p *Pages) Visitor() *Visitor { return &Visitor{pages: p} }

// Close closes the tab.
func (v *Visitor) Close() {
	if v.tab != nil {
		v.tab.Close()
		v.tab = nil
	}
}

// Visit is an open page. It lasts until its Visitor opens the next.
type Visit struct {
	port port.Port
	url  string
	tab  *cdp.Tab
}

// Open loads a page. One that answers with an HTTP error or leads elsewhere is not the page that was asked for.
func (v *Visitor) Open(ctx context.Context, location Location) (*Visit, error) {
	if location.File != "" {
		return openSaved(location.File, v.pages.Encoding)
	}
	// Going to another fragment of the page before would load nothing.
	if strings.Contains(location.URL, "#") {
		v.Close()
	}
	if err := v.needTab(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, v.pages.Timeout)
	defer cancel()
	document, err := v.tab.Navigate(ctx, location.URL)
	switch {
	case err != nil:
		v.Close()
		if fault.Is(err, cdp.LoadFailed) {
			err = fault.New(cdp.LoadFailed, "%s", strings.ReplaceAll(err.Error(), location.URL, withoutSecrets(location.URL)))
		}
		return nil, err
	case document.Status >= http.StatusBadRequest:
		return nil, fault.New(cdp.LoadFailed, "the server answered %d %s; check the address, and give --cookies or --cdp if the page needs a login",
			document.Status, http.StatusText(document.Status))
	default:
		return &Visit{v.tab.Port(), location.URL, v.tab}, ledAway(location.URL, document.URL)
	}
}

func openSaved(path, encoding string) (*Visit, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, fault.New(cdp.LoadFailed, "the saved page cannot be read: %v", err)
	}
	defer source.Close()
	parsed, err := saved.Decode(source, encoding)
	return &Visit{port: parsed}, err
}

func (v *Visitor) needTab(ctx context.Context) (err error) {
	p := v.pages
	p.started.Do(func() { p.browser, p.browserErr = p.Browser(ctx) })
	if p.browserErr != nil || v.tab != nil && v.tab.Alive() {
		return p.browserErr
	}
	v.Close()
	v.tab, err = p.browser.NewTab(ctx, cdp.TabOptions{Private: len(p.Cookies) > 0, Cookies: p.Cookies})
	return err
}

// Live reports whether the page may still change.
func (v *Visit) Live() bool { return v.tab != nil }

// Stayed returns an error if a script has since led the tab to another page.
func (v *Visit) Stayed(ctx context.Context) error {
	if !v.Live() {
		return nil
	}
	document, err := v.tab.Loaded(ctx)
	if err != nil {
		return err
	}
	return ledAway(v.url, document.URL)
}

func ledAway(asked, now string) error {
	if samePage(asked, now) {
		return nil
	}
	return fault.New(cdp.LoadFailed, "the page led on to %s; give --cookies or --cdp if it needs a login, or else record its new URL", withoutSecrets(now))
}

// withoutSecrets returns what a report may say of an address.
func withoutSecrets(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "another page"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
