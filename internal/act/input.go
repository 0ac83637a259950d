package act

import (
	"context"
	"errors"
	"time"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// longestGuard is how long a guard stays if the action has no deadline and never lifts it.
const longestGuard = time.Minute

// call runs a method of js/act on the element.
func (a Actor) call(ctx context.Context, element page.Element, result any, method string, args ...any) error {
	return a.Tab.World(element.Frame).Act(ctx, result, method, append([]any{element.Node.ID}, args...)...)
}

// enabled returns the element if it is visible and enabled, and whether it takes text.
func (a Actor) enabled(ctx context.Context, find Finder) (element page.Element, writable bool, err error) {
	if element, err = visible(ctx, find); err != nil {
		return element, false, err
	}
	var state struct {
		Disabled bool `json:"disabled"`
		Writable bool `json:"writable"`
	}
	if err = a.call(ctx, element, &state, "state"); err == nil && state.Disabled {
		err = waiting(NotActionable, "the element is disabled")
	}
	return element, state.Writable, err
}

// afterPaint checks that the element is still the one meant after the next frame, in which a list
// that has been scrolled recycles its rows.
func (a Actor) afterPaint(ctx context.Context, element page.Element, find Finder) error {
	before := element.Handle()
	if err := a.Tab.World(element.Frame).Act(ctx, nil, "paint"); err != nil {
		return err
	}
	again, err := find(ctx)
	if err == nil && again.Handle() != before {
		return waiting(NotActionable, "the element keeps being replaced")
	}
	return err
}

// guarded sends input while the element's frame and those around it hold back whatever misses
// the element, and reports whether any did.
func (a Actor) guarded(ctx context.Context, element page.Element, send func() error) (strayed bool, err error) {
	limit := longestGuard
	if deadline, limited := ctx.Deadline(); limited {
		limit = max(time.Until(deadline), 0) + time.Second
	}
	for id, frame := element.Node.ID, element.Frame; frame != nil && err == nil; id, frame = dom.ID(0), frame.Parent {
		err = a.Tab.World(frame).Act(ctx, nil, "guard", id, limit.Milliseconds())
	}
	if err == nil {
		if err = send(); errors.Is(err, context.DeadlineExceeded) {
			return false, fault.New(cdp.Timeout, "time ran out while the input was sent, so it may have landed; take a snapshot before trying again")
		}
	}
	// An interrupted command lifts its guards too.
	lifting, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if ctx.Err() == nil {
		lifting = ctx
	}
	for frame := element.Frame; frame != nil; frame = frame.Parent {
		// This fails only when the document has gone, and its guard with it.
		var held bool
		_ = a.Tab.World(frame).Act(lifting, &held, "unguard")
		strayed = strayed || held
	}
	if err == nil && !strayed {
		a.settle(ctx)
	}
	return strayed, err
}

// settle gives the page a frame to answer the input, and waits for a document that it began to
// load. The input has landed by now, so nothing here is a failure of the action.
func (a Actor) settle(ctx context.Context) {
	_ = a.Tab.World(a.Top).Act(ctx, nil, "paint")
	before := a.Top.Handle(0)
	if a.Top.Sync(ctx) == nil && a.Top.Handle(0) != before {
		_, _ = a.Tab.Loaded(ctx)
	}
}

// ScrollOn scrolls a screenful further in what holds the element, and reports whether that moved.
func (a Actor) ScrollOn(ctx context.Context, element page.Element) (moved bool, err error) {
	if err = a.Tab.Wake(ctx); err == nil {
		err = a.call(ctx, element, &moved, "scrollOn")
	}
	a.settle(ctx)
	return moved, err
}
