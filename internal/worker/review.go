package worker

import (
	"cmp"
	"context"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// liveMs is how often counts are brought up to date while the popup is open.
const liveMs = 1500

func (w *Worker) checkView(ctx context.Context, q protocol.LiveQuestion) (live protocol.Live, err error) {
	tab, v, err := w.shownView(ctx, q.TabChoice)
	if err != nil || tab.Scriptable() != nil {
		return live, err
	}
	live.Standings = map[string]present.Standing{}
	// What cannot be read has no standing, and the bootstrap says why.
	switch v.Panel {
	case resultPanel:
		if entry, _ := w.opened(ctx, v); entry != nil {
			review, err := w.review(ctx, tab, entry, entry.Offer(w.tool(ctx)))
			live.Standings[entry.ID], live.AgainInMs = standingOf(review, err, entry, tab), liveMs
		}
	case historyPanel:
		all, _ := w.history.List(ctx)
		found := present.Found(all, v.Query)
		w.reviewListed(ctx, tab, found[:min(len(found), v.listed())], live.Standings)
	case testerPanel:
		if typed := *cmp.Or(q.Typed, &v.Typed); strings.TrimSpace(typed) != "" {
			chosen, within := w.chosen(ctx), history.PickOf(v.parent(tab))
			request := engine.InspectRequest{Selector: typed, Within: within, Intent: chosen.Intent, Settings: chosen.SettingsFor(tab.URL)}
			found, err := protocol.InspectInPage.Send(ctx, w.page(tab.ID), request)
			live.Inspection, live.AgainInMs = present.Inspection(typed, &found, err, w.tool(ctx), within), liveMs
		}
	}
	return live, nil
}

func standingOf(review *protocol.Reviewed, err error, entry *history.Entry, tab *webext.Tab) present.Standing {
	if err != nil {
		return present.Unchecked(err)
	}
	return present.StandingOf(&review.Review, entry, tab.URL)
}

// reviewListed judges the entries that were picked on the tab's page, until the page fails to answer.
func (w *Worker) reviewListed(ctx context.Context, tab *webext.Tab, listed []history.Summary, standings map[string]present.Standing) {
	for _, summary := range listed {
		if !address.SamePage(summary.URL, tab.URL) {
			continue
		}
		if entry, err := w.history.Get(ctx, summary.ID); err == nil {
			review, err := w.review(ctx, tab, entry, nil)
			if standings[entry.ID] = standingOf(review, err, entry, tab); err != nil && !fault.Is(err, fault.InvalidSelector) {
				return
			}
		}
	}
}

func (w *Worker) review(ctx context.Context, tab *webext.Tab, entry *history.Entry, counted []selector.Candidate) (*protocol.Reviewed, error) {
	text, frames := entry.Whole(w.tool(ctx))
	return protocol.ReviewInPage.Send(ctx, w.page(tab.ID), engine.ReviewRequest{
		Recorded:   engine.Recorded{Selector: text, Frames: frames, List: entry.Use().List, Fingerprint: entry.Fingerprint},
		Candidates: counted, Within: history.PickOf(entry.Parent), Settings: w.chosen(ctx).SettingsFor(tab.URL),
	})
}

func (w *Worker) proposeRepair(ctx context.Context, r protocol.EntryRef) error {
	tab, entry, err := w.entryIn(ctx, r)
	if err != nil {
		return err
	}
	review, err := w.review(ctx, tab, entry, nil)
	if err != nil {
		return err
	} else if review.Repair == nil {
		return fault.New(fault.NotFound, "there is nothing to repair it with on this page; pick the element again")
	}
	entry.URL, entry.Title = w.storable(ctx, tab)
	entry.Candidates, entry.Fingerprint, entry.Label, entry.Advice = review.Repair.Candidates, review.Repair.Fingerprint, review.Label, review.Advice
	if !review.Relative {
		entry.Parent = nil
	}
	return w.changeView(ctx, tab.ID, func(v *view) {
		v.Panel, v.Opened, v.Repair = resultPanel, entry.ID, &proposal{entry, review.Repair.Changes}
	})
}

func (w *Worker) applyRepair(ctx context.Context, r protocol.EntryRef) error {
	tab, v, err := w.shownView(ctx, r.TabChoice)
	switch {
	case err != nil:
		return err
	case v.Repair == nil || v.Repair.Entry.ID != r.ID:
		return fault.New(fault.NotFound, "no repair is waiting for this entry; choose Repair first")
	case v.isUnkept(r.ID):
		return w.changeView(ctx, tab.ID, func(now *view) { now.Unkept, now.Repair = v.Repair.Entry, nil })
	case tab.Incognito:
		return fault.New(protocol.Forbidden, "nothing from an incognito tab is kept; repair it in an ordinary one")
	}
	err = w.history.Update(ctx, r.ID, func(entry *history.Entry) {
		name, consulted := entry.Name, entry.Consulted
		*entry = *v.Repair.Entry
		entry.Name, entry.Consulted = name, consulted
	})
	if err != nil {
		return err
	}
	return w.changeView(ctx, tab.ID, func(now *view) { now.Repair = nil })
}
