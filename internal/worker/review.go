package worker

import (
	"context"
	"strings"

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

func init() {
	protocol.Handle(&Handlers, protocol.CheckView, checkView)
	protocol.Handle(&Handlers, protocol.ProposeRepair, proposeRepair)
	protocol.Handle(&Handlers, protocol.ApplyRepair, applyRepair)
}

func checkView(ctx context.Context, w *Worker, choice protocol.TabChoice) (live protocol.Live, err error) {
	tab, err := w.shownTab(ctx, choice)
	if err != nil || tab.Scriptable() != nil {
		return live, err
	}
	v, err := w.view(ctx, tab.ID, nil)
	if err != nil {
		return live, err
	}
	live.Standings = map[string]present.Standing{}
	// What cannot be read has no standing, and the bootstrap says why.
	switch v.Panel {
	case resultPanel:
		if entry, _ := w.opened(ctx, v); entry != nil {
			review, err := w.review(ctx, tab, *entry, entry.Offer(w.Tool(ctx)))
			live.Standings[entry.ID], live.AgainInMs = present.StandingOf(review.Review, err, *entry, tab.URL), liveMs
		}
	case historyPanel:
		all, _ := w.History().List(ctx)
		found := present.Found(all, v.Query)
		w.reviewListed(ctx, tab, found[:min(len(found), v.listed())], live.Standings)
	case testerPanel:
		if strings.TrimSpace(v.Typed) != "" {
			live.AgainInMs = liveMs
			live.Inspection, err = w.inspect(ctx, tab, v.Typed)
		}
	}
	return live, err
}

// reviewListed judges the entries that were picked on the tab's page, until the page fails to answer.
func (w *Worker) reviewListed(ctx context.Context, tab webext.Tab, listed []history.Summary, standings map[string]present.Standing) {
	for _, summary := range listed {
		if !present.SamePage(summary.URL, tab.URL) {
			continue
		}
		if entry, err := w.History().Get(ctx, summary.ID); err == nil {
			review, err := w.review(ctx, tab, entry, nil)
			if standings[entry.ID] = present.StandingOf(review.Review, err, entry, tab.URL); err != nil && !fault.Is(err, fault.InvalidSelector) {
				return
			}
		}
	}
}

func (w *Worker) review(ctx context.Context, tab webext.Tab, entry history.Entry, counted []selector.Candidate) (protocol.Reviewed, error) {
	text, frames := entry.Whole(w.Tool(ctx))
	request := engine.ReviewRequest{
		Recorded:   engine.Recorded{Selector: text, Frames: frames, List: entry.Use().List, Fingerprint: entry.Fingerprint},
		Candidates: counted, Within: history.PickOf(entry.Parent),
	}
	return AskPage(ctx, w, protocol.TabChoice{TabID: tab.ID}, protocol.ReviewInPage, &request, &request.Settings)
}

func (w *Worker) inspect(ctx context.Context, tab webext.Tab, typed string) (*present.InspectionView, error) {
	within, err := w.chosenParent(ctx, tab)
	if err != nil {
		return nil, err
	}
	request := engine.InspectRequest{Selector: typed, Within: within, Intent: w.Prefs(ctx).Intent}
	found, err := AskPage(ctx, w, protocol.TabChoice{TabID: tab.ID}, protocol.InspectInPage, &request, &request.Settings)
	return present.Inspection(typed, found, err, w.Tool(ctx), within), nil
}

// entryIn returns an entry with the tab that it is to be tried in.
func (w *Worker) entryIn(ctx context.Context, r protocol.EntryRef) (tab webext.Tab, entry history.Entry, err error) {
	if tab, err = w.Tab(ctx, r.TabChoice); err != nil {
		return tab, entry, err
	}
	v, err := w.view(ctx, tab.ID, nil)
	if err == nil {
		entry, err = w.entry(ctx, v, r.ID)
	}
	return tab, entry, err
}

func proposeRepair(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
	tab, entry, err := w.entryIn(ctx, r)
	if err != nil {
		return nil, err
	}
	review, err := w.review(ctx, tab, entry, nil)
	if err != nil {
		return nil, err
	} else if review.Repair == nil {
		return nil, fault.New(fault.NotFound, "there is nothing to repair it with on this page; pick the element again")
	}
	entry.URL, entry.Title, entry.Label, entry.Advice = history.Storable(tab.URL), tab.Title, review.Label, review.Advice
	if entry.Candidates, entry.Fingerprint = review.Repair.Candidates, review.Repair.Fingerprint; !review.Relative {
		entry.Parent = nil
	}
	return nil, w.changeView(ctx, tab.ID, func(v *view) {
		v.Panel, v.Opened, v.Repair = resultPanel, entry.ID, &proposal{entry, review.Repair.Changes}
	})
}

func applyRepair(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
	tab, err := w.Tab(ctx, r.TabChoice)
	if err != nil {
		return nil, err
	}
	v, err := w.view(ctx, tab.ID, nil)
	switch {
	case err != nil:
		return nil, err
	case v.Repair == nil || v.Repair.Entry.ID != r.ID:
		return nil, fault.New(fault.NotFound, "no repair is waiting for this entry; choose Repair first")
	case v.Unkept != nil && v.Unkept.ID == r.ID:
		v.Unkept = &v.Repair.Entry
	case tab.Incognito:
		return nil, fault.New(protocol.Forbidden, "nothing from an incognito tab is kept; repair it in an ordinary one")
	default:
		err = w.History().Update(ctx, r.ID, func(entry *history.Entry) {
			name, notes := entry.Name, entry.Notes
			*entry = v.Repair.Entry
			entry.Name, entry.Notes = name, notes
		})
	}
	if err != nil {
		return nil, err
	}
	return nil, w.changeView(ctx, tab.ID, func(now *view) { now.Unkept, now.Repair = v.Unkept, nil })
}
