package worker

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// draft is the table that a person is making for a site.
type draft struct {
	Recipe recipe.Recipe
	Format string
	First  pageMark
}

var tablePrompts = map[engine.Part]string{
	engine.RowsPart: "Click two rows, or the same value in two rows", engine.FieldPart: "Click the value in any row",
	engine.NextPart: "Click the link to the next page", engine.LoadMorePart: "Click the button that loads more rows",
}

func (w *Worker) makeTable(ctx context.Context, r protocol.EntryRef) error {
	tab, entry, err := w.entryIn(ctx, r)
	if err != nil {
		return err
	}
	return w.startTable(ctx, tab, w.locatorOf(ctx, entry))
}

func (w *Worker) discardTable(ctx context.Context, choice protocol.TabChoice) error {
	tab, err := w.tab(ctx, choice)
	if err != nil {
		return err
	}
	return w.forget(ctx, tableKind, tab)
}

// revise has the page change a draft's recipe.
func (w *Worker) revise(ctx context.Context, tab *webext.Tab, d *draft, v *engine.Revision) (err error) {
	v.Recipe, v.Settings = d.Recipe, w.chosen(ctx).SettingsFor(tab.URL)
	d.Recipe, err = protocol.ReviseInPage.Send(ctx, w.page(tab.ID), *v)
	return err
}

func (w *Worker) startTable(ctx context.Context, tab *webext.Tab, list recipe.Locator) error {
	d := &draft{Format: string(recipe.CSV), First: markOf(tab)}
	if err := w.revise(ctx, tab, d, &engine.Revision{Part: engine.RowsPart, List: list}); err != nil {
		return err
	}
	// Without its search, an address leads to other rows. A recipe that has none asks for one.
	if url, _ := w.storable(ctx, tab); url == address.WithoutCredentials(tab.URL) {
		d.Recipe.URL = url
	}
	if err := cmp.Or(w.forget(ctx, tableKind, tab), w.saveDraft(ctx, tab, d)); err != nil {
		return err
	}
	// A table is of use without its first page; a pick that needs the page says that it is missing.
	_ = w.keepFirstPage(ctx, tableKind, tab, d.Recipe.Rows)
	return w.showTable(ctx, tab.ID)
}

func (w *Worker) showTable(ctx context.Context, tabID int) error {
	return w.changeView(ctx, tabID, func(v *view) { v.Panel = tablePanel })
}

func (w *Worker) saveDraft(ctx context.Context, tab *webext.Tab, d *draft) error {
	if err := d.Recipe.Validate(); err != nil {
		return err
	}
	w.readPreview(ctx, tableKind, tab, &d.Recipe)
	return w.memory.Set(ctx, siteKey(tableKind, tab), d)
}

// withDraft does work on the table of the chosen tab's site, one piece at a time.
func (w *Worker) withDraft(ctx context.Context, choice protocol.TabChoice, work func(*webext.Tab, *draft) error) error {
	tab, err := w.tab(ctx, choice)
	if err != nil {
		return err
	}
	w.drafting.Lock()
	defer w.drafting.Unlock()
	var d *draft
	if err := w.forSite(ctx, tableKind, tab, &d); err != nil {
		return err
	} else if d == nil {
		return fault.New(fault.NotFound, "this site has no table; pick a list first")
	}
	return work(tab, d)
}

func (w *Worker) pickForTable(ctx context.Context, pick protocol.TablePick) error {
	order := &pickOrder{
		mode: agent.Single, purpose: &purpose{Name: tableKind, Prompt: tablePrompts[pick.Part], Intent: rank.Field, Part: pick.Part, Field: pick.Field},
	}
	if order.purpose.Prompt == "" {
		return fault.New(fault.InvalidPayload, "a table has no part %q", pick.Part)
	}
	if pick.Part == engine.RowsPart {
		order.mode = agent.List
	}
	_, err := w.startPick(ctx, pick.TabChoice, order)
	return err
}

func (w *Worker) pickedForTable(ctx context.Context, s *session) error {
	v := &engine.Revision{Part: s.Purpose.Part, Field: s.Purpose.Field, List: engine.LocatorOf(s.Answer.Candidates[0]), Click: *history.PickOf(s.Answer.Candidates)}
	if d, _, _ := w.scraping(ctx, &s.Tab); v.Part == engine.RowsPart && (d == nil || d.First == markOf(&s.Tab)) {
		return w.startTable(ctx, &s.Tab, v.List)
	}
	return w.withDraft(ctx, protocol.TabChoice{TabID: s.Tab.ID}, func(tab *webext.Tab, d *draft) (err error) {
		again := v.Part == engine.RowsPart || v.Field != "" || v.Part != engine.FieldPart && cmp.Or(d.Recipe.Next, d.Recipe.LoadMore) != nil
		if again && d.First != markOf(tab) {
			if v.First, err = w.firstPage(ctx, tableKind, tab); err != nil {
				return err
			}
		}
		if err := w.revise(ctx, tab, d, v); err != nil {
			return err
		}
		return cmp.Or(w.saveDraft(ctx, tab, d), w.showTable(ctx, tab.ID))
	})
}

func (w *Worker) changeTable(ctx context.Context, change protocol.TableChange) error {
	return w.withDraft(ctx, change.TabChoice, func(tab *webext.Tab, d *draft) error {
		r := &d.Recipe
		switch at := slices.Index(r.Columns(), change.Field); {
		case change.Field == "":
		case at < 0:
			return fault.New(fault.NotFound, "the table has no field %q; it may have been renamed", change.Field)
		case change.Remove:
			r.Fields = slices.Delete(r.Fields, at, at+1)
		case change.Name != nil:
			r.Fields[at].Name = strings.TrimSpace(*change.Name)
		}
		if change.DropPager {
			r.Next, r.LoadMore = nil, nil
		}
		d.Format = cmp.Or(change.Format, d.Format)
		return w.saveDraft(ctx, tab, d)
	})
}

func (w *Worker) exportTable(ctx context.Context, export protocol.TableExport) (file present.Download, err error) {
	err = w.withDraft(ctx, export.TabChoice, func(tab *webext.Tab, d *draft) (err error) {
		file, err = present.TableFile(&d.Recipe, d.Format, export.ForClipboard, func() (engine.Table, error) {
			read, err := protocol.ReadInPage.Send(ctx, w.page(tab.ID), protocol.TableQuestion{Recipe: d.Recipe})
			return read.Table, err
		})
		return err
	})
	return file, err
}
