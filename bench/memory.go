package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/cdp"
)

const (
	marathonPicks = 1_000
	// idleTime is the extension's 60 seconds, and a moment for its timer.
	idleTime = 62 * time.Second
)

var milestones = []int{100, 500, marathonPicks}

func memoryRows() (rows []row) {
	for _, feature := range scaledFeatures {
		for _, size := range sizes[1:] {
			rows = append(rows, row{through: "memory", what: feature.name, size: size, unit: megabytes, turn: 1, measure: func(ctx context.Context, r *rig) ([]float64, error) {
				return r.memoryOf(ctx, feature, shop{size: size})
			}})
		}
	}
	// The marathon runs first and is looked at last, so that its idle minute passes during the other rows.
	afterMarathon := func(what string, turn int, read func(*marathon, context.Context) (float64, error)) row {
		return row{through: "memory", what: what, size: sizes[0], unit: megabytes, turn: turn, measure: func(ctx context.Context, r *rig) ([]float64, error) {
			m, err := r.marathon()
			if err != nil {
				return nil, err
			}
			value, err := read(m, ctx)
			return []float64{value}, err
		}}
	}
	for _, picks := range milestones {
		rows = append(rows,
			afterMarathon(english.Sprintf("one tab, after %d picks: page", picks), -1, func(m *marathon, _ context.Context) (float64, error) { return m.after[picks].page, nil }),
			afterMarathon(english.Sprintf("one tab, after %d picks: worker", picks), -1, func(m *marathon, _ context.Context) (float64, error) { return m.after[picks].worker, nil }),
		)
	}
	return append(rows, afterMarathon("one tab, left in the page after 60 idle seconds", 2, (*marathon).leftInPage))
}

// memoryOf returns what one call on a new page adds, in a browser of its own: a module's memory never shrinks.
func (r *rig) memoryOf(ctx context.Context, feature bridgeFeature, s shop) ([]float64, error) {
	call, err := feature.prepare(ctx, r, s)
	if err != nil {
		return nil, err
	}
	b, err := r.launch()
	if err != nil {
		return nil, err
	}
	defer b.quit()
	if err := errors.Join(b.load(ctx, r, s), b.bridge.Send(ctx, "bg:bootstrapPopup", ourTab, nil)); err != nil {
		return nil, err
	}
	before, errBefore := b.memory(ctx)
	errCall := call(ctx, b, 0)
	after, errAfter := b.memory(ctx)
	return []float64{after.page + after.worker - before.page - before.worker}, errors.Join(errBefore, errCall, errAfter)
}

// marathon is a tab in which someone has picked a thousand times.
type marathon struct {
	*browser
	// untouched is the page's memory before the first pick.
	untouched float64
	// after holds the memory of the page and of the worker, by the number of picks so far.
	after map[int]usage
	ended time.Time
}

func (r *rig) runMarathon() (m *marathon, err error) {
	ctx, cancel := context.WithTimeout(r.life, rowPatience)
	defer cancel()
	m, s := &marathon{after: map[int]usage{}}, shop{size: sizes[0]}
	if m.browser, err = r.launch(); err != nil {
		return nil, err
	}
	errLoad := m.load(ctx, r, s)
	spots, errSpots := m.spots(ctx)
	m.untouched, err = memoryIn(ctx, m.tab)
	if err := errors.Join(errLoad, errSpots, err); err != nil {
		return nil, err
	}
	for i := 1; i <= marathonPicks && err == nil; i++ {
		// Every tenth is a whole session, which the page's own module answers.
		if i%10 == 1 {
			_, err = m.wholePick(ctx, spots[i%len(spots)])
		} else {
			err = m.generate(ctx, pickOf(s, i), 1)
		}
		if slices.Contains(milestones, i) && err == nil {
			m.after[i], err = m.memory(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	m.ended = time.Now()
	// What is not seen now would prove nothing by its absence later.
	if found, err := m.traces(ctx); err != nil || len(found) < len(traceNames) {
		return nil, errors.Join(err, fmt.Errorf("a page that is in use shows only %q", found))
	}
	return m, nil
}

var traceNames = []string{"a module", "an observer", "the overlay"}

// traces names what the extension has in the page.
func (b *browser) traces(ctx context.Context) (found []string, err error) {
	modules, errModules := moduleBytes.take(ctx, b.tab)
	watching, errObservers := observers.take(ctx, b.tab)
	overlays, err := evaluate[float64](ctx, b.tab, fmt.Sprintf("document.querySelectorAll(%q).length", overlayHost))
	for i, amount := range []float64{modules, watching, overlays} {
		if amount > 0 {
			found = append(found, traceNames[i])
		}
	}
	return found, errors.Join(errModules, errObservers, err)
}

func (m *marathon) leftInPage(ctx context.Context) (float64, error) {
	if err := cdp.Pause(ctx, time.Until(m.ended.Add(idleTime))); err != nil {
		return 0, err
	}
	if found, err := m.traces(ctx); err != nil || len(found) > 0 {
		return 0, errors.Join(err, fmt.Errorf("the idle page still has %q", found))
	}
	now, err := memoryIn(ctx, m.tab)
	return now - m.untouched, err
}

func sizeRows() (rows []row) {
	for _, file := range []string{"chrome/worker.wasm", "chrome/content.wasm", "holdfast-chrome.zip", "holdfast-firefox.zip"} {
		rows = append(rows, row{through: "size", what: filepath.Base(file), unit: megabytes, measure: func(_ context.Context, r *rig) ([]float64, error) {
			info, err := os.Stat(filepath.Join(r.dist, file))
			if err != nil {
				return nil, err
			}
			return []float64{float64(info.Size()) / megabyte}, nil
		}})
	}
	return rows
}
