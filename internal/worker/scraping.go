package worker

import (
	"context"
	"errors"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// A site has one table and one check, which every tab of it shows, since a second page is as often
// opened in a new tab. Like a view, they live in session storage and need no version.
const (
	tableKind = "table"
	checkKind = "check"
)

// siteKey is where a kind of record is kept for a tab. An incognito tab shares nothing.
func siteKey(kind string, tab webext.Tab) string {
	if tab.Incognito {
		return kind + ".incognito." + strconv.Itoa(tab.ID)
	}
	address, err := url.Parse(tab.URL)
	if err != nil {
		return kind + "."
	}
	return kind + "." + address.Host
}

// forSite returns the record of a kind for a tab's site, or nil.
func forSite[T any](ctx context.Context, w *Worker, kind string, tab webext.Tab) (record *T, err error) {
	_, err = w.Browser.Session().Get(ctx, siteKey(kind, tab), &record)
	return record, err
}

// isSecondPage reports whether a tab has left the page with a stored address.
func isSecondPage(first string, tab webext.Tab) bool {
	return strings.TrimSuffix(first, "#") != strings.TrimSuffix(history.WithoutCredentials(tab.URL), "#")
}

// keptPage is the first page of the latest table or check. Only one of each is kept, for its size.
type keptPage struct {
	Owner string
	Page  engine.FirstPage
}

func keptKey(kind string) string { return "firstPage." + kind }

func (w *Worker) keepFirstPage(ctx context.Context, kind string, tab webext.Tab, picked recipe.Locator) error {
	first, err := protocol.RememberInPage.Send(ctx, w.Page(tab.ID), picked)
	if err != nil {
		return err
	}
	return w.Browser.Session().Set(ctx, keptKey(kind), keptPage{siteKey(kind, tab), first})
}

// firstPage returns nil if the site's page was not kept, or has made room for another's.
func (w *Worker) firstPage(ctx context.Context, kind string, tab webext.Tab) (*engine.FirstPage, error) {
	var kept keptPage
	if _, err := w.Browser.Session().Get(ctx, keptKey(kind), &kept); err != nil || kept.Owner != siteKey(kind, tab) {
		return nil, err
	}
	return &kept.Page, nil
}

// forget drops a site's table or check, with its first page.
func (w *Worker) forget(ctx context.Context, kind string, tab webext.Tab) error {
	keys := []string{siteKey(kind, tab)}
	if first, _ := w.firstPage(ctx, kind, tab); first != nil {
		keys = append(keys, keptKey(kind))
	}
	return w.Browser.Session().Remove(ctx, keys...)
}

// forgetIncognito drops the table and the check of a closed tab, if it was incognito.
func (w *Worker) forgetIncognito(ctx context.Context, tabID int) (err error) {
	tab := webext.Tab{ID: tabID, Incognito: true}
	for _, kind := range []string{tableKind, checkKind} {
		if record, _ := forSite[struct{}](ctx, w, kind, tab); record != nil {
			err = errors.Join(err, w.forget(ctx, kind, tab))
		}
	}
	return err
}

// previews holds the page's last answer for each kind, so that the bootstrap need not wait for one.
type previews struct {
	sync.Map
	// changed is when an answer last differed from the one before, in milliseconds.
	changed atomic.Int64
}

type preview struct {
	tab    webext.Tab
	recipe recipe.Recipe
	read   present.Reading
}

// preview returns nil until the tab's page has answered for this very recipe.
func (w *Worker) preview(kind string, tab webext.Tab, r recipe.Recipe) *present.Reading {
	found, _ := Local[previews](w).Load(kind)
	if last, ok := found.(preview); ok && last.tab.ID == tab.ID && last.tab.URL == tab.URL && reflect.DeepEqual(last.recipe, r) {
		return &last.read
	}
	return nil
}

func (w *Worker) readPreview(ctx context.Context, kind string, tab webext.Tab, r recipe.Recipe) {
	read, err := protocol.ReadInPage.Send(ctx, w.Page(tab.ID), protocol.TableQuestion{Recipe: r, Limit: present.PreviewRows})
	if err != nil {
		read = present.Reading{Problem: err.Error()}
	}
	if all := Local[previews](w); !reflect.DeepEqual(w.preview(kind, tab, r), &read) {
		all.Store(kind, preview{tab, r, read})
		all.changed.Store(max(w.Now().UnixMilli(), all.changed.Load()+1))
	}
}

func init() {
	Provide(protocol.ScrapingSection, scrapingView)
	protocol.Handle(&Handlers, protocol.ReadPreviews, func(ctx context.Context, w *Worker, choice protocol.TabChoice) (int64, error) {
		tab, err := w.Tab(ctx, choice)
		if err != nil {
			return 0, err
		}
		if d, _ := forSite[draft](ctx, w, tableKind, tab); d != nil {
			w.readPreview(ctx, tableKind, tab, d.Recipe)
		}
		if c, _ := forSite[secondPageCheck](ctx, w, checkKind, tab); c != nil {
			w.readPreview(ctx, checkKind, tab, c.recipe())
		}
		return Local[previews](w).changed.Load(), nil
	})
}

func scrapingView(ctx context.Context, w *Worker, tab webext.Tab) (shown protocol.ScrapingView, _ error) {
	if tab.Scriptable() != nil {
		return shown, nil //nolint:nilerr // the popup's frame says why nothing can be picked here
	}
	d, err := forSite[draft](ctx, w, tableKind, tab)
	if err != nil {
		return shown, err
	}
	if d != nil {
		shown.Table = present.Table(d.Recipe, w.preview(tableKind, tab, d.Recipe), d.Format, isSecondPage(d.Recipe.URL, tab))
	}
	c, err := forSite[secondPageCheck](ctx, w, checkKind, tab)
	if err != nil {
		return shown, err
	}
	if c != nil {
		shown.Check = present.Check(c.Label, c.Picked, c.Mode == agent.List, isSecondPage(c.URL, tab), w.preview(checkKind, tab, c.recipe()))
	}
	v, err := w.view(ctx, tab.ID, nil)
	if entry, _ := w.opened(ctx, v); entry != nil && !isSecondPage(entry.URL, tab) {
		shown.OffersTable, shown.OffersCheck = entry.Mode == agent.List, c == nil
	}
	return shown, err
}

// locatorOf returns the selector that stands for an entry from the top of its page.
func (w *Worker) locatorOf(ctx context.Context, entry history.Entry) recipe.Locator {
	if len(entry.Parent) == 0 {
		return engine.LocatorOf(append(w.Tool(ctx).Offer(entry.Candidates, entry.Use()), entry.Candidates[0])[0])
	}
	text, frames := entry.Whole(w.Tool(ctx))
	return recipe.Locator{Selector: text, Frames: frames}
}
