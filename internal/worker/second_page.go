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
	Label  string
	First  pageMark
	Mode   agent.Mode
	Picked recipe.Locator
}

// recipe reads the text of each match.
func (c *secondPageCheck) recipe() *recipe.Recipe {
	return &recipe.Recipe{Version: recipe.Version, Rows: c.Picked, Fields: []recipe.Field{{Name: "text"}}}
}

func (w *Worker) startCheck(ctx context.Context, r protocol.EntryRef) error {
	tab, entry, err := w.entryIn(ctx, r)
	if err != nil {
		return err
	}
	c := &secondPageCheck{cmp.Or(entry.Name, entry.Label), markOf(tab), entry.Mode, w.locatorOf(ctx, entry)}
	if err := w.keepFirstPage(ctx, checkKind, tab, c.Picked); err != nil {
		return err
	}
	return w.memory.Set(ctx, siteKey(checkKind, tab), c)
}

func (w *Worker) pickForCheck(ctx context.Context, choice protocol.TabChoice) error {
	_, c, err := w.checkIn(ctx, choice)
	if err == nil {
		_, err = w.startPick(ctx, choice, &pickOrder{
			mode: c.Mode, purpose: &purpose{Name: checkKind, Prompt: "Click what it should match on this page", Intent: rank.Field},
		})
	}
	return err
}

func (w *Worker) endCheck(ctx context.Context, choice protocol.TabChoice) error {
	tab, err := w.tab(ctx, choice)
	if err != nil {
		return err
	}
	return w.forget(ctx, checkKind, tab)
}

func (w *Worker) checkIn(ctx context.Context, choice protocol.TabChoice) (tab *webext.Tab, c *secondPageCheck, err error) {
	if tab, err = w.tab(ctx, choice); err == nil {
		err = w.forSite(ctx, checkKind, tab, &c)
	}
	if err == nil && c == nil {
		err = fault.New(fault.NotFound, "nothing on this site waits to be checked; start from the result of a pick")
	}
	return tab, c, err
}

// pickedOnSecondPage ends a check with a new entry, whose selectors are exact on both pages.
func (w *Worker) pickedOnSecondPage(ctx context.Context, s *session) error {
	tab, c, err := w.checkIn(ctx, protocol.TabChoice{TabID: s.Tab.ID})
	if err != nil {
		return err
	}
	first, err := w.firstPage(ctx, checkKind, tab)
	if err != nil {
		return err
	}
	pick := protocol.SecondPick{First: *first, Picked: engine.LocatorOf(s.Answer.Candidates[0]), Mode: c.Mode, Settings: s.Picker.Request.Settings}
	result, err := protocol.ProveInPage.Send(ctx, w.page(tab.ID), pick)
	if err != nil {
		return err
	}
	entry := &history.Entry{Heading: history.Heading{ID: s.id(), Mode: c.Mode, Label: c.Label}, Candidates: result.Candidates, Fingerprint: s.Answer.Fingerprint}
	_ = w.keep(ctx, tab, entry) // the popup shows an entry that was not kept, and says why
	return w.forget(ctx, checkKind, tab)
}
