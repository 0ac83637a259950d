package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// forParent names the purpose of choosing the element that a tab's next picks are relative to.
const forParent = "parent"

func (w *Worker) chooseParent(ctx context.Context, choice protocol.TabChoice) (protocol.Started, error) {
	return w.startPick(ctx, choice, &pickOrder{
		mode: agent.Single, purpose: &purpose{Name: forParent, Prompt: "Click the parent. ↑ reaches the element around it."},
	})
}

func (w *Worker) useAsParent(ctx context.Context, r protocol.EntryRef) error {
	tab, entry, err := w.entryIn(ctx, r)
	if err != nil {
		return err
	}
	review, err := w.review(ctx, tab, entry, nil)
	if err != nil {
		return err
	} else if use := entry.Use(); review.Status != engine.Holds || use.List || use.Relative {
		return fault.New(fault.NotFound, "a parent must be one element that is on this page; choose another, or repair this one")
	}
	return w.setParent(ctx, tab, entry.Label, entry.Candidates)
}

func (w *Worker) setParent(ctx context.Context, tab *webext.Tab, label string, candidates []selector.Candidate) error {
	url, _ := w.storable(ctx, tab)
	return w.changeView(ctx, tab.ID, func(v *view) { v.Parent, v.ParentLabel, v.ParentURL = candidates, label, url })
}

// parent returns the candidates of the parent that was chosen on the page that the tab shows, or nil.
func (v *view) parent(tab *webext.Tab) []selector.Candidate {
	if len(v.Parent) == 0 || !address.SamePage(v.ParentURL, tab.URL) {
		return nil
	}
	return v.Parent
}
