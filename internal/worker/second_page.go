package worker

import (
	"cmp"
	"context"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// secondPageCheck is a field or list that waits to be tried on another page of its site.
type secondPageCheck struct {
	Label, URL string
	Mode       agent.Mode
	Picked     recipe.Locator
}

// recipe reads the text of each match.
func (c *secondPageCheck) recipe() recipe.Recipe {
	return recipe.Recipe{Version: recipe.Version, Rows: c.Picked, Fields: []recipe.Field{{Name: "text"}}}
}

func init() {
	Purposes[checkKind] = pickedOnSecondPage
	protocol.Handle(&Handlers, protocol.StartCheck, func(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
		tab, entry, err := w.entryIn(ctx, r)
		if err != nil {
			return nil, err
		}
		c := secondPageCheck{cmp.Or(entry.Name, entry.Label), history.WithoutCredentials(tab.URL), entry.Mode, w.locatorOf(ctx, entry)}
		if err := w.keepFirstPage(ctx, checkKind, tab, c.Picked); err != nil {
			return nil, err
		}
		return nil, w.Browser.Session().Set(ctx, siteKey(checkKind, tab), c)
	})
	protocol.Handle(&Handlers, protocol.PickForCheck, func(ctx context.Context, w *Worker, choice protocol.TabChoice) (protocol.None, error) {
		tab, c, err := w.checkIn(ctx, choice)
		if err == nil {
			_, err = w.StartPick(ctx, tab, engine.Request{Mode: c.Mode, Intent: rank.Field}, &Purpose{Name: checkKind, Prompt: "Click what it should match on this page"})
		}
		return nil, err
	})
	protocol.Handle(&Handlers, protocol.EndCheck, func(ctx context.Context, w *Worker, choice protocol.TabChoice) (protocol.None, error) {
		tab, err := w.Tab(ctx, choice)
		if err != nil {
			return nil, err
		}
		return nil, w.forget(ctx, checkKind, tab)
	})
}

func (w *Worker) checkIn(ctx context.Context, choice protocol.TabChoice) (tab webext.Tab, c *secondPageCheck, err error) {
	if tab, err = w.Tab(ctx, choice); err != nil {
		return tab, nil, err
	}
	if c, err = forSite[secondPageCheck](ctx, w, checkKind, tab); c == nil {
		err = cmp.Or(err, fault.New(fault.NotFound, "nothing on this site waits to be checked; start from the result of a pick"))
	}
	return tab, c, err
}

// pickedOnSecondPage ends a check with a new entry, whose selectors are exact on both pages.
func pickedOnSecondPage(ctx context.Context, w *Worker, s Session) error {
	tab, c, err := w.checkIn(ctx, protocol.TabChoice{TabID: s.Tab.ID})
	if err != nil {
		return err
	}
	first, err := w.firstPage(ctx, checkKind, tab)
	if first == nil {
		return cmp.Or(err, errNoFirstPage)
	}
	pick := protocol.SecondPick{First: *first, Picked: engine.LocatorOf(s.Answer.Candidates[0]), Mode: c.Mode, Settings: s.Picker.Request.Settings}
	result, err := protocol.ProveInPage.Send(ctx, w.Page(tab.ID), pick)
	if err != nil {
		return err
	}
	entry := history.Entry{Heading: history.Heading{ID: s.ID(), Mode: c.Mode, Label: c.Label}, Candidates: result.Candidates, Fingerprint: s.Answer.Fingerprint}
	_ = w.KeepPick(ctx, tab, entry) // the popup shows an entry that was not kept, and says why
	return w.forget(ctx, checkKind, tab)
}
