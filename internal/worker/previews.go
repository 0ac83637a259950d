package worker

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// previews holds the page's last answer for each kind, so that the bootstrap need not wait for one.
type previews struct {
	sync.Map
	// changed is when an answer last differed from the one before, in milliseconds.
	changed atomic.Int64
}

type preview struct {
	tab    *webext.Tab
	recipe *recipe.Recipe
	read   present.Reading
}

// last returns nil until the tab's page has answered for this very recipe.
func (p *previews) last(kind string, tab *webext.Tab, r *recipe.Recipe) *present.Reading {
	found, _ := p.Load(kind)
	if last, ok := found.(*preview); ok && last.tab.ID == tab.ID && last.tab.URL == tab.URL && reflect.DeepEqual(last.recipe, r) {
		return &last.read
	}
	return nil
}

func (w *Worker) readPreview(ctx context.Context, kind string, tab *webext.Tab, r *recipe.Recipe) {
	read, err := protocol.ReadInPage.Send(ctx, w.page(tab.ID), protocol.TableQuestion{Recipe: *r, Limit: present.PreviewRows})
	if err != nil {
		read = present.Reading{Problem: err.Error()}
	}
	if all := &w.previews; !reflect.DeepEqual(all.last(kind, tab, r), &read) {
		all.Store(kind, &preview{tab, r, read})
		all.changed.Store(max(w.now().UnixMilli(), all.changed.Load()+1))
	}
}

// scraping returns the table and the check of a tab's site. Either may be nil.
func (w *Worker) scraping(ctx context.Context, tab *webext.Tab) (d *draft, c *secondPageCheck, err error) {
	err = errors.Join(w.forSite(ctx, tableKind, tab, &d), w.forSite(ctx, checkKind, tab, &c))
	return d, c, err
}

func (w *Worker) readPreviews(ctx context.Context, choice protocol.TabChoice) (int64, error) {
	tab, err := w.tab(ctx, choice)
	if err != nil {
		return 0, err
	}
	d, c, err := w.scraping(ctx, tab)
	if d != nil {
		w.readPreview(ctx, tableKind, tab, &d.Recipe)
	}
	if c != nil {
		w.readPreview(ctx, checkKind, tab, c.recipe())
	}
	return w.previews.changed.Load(), err
}

func (w *Worker) scrapingView(ctx context.Context, tab *webext.Tab, opened *history.Entry) (*protocol.ScrapingView, error) {
	if tab.Scriptable() != nil {
		return nil, nil //nolint:nilerr // the popup's frame says why nothing can be picked here
	}
	d, c, err := w.scraping(ctx, tab)
	if err != nil {
		return nil, err
	}
	shown, here := &protocol.ScrapingView{}, markOf(tab)
	if d != nil {
		shown.Table = present.Table(&d.Recipe, w.previews.last(tableKind, tab, &d.Recipe), d.Format, d.First != here)
	}
	if c != nil {
		shown.Check = present.Check(c.Label, c.Picked, c.Mode == agent.List, c.First != here, w.previews.last(checkKind, tab, c.recipe()))
	}
	if opened != nil && address.SamePage(opened.URL, tab.URL) {
		shown.OffersTable, shown.OffersCheck = opened.Mode == agent.List, c == nil
	}
	return shown, nil
}
