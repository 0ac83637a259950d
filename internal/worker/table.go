package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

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

const tablePanel = "table"

// draft is the table that a person is making for a site.
type draft struct {
	Recipe recipe.Recipe
	Format string
}

type draftLock struct{ sync.Mutex }

var (
	errNoTable     = fault.New(fault.NotFound, "this site has no table; pick a list first")
	errNoFirstPage = fault.New(fault.NotFound, "the first page is no longer kept, or was too large; go back to it and start again from there")
)

var tablePrompts = map[engine.Part]string{
	engine.RowsPart: "Click two rows, or the same value in two rows", engine.FieldPart: "Click the value in any row",
	engine.NextPart: "Click the link to the next page", engine.LoadMorePart: "Click the button that loads more rows",
}

func init() {
	Purposes[tableKind] = pickedForTable
	protocol.Handle(&Handlers, protocol.PickForTable, pickForTable)
	protocol.Handle(&Handlers, protocol.ChangeTable, changeTable)
	protocol.Handle(&Handlers, protocol.ExportTable, exportTable)
	protocol.Handle(&Handlers, protocol.MakeTable, func(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
		tab, entry, err := w.entryIn(ctx, r)
		if err != nil {
			return nil, err
		}
		return nil, w.startTable(ctx, tab, w.locatorOf(ctx, entry))
	})
	protocol.Handle(&Handlers, protocol.DiscardTable, func(ctx context.Context, w *Worker, choice protocol.TabChoice) (protocol.None, error) {
		tab, err := w.Tab(ctx, choice)
		if err != nil {
			return nil, err
		}
		return nil, w.forget(ctx, tableKind, tab)
	})
}

func (w *Worker) revise(ctx context.Context, tab webext.Tab, v engine.Revision) (recipe.Recipe, error) {
	return AskPage(ctx, w, protocol.TabChoice{TabID: tab.ID}, protocol.ReviseInPage, &v, &v.Settings)
}

func (w *Worker) startTable(ctx context.Context, tab webext.Tab, list recipe.Locator) error {
	r, err := w.revise(ctx, tab, engine.Revision{Part: engine.RowsPart, List: list})
	if err != nil {
		return err
	}
	r.URL = history.WithoutCredentials(tab.URL)
	if err := cmp.Or(w.forget(ctx, tableKind, tab), w.saveDraft(ctx, tab, draft{r, string(recipe.CSV)})); err != nil {
		return err
	}
	// A table is of use without its first page; a pick that needs the page says that it is missing.
	_ = w.keepFirstPage(ctx, tableKind, tab, r.Rows)
	return w.ShowPanel(ctx, tab.ID, tablePanel)
}

func (w *Worker) saveDraft(ctx context.Context, tab webext.Tab, d draft) error {
	if err := d.Recipe.Validate(); err != nil {
		return err
	}
	w.readPreview(ctx, tableKind, tab, d.Recipe)
	return w.Browser.Session().Set(ctx, siteKey(tableKind, tab), d)
}

// withDraft does work on the table of the chosen tab's site, one piece at a time.
func (w *Worker) withDraft(ctx context.Context, choice protocol.TabChoice, work func(webext.Tab, draft) error) error {
	tab, err := w.Tab(ctx, choice)
	if err != nil {
		return err
	}
	lock := Local[draftLock](w)
	lock.Lock()
	defer lock.Unlock()
	d, err := forSite[draft](ctx, w, tableKind, tab)
	if d == nil {
		return cmp.Or(err, errNoTable)
	}
	return work(tab, *d)
}

func pickForTable(ctx context.Context, w *Worker, pick protocol.TablePick) (protocol.None, error) {
	tab, err := w.Tab(ctx, pick.TabChoice)
	if err != nil {
		return nil, err
	}
	request, prompt := engine.Request{Mode: agent.Single, Intent: rank.Field}, tablePrompts[pick.Part]
	if prompt == "" {
		return nil, fault.New(fault.InvalidPayload, "a table has no part %q", pick.Part)
	}
	if pick.Part == engine.RowsPart {
		request.Mode = agent.List
	}
	data, _ := json.Marshal(pick) // strings and numbers always encode
	_, err = w.StartPick(ctx, tab, request, &Purpose{Name: tableKind, Prompt: prompt, Data: data})
	return nil, err
}

func pickedForTable(ctx context.Context, w *Worker, s Session) error {
	var pick protocol.TablePick
	if err := json.Unmarshal(s.Purpose.Data, &pick); err != nil {
		return err
	}
	list := engine.LocatorOf(s.Answer.Candidates[0])
	if d, _ := forSite[draft](ctx, w, tableKind, s.Tab); d == nil && pick.Part == engine.RowsPart {
		return w.startTable(ctx, s.Tab, list)
	}
	return w.withDraft(ctx, protocol.TabChoice{TabID: s.Tab.ID}, func(tab webext.Tab, d draft) (err error) {
		v := engine.Revision{Recipe: d.Recipe, Part: pick.Part, Field: pick.Field, List: list, Click: *history.PickOf(s.Answer.Candidates)}
		again := pick.Part == engine.RowsPart || pick.Field != "" || pick.Part != engine.FieldPart && cmp.Or(d.Recipe.Next, d.Recipe.LoadMore) != nil
		if again && isSecondPage(d.Recipe.URL, tab) {
			if v.First, err = w.firstPage(ctx, tableKind, tab); v.First == nil {
				return cmp.Or(err, errNoFirstPage)
			}
		} else if pick.Part == engine.RowsPart {
			return w.startTable(ctx, tab, list)
		}
		if d.Recipe, err = w.revise(ctx, tab, v); err != nil {
			return err
		}
		return cmp.Or(w.saveDraft(ctx, tab, d), w.ShowPanel(ctx, tab.ID, tablePanel))
	})
}

func changeTable(ctx context.Context, w *Worker, change protocol.TableChange) (protocol.None, error) {
	return nil, w.withDraft(ctx, change.TabChoice, func(tab webext.Tab, d draft) error {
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

func exportTable(ctx context.Context, w *Worker, export protocol.TableExport) (file present.Download, err error) {
	err = w.withDraft(ctx, export.TabChoice, func(tab webext.Tab, d draft) (err error) {
		file, err = present.TableFile(d.Recipe, d.Format, export.ForClipboard, func() (engine.Table, error) {
			read, err := protocol.ReadInPage.Send(ctx, w.Page(tab.ID), protocol.TableQuestion{Recipe: d.Recipe})
			return read.Table, err
		})
		return err
	})
	return file, err
}
