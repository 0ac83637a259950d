// Package questions holds the "cs:" handlers that only the worker's page hosts have. Leaving them
// out keeps a page's own module, which serves the picker alone, small.
package questions

import (
	"cmp"
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

type host struct{ *pagehost.Host }

// Add gives a page host the handlers.
func Add(to *pagehost.Host) {
	t, e, h := to.Handlers, to.Engine, host{to}
	protocol.Handle(t, protocol.GenerateInPage, e.Generate)
	protocol.Handle(t, protocol.RelocateInPage, h.relocate)
	protocol.Handle(t, protocol.SnapshotInPage, e.Outline)
	protocol.Handle(t, protocol.HighlightInPage, h.highlight)

	protocol.Handle(t, protocol.ReviewInPage, h.review)
	protocol.Handle(t, protocol.InspectInPage, e.Inspect)

	protocol.Handle(t, protocol.ReadInPage, h.readTable)
	protocol.Handle(t, protocol.ReviseInPage, e.Revise)
	protocol.Handle(t, protocol.RememberInPage, e.Remember)
	protocol.Handle(t, protocol.ProveInPage, h.prove)

	protocol.Handle(t, protocol.InspectionView, e.View)
	protocol.Handle(t, protocol.TestSelectors, e.Try)
	protocol.Handle(t, protocol.AdoptSelectors, e.Adopt)
}

func (h host) relocate(ctx context.Context, request protocol.Relocation) (engine.Relocation, error) {
	return h.Engine.Relocate(ctx, request.Fingerprint, request.Settings)
}

func (h host) highlight(ctx context.Context, request protocol.Highlight) (count protocol.MatchCount, err error) {
	var found []page.Element
	if c := request.Selector; c.Selector != "" {
		if c.Kind == "" {
			c = page.Typed(c.Selector, c.Frames)
		}
		found, err = h.Engine.Matches(ctx, engine.Query{Candidate: c, Within: request.Within})
	}
	if err == nil && !request.CountOnly {
		err = h.Highlight(ctx, found)
	}
	return protocol.MatchCount{MatchCount: len(found)}, err
}

func (h host) review(ctx context.Context, request engine.ReviewRequest) (*protocol.Reviewed, error) {
	review, err := h.Engine.Review(ctx, request)
	reviewed := &protocol.Reviewed{Review: review}
	if repair := review.Repair; err == nil && repair != nil {
		reviewed.Label = picker.Label(repair.Members, request.Recorded.List)
		reviewed.Advice = engine.Result{Candidates: repair.Candidates, Members: repair.Members}.Advice(&request.Settings)
	}
	return reviewed, err
}

func (h host) readTable(ctx context.Context, q protocol.TableQuestion) (read present.Reading, err error) {
	if locator := cmp.Or(q.Recipe.Next, q.Recipe.LoadMore); locator != nil {
		pager, err := h.Engine.FindPager(ctx, *locator)
		read.HasPager = err == nil && pager != nil
	}
	read.Table, err = h.Engine.Extract(ctx, q.Recipe, func(i int, _ page.Element) bool { return q.Limit == 0 || i < q.Limit })
	read.Table.Elements = nil // the answer outlives the index
	return read, err
}

func (h host) prove(ctx context.Context, pick protocol.SecondPick) (engine.Result, error) {
	return h.Engine.OnBothPages(ctx, pick.First, pick.Picked, pick.Mode, pick.Settings)
}
