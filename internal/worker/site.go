package worker

import (
	"context"
	"errors"
	"hash/fnv"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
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

var errNoFirstPage = fault.New(fault.NotFound, "the first page is no longer kept, or was too large; go back to it and start again from there")

// siteKey is where a kind of record is kept for a tab. An incognito tab shares nothing.
func siteKey(kind string, tab *webext.Tab) string {
	if tab.Incognito {
		return kind + ".incognito." + strconv.Itoa(tab.ID)
	}
	return kind + "." + address.Host(tab.URL)
}

// forSite reads the record of a kind for a tab's site, if there is one.
func (w *Worker) forSite(ctx context.Context, kind string, tab *webext.Tab, into any) error {
	_, err := w.memory.Get(ctx, siteKey(kind, tab), into)
	return err
}

// pageMark tells one page from another without holding its address, which may be a search.
type pageMark uint32

func markOf(tab *webext.Tab) pageMark {
	digest := fnv.New32a()
	digest.Write([]byte(address.WithoutCredentials(tab.URL)))
	return pageMark(digest.Sum32())
}

// keptPage is the first page of the latest table or check. Only one of each is kept, for its size.
type keptPage struct {
	Owner string
	Page  engine.FirstPage
}

func keptKey(kind string) string { return "firstPage." + kind }

func (w *Worker) keepFirstPage(ctx context.Context, kind string, tab *webext.Tab, picked recipe.Locator) error {
	first, err := protocol.RememberInPage.Send(ctx, w.page(tab.ID), picked)
	if err != nil {
		return err
	}
	return w.memory.Set(ctx, keptKey(kind), &keptPage{siteKey(kind, tab), first})
}

// firstPage fails if the site's page was not kept, or has made room for another's.
func (w *Worker) firstPage(ctx context.Context, kind string, tab *webext.Tab) (*engine.FirstPage, error) {
	var kept keptPage
	if _, err := w.memory.Get(ctx, keptKey(kind), &kept); err != nil {
		return nil, err
	} else if kept.Owner != siteKey(kind, tab) {
		return nil, errNoFirstPage
	}
	return &kept.Page, nil
}

// forget drops a site's table or check, with its first page.
func (w *Worker) forget(ctx context.Context, kind string, tab *webext.Tab) error {
	keys := []string{siteKey(kind, tab)}
	if _, err := w.firstPage(ctx, kind, tab); err == nil {
		keys = append(keys, keptKey(kind))
	}
	return w.memory.Remove(ctx, keys...)
}

// forgetIncognito drops the table and the check of a closed tab, if it was incognito.
func (w *Worker) forgetIncognito(ctx context.Context, tabID int) (err error) {
	tab := &webext.Tab{ID: tabID, Incognito: true}
	for _, kind := range []string{tableKind, checkKind} {
		if found, _ := w.memory.Get(ctx, siteKey(kind, tab), &struct{}{}); found {
			err = errors.Join(err, w.forget(ctx, kind, tab))
		}
	}
	return err
}

// locatorOf returns the selector that stands for an entry from the top of its page.
func (w *Worker) locatorOf(ctx context.Context, entry *history.Entry) recipe.Locator {
	text, frames := entry.Whole(w.tool(ctx))
	return recipe.Locator{Selector: text, Frames: frames}
}
