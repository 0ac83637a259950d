package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

const (
	// overlayHost matches the one element that the picker adds to a page.
	overlayHost = "html > div"
	// hovers is enough for a p95, and spans a few dozen of the page's changes.
	hovers     = 100
	hoverPause = 20 * time.Millisecond
	// aimPause is how long a button stays down.
	aimPause   = 80 * time.Millisecond
	statePause = 2 * time.Millisecond
)

func pickerRows() []row {
	rows := slices.Concat(
		atEachSize("picker", "first pick, loading included", firstPick),
		atEachSize("picker", "pick", laterPicks(agent.Single)),
		atEachSize("picker", "list", laterPicks(agent.List)),
	)
	calm, strict := shop{size: 10_000}, shop{size: 10_000, strict: true}
	return append(rows,
		timeRow("picker", "overlay appears", calm, overlayAppears),
		timeRow("picker", "hover, restless page", calm, hoverPreviews),
		timeRow("picker", "hover, restless page, strict policy", strict, hoverPreviews),
		timeRow("picker", "pick, strict policy", strict, laterPicks(agent.Single)),
		timeRow("picker", "first pick, strict policy", strict, firstPick),
	)
}

func (b *browser) startPicker(ctx context.Context, mode agent.Mode) (session protocol.Started, err error) {
	err = b.bridge.Send(ctx, "bg:startPickerSessionForTab", protocol.StartRequest{TabChoice: ourTab, Mode: mode}, &session)
	b.session = session.SessionID
	return session, err
}

type point struct{ X, Y float64 }

// spots returns places in the first results, which are in view and clear of the toolbar.
func (b *browser) spots(ctx context.Context) ([]point, error) {
	return evaluate[[]point](ctx, b.tab, `scrollTo(0, 0), [...document.querySelectorAll('#results > li:nth-child(-n+10) :is(a, data, button)')]
		.map((element) => element.getClientRects()[0]).map(({ x, y, width, height }) => ({ X: x + width / 2, Y: y + height / 2 }))`)
}

func (b *browser) awaitResult(ctx context.Context, session protocol.Started) (err error) {
	for err == nil {
		var state agent.State
		err = b.bridge.Send(ctx, "bg:getSessionState", arguments{"sessionId": session.SessionID}, &state)
		if final := state.FinalResult; final != nil && final.BestSelector != nil {
			return nil
		} else if final != nil {
			return fmt.Errorf("the pick ended with no selector: %s %+v", final.Note, state.Errors)
		}
		err = errors.Join(err, cdp.Pause(ctx, statePause))
	}
	return err
}

// fresh returns the shared browser with the page just loaded, and places to point at.
func (r *rig) fresh(ctx context.Context, s shop) (*browser, []point, error) {
	b, err := r.browser()
	if err != nil {
		return nil, nil, err
	}
	if err := b.load(ctx, r, s); err != nil {
		return nil, nil, err
	}
	spots, err := b.spots(ctx)
	return b, spots, err
}

func (b *browser) wholePick(ctx context.Context, at point) (protocol.Started, error) {
	session, err := b.startPicker(ctx, agent.Single)
	if err != nil {
		return session, err
	}
	if err := errors.Join(b.tab.Hover(ctx, at.X, at.Y), b.tab.Click(ctx, at.X, at.Y)); err != nil {
		return session, err
	}
	return session, b.awaitResult(ctx, session)
}

func firstPick(ctx context.Context, r *rig, s shop) ([]float64, error) {
	return r.sample(func(i int) (time.Duration, error) {
		b, spots, err := r.fresh(ctx, s)
		if err != nil {
			return 0, err
		}
		return timed(func() error {
			_, err := b.wholePick(ctx, spots[i%len(spots)])
			return err
		})
	})
}

// picked returns the shared browser after a pick in the page.
func (r *rig) picked(ctx context.Context, s shop) (*browser, []point, protocol.Started, error) {
	b, err := r.showing(ctx, s)
	if err != nil {
		return nil, nil, protocol.Started{}, err
	}
	spots, err := b.spots(ctx)
	if err != nil {
		return nil, nil, protocol.Started{}, err
	}
	session, err := b.wholePick(ctx, spots[len(spots)-1])
	return b, spots, session, err
}

func laterPicks(mode agent.Mode) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		b, spots, _, err := r.picked(ctx, s)
		if err != nil {
			return nil, err
		}
		return r.sample(func(i int) (time.Duration, error) {
			session, err := b.startPicker(ctx, mode)
			if err != nil {
				return 0, err
			}
			took, err := b.timeAnswer(ctx, mode, spots[i%len(spots)])
			return took, errors.Join(err, b.awaitResult(ctx, session))
		})
	}
}

// watchOverlay gives the page shown(selector), which resolves to the time at which the overlay has a match.
const watchOverlay = `function () { window.shown = (selector) => ` + appearance + `(this, selector).then(() => performance.timeOrigin + performance.now()); }`

// timeAnswer waits for the preview, as a person does. It times the deciding release of the button,
// or Enter for a list, until the toolbar holds the selector.
func (b *browser) timeAnswer(ctx context.Context, mode agent.Mode, at point) (time.Duration, error) {
	mouse := func(action input.DispatchMouseEventType) error {
		return chromedp.Do(in(ctx, b.tab), chromedp.MouseEvent(action, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	await := func(script string) error {
		_, err := evaluate[float64](ctx, b.tab, script)
		return err
	}
	decide := func() error { return mouse("mouseReleased") }
	err := errors.Join(inOverlay(in(ctx, b.tab), watchOverlay), b.tab.Hover(ctx, at.X, at.Y), await("shown('.label')"), mouse("mousePressed"))
	if mode == agent.List {
		err = errors.Join(err, decide(), await("shown('.member')"))
		decide = func() error { return b.tab.Press(ctx, cdp.Enter) }
	}
	if err := errors.Join(err, await("window.answered = shown('.selector'), 0"), cdp.Pause(ctx, aimPause)); err != nil {
		return 0, err
	}
	began := time.Now()
	if err := decide(); err != nil {
		return 0, err
	}
	answered, err := evaluate[float64](ctx, b.tab, "answered")
	return time.UnixMicro(int64(answered * 1000)).Sub(began), err
}

func overlayAppears(ctx context.Context, r *rig, s shop) ([]float64, error) {
	return r.sample(func(int) (time.Duration, error) {
		b, _, err := r.fresh(ctx, s)
		if err != nil {
			return 0, err
		}
		// The page notes the time itself, since loading the module soon keeps it from answering.
		if _, err := evaluate[bool](ctx, b.tab, fmt.Sprintf("window.appeared = %s(document, %q).then(Date.now), true", appearance, overlayHost)); err != nil {
			return 0, err
		}
		began := time.Now()
		if _, err := b.startPicker(ctx, agent.Single); err != nil {
			return 0, err
		}
		appeared, err := evaluate[int64](ctx, b.tab, "appeared")
		return time.UnixMilli(appeared).Sub(began), err
	})
}

// The page times a preview, from its hearing of the pointer to a new label in the overlay.
const (
	notePointer = `addEventListener('pointerover', () => { window.pointedAt = performance.now(); }, true), true`
	watchLabels = `function () {
	  new MutationObserver((changes) => {
	    if (changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.className === 'label'))) window.onLabel?.();
	  }).observe(this, { childList: true, subtree: true });
	}`
	awaitLabel = `window.pointedAt = 0, window.previewed = new Promise((done) => { window.onLabel = () => pointedAt && done(performance.now() - pointedAt); }), true`
)

func hoverPreviews(ctx context.Context, r *rig, s shop) ([]float64, error) {
	b, spots, err := r.fresh(ctx, s)
	if err != nil {
		return nil, err
	}
	b.showing = shop{}
	// This listener must be older than the picker's, which stops the event.
	if _, err := evaluate[bool](ctx, b.tab, restless+notePointer); err != nil {
		return nil, err
	}
	if _, err := b.wholePick(ctx, spots[len(spots)-1]); err != nil {
		return nil, err
	}
	if _, err := b.startPicker(ctx, agent.Single); err != nil {
		return nil, err
	}
	if err := inOverlay(in(ctx, b.tab), watchLabels); err != nil {
		return nil, err
	}
	return r.sampleAtLeast(hovers, func(i int) (time.Duration, error) {
		at := spots[i%len(spots)]
		err := cdp.Pause(ctx, hoverPause)
		_, errAwait := evaluate[bool](ctx, b.tab, awaitLabel)
		if err := errors.Join(err, errAwait, b.tab.Hover(ctx, at.X, at.Y)); err != nil {
			return 0, err
		}
		took, err := evaluate[float64](ctx, b.tab, "previewed")
		return time.Duration(took * float64(time.Millisecond)), err
	})
}

// inOverlay calls a function on the overlay's closed shadow root, which only DevTools can hand to the page.
func inOverlay(ctx context.Context, function string) error {
	host, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("document.querySelector(%q)", overlayHost)})
	if err != nil {
		return err
	}
	described, err := chromedp.Call(ctx, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: host.Result.ObjectID, Pierce: new(true)})
	if err != nil {
		return err
	}
	root, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.ShadowRoots[0].BackendNodeID})
	if err != nil {
		return err
	}
	_, err = chromedp.Call(ctx, runtime.CallFunctionOn, runtime.CallFunctionOnParams{ObjectID: root.Object.ObjectID, FunctionDeclaration: function})
	return err
}
