// Package crawl runs a recipe on a live page, and goes on to the next page, loads more or scrolls
// until the rows or the limits run out.
package crawl

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/act"
	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

const (
	// pollInterval is also how long rows must stay the same before they count as loaded.
	pollInterval = 100 * time.Millisecond
	// nextPatience is how long after a page's rows its link to the next may appear.
	nextPatience = time.Second
)

// Job says what to read and how far to go.
type Job struct {
	Recipe recipe.Recipe
	// Scroll scrolls for more rows, if the recipe has neither Next nor LoadMore.
	Scroll bool
	// Pages is the most pages, or loads of more rows, to read.
	Pages int
	// Timeout limits each load, and Patience each wait for new rows. Delay comes between pages.
	Timeout, Patience, Delay time.Duration
	// Emit takes each page's new rows, and says whether it wants more.
	Emit func(rows [][]string) (more bool, err error)
}

// Why a job stopped although there may be more rows.
const (
	PageLimit = "the limit on pages was reached; --pages raises it"
	NoNewRows = "the page offered more, but no new rows came; --wait allows longer"
)

// NoRows returns the failure of a recipe whose rows are not on the page.
func NoRows(r recipe.Recipe) error {
	return fault.New(fault.NotFound, "%s matches no rows; check that this is the page with the list, or pick the list again", r.Rows.Selector)
}

type run struct {
	Job
	actor   act.Actor
	engine  *engine.Engine
	last    reading
	visited map[string]bool
}

// Run reads from the URL in the tab. It returns why it stopped early, or "" if it did not.
func (j Job) Run(ctx context.Context, tab *cdp.Tab, url string) (unfinished string, err error) {
	r := &run{Job: j, engine: engine.New(tab.Port()), visited: map[string]bool{}}
	r.actor = act.Actor{Tab: tab, Top: r.engine.Top}
	if err := r.load(ctx, url); err != nil {
		return "", err
	}
	for pages := 1; ; pages++ {
		rows, err := r.await(ctx, pages > 1 && r.scrolls())
		switch {
		case err != nil:
			return "", err
		case len(rows) == 0 && pages == 1:
			return "", NoRows(j.Recipe)
		case len(rows) == 0 && r.scrolls():
			return "", nil
		case len(rows) == 0:
			return NoNewRows, nil
		}
		if more, err := j.Emit(rows); err != nil || !more {
			return "", err
		}
		pager, err := r.pager(ctx)
		switch {
		case err != nil || pager == nil && !r.scrolls():
			return "", err
		case pages == j.Pages:
			return PageLimit, nil
		}
		if err := r.advance(ctx, pager); err != nil {
			return "", err
		}
	}
}

func (r *run) scrolls() bool { return r.Scroll && r.Recipe.Next == nil && r.Recipe.LoadMore == nil }

func (r *run) load(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	document, err := r.actor.Tab.Navigate(ctx, url)
	if err == nil && document.Status >= http.StatusBadRequest {
		return fault.New(cdp.LoadFailed, "%s answered with HTTP status %d; check the address, or slow down with --delay", address.WithoutUser(url), document.Status)
	}
	r.visited[url], r.visited[document.URL] = true, true
	return err
}

// await returns the rows that are new since the last call, once they have stopped changing, or
// none when patience runs out.
func (r *run) await(ctx context.Context, scroll bool) ([][]string, error) {
	before := r.last
	for began := time.Now(); ; {
		now, err := r.read(ctx, before)
		if err != nil && !fault.Is(err, fault.PageChanged) {
			return nil, err
		}
		rows, late := now.newSince(r.last, r.Recipe.Next != nil), time.Since(began) > r.Patience
		if len(rows) > 0 && (now.same(before) || late) {
			r.last = now
			return rows, nil
		}
		if late {
			return nil, nil
		}
		before = now
		if scroll && len(rows) == 0 && len(now) > 0 {
			moved, err := r.actor.ScrollOn(ctx, now[len(now)-1].element)
			if err != nil {
				return nil, err
			}
			if moved {
				began = time.Now()
				continue
			}
		}
		if err := cdp.Pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

func (r *run) locator() *recipe.Locator {
	if r.Recipe.Next != nil {
		return r.Recipe.Next
	}
	return r.Recipe.LoadMore
}

// pager waits for a visible, enabled way on that has not been taken yet, and returns nil if none comes.
func (r *run) pager(ctx context.Context) (*engine.Pager, error) {
	if r.locator() == nil {
		return nil, nil
	}
	patience := r.Patience
	if r.Recipe.Next != nil {
		patience = min(patience, nextPatience)
	}
	for began := time.Now(); ; {
		pager, err := r.findPager(ctx)
		if pager != nil && r.follows(pager) && r.visited[pager.Link] {
			return nil, nil
		}
		if pager != nil || err != nil || time.Since(began) > patience {
			return pager, err
		}
		if err := cdp.Pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

func (r *run) findPager(ctx context.Context) (*engine.Pager, error) {
	pager, err := r.engine.FindPager(ctx, *r.locator())
	if pager == nil || r.follows(pager) {
		return pager, err
	}
	if pager.Element, err = act.Shown(ctx, pager.Element, "the pager"); fault.Is(err, act.NotActionable) {
		return nil, nil
	}
	return pager, err
}

// follows reports whether the pager's link is loaded directly. Any other is left to a click, so
// that the browser's rules keep a page from leading to a local file.
func (r *run) follows(pager *engine.Pager) bool {
	web := strings.HasPrefix(pager.Link, "http://") || strings.HasPrefix(pager.Link, "https://")
	return r.Recipe.Next != nil && web && pager.Frame.Parent == nil
}

func (r *run) advance(ctx context.Context, pager *engine.Pager) error {
	if err := cdp.Pause(ctx, r.Delay); err != nil || pager == nil {
		return err
	}
	if r.follows(pager) {
		return r.load(ctx, pager.Link)
	}
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	return r.actor.Click(ctx, func(ctx context.Context) (page.Element, error) {
		pager, err := r.engine.FindPager(ctx, *r.locator())
		if err != nil {
			return page.Element{}, err
		}
		if pager == nil {
			return page.Element{}, fault.New(fault.PageChanged, "%s has gone from the page", r.locator().Selector)
		}
		return pager.Element, nil
	})
}
