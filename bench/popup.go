package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/cdp"
)

func popupRows() []row {
	return slices.Concat(
		atEachSize("popup", "open, with live counts", inPopup(openPopup)),
		atEachSize("popup", "test a selector", inPopup(testSelector)),
		[]row{timeRow("popup", "open the history", shop{size: sizes[0]}, inPopup(openHistory))},
	)
}

// popup is the popup's page in a tab of its own, about the tab of a pick.
type popup struct {
	*cdp.Tab
	url string
}

func inPopup(run func(context.Context, popup, int) (time.Duration, error)) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		b, _, session, err := r.picked(ctx, s)
		if err != nil {
			return nil, err
		}
		worker, err := b.worker(ctx)
		if err != nil {
			return nil, err
		}
		p := popup{url: fmt.Sprintf("%spopup.html?tabId=%d", strings.TrimSuffix(worker.URL, workerScript), session.TabID)}
		if p.Tab, err = b.NewTab(ctx, cdp.TabOptions{}); err != nil {
			return nil, err
		}
		defer p.Close()
		if _, err := p.Navigate(ctx, p.url); err != nil {
			return nil, err
		}
		return r.sample(func(i int) (time.Duration, error) { return run(ctx, p, i) })
	}
}

// show goes to a panel, and waits until it holds a match for the selector.
func (p popup) show(ctx context.Context, panel, selector string) error {
	if err := waitFor(ctx, p.Tab, "#tab-"+panel); err != nil {
		return err
	}
	_, err := evaluate[bool](ctx, p.Tab, fmt.Sprintf("document.querySelector('#tab-%s').click(), true", panel))
	return errors.Join(err, waitFor(ctx, p.Tab, selector))
}

func openPopup(ctx context.Context, p popup, _ int) (time.Duration, error) {
	if err := p.show(ctx, "result", ".candidate .count"); err != nil {
		return 0, err
	}
	return timed(func() error {
		if _, err := chromedp.Run(in(ctx, p.Tab), chromedp.Reload()); err != nil {
			return err
		}
		return waitFor(ctx, p.Tab, ".candidate .count")
	})
}

func openHistory(ctx context.Context, p popup, _ int) (time.Duration, error) {
	if err := p.show(ctx, "result", ".candidate"); err != nil {
		return 0, err
	}
	return timed(func() error { return p.show(ctx, "history", ".entry") })
}

func testSelector(ctx context.Context, p popup, i int) (time.Duration, error) {
	paste := func(text, awaited string) error {
		_, err := evaluate[bool](ctx, p.Tab, fmt.Sprintf(`Object.assign(document.querySelector('textarea'), { value: %q }).dispatchEvent(new Event('input'))`, text))
		return errors.Join(err, waitFor(ctx, p.Tab, awaited))
	}
	if err := errors.Join(p.show(ctx, "tester", "textarea"), paste("", "body:not(:has(.tally))")); err != nil {
		return 0, err
	}
	return timed(func() error { return paste(fmt.Sprintf("#results > li:nth-child(%d) .price", 1+i%20), ".tally") })
}
