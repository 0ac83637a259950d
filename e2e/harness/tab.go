package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const patience, glance = 30 * time.Second, 20 * time.Millisecond

var sourcesNoted sync.Once

// Tab is a page or a worker under test.
type Tab struct {
	testing.TB
	Ctx context.Context
}

// Open opens a tab, which is closed when the test ends.
func Open(t testing.TB, address string) Tab {
	sourcesNoted.Do(noteSources)
	ctx, closeTab := chromedp.NewContext(Browser)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	tab := Tab{t, ctx}
	Do(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Run(chromedp.Navigate(address))
	Do(tab, page.BringToFront, cdp.Empty{})
	return tab
}

// Attach waits for the page or worker whose address ends in this. The function lets go of it.
func Attach(t testing.TB, ending string) (found Tab, detach func()) {
	Until(t, "a target at "+ending, func() (any, bool) {
		targets, err := chromedp.Targets(Browser)
		require.NoError(t, err)
		for _, target := range targets {
			if strings.HasSuffix(target.URL, ending) && found.Ctx == nil {
				found.TB = t
				found.Ctx, detach = chromedp.NewContext(Browser, chromedp.WithTargetID(target.TargetID), chromedp.WithDetachOnCancel())
				require.NoError(t, chromedp.Do(found.Ctx))
			}
		}
		return len(targets), found.Ctx != nil
	})
	t.Cleanup(detach)
	return found, detach
}

// Until waits for a condition, and else fails with what it last saw.
func Until(t testing.TB, wanted string, look func() (saw any, fits bool)) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(glance) {
		saw, fits := look()
		if fits {
			return
		}
		require.Less(t, time.Since(start), patience, "wanted %s, but saw %+v", wanted, saw)
	}
}

// Do runs a DevTools command.
func Do[P, R any](tab Tab, command cdp.Command[P, R], params P) R {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.Ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	require.NoError(tab, err)
	return result
}

// Run runs chromedp actions.
func (tab Tab) Run(actions ...chromedp.Action[chromedp.Void]) {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.Ctx, patience)
	defer cancel()
	require.NoError(tab, chromedp.Do(ctx, actions...))
}

// Eval returns what a script resolves to. Each %s in it is an argument, as JSON.
func Eval[T any](tab Tab, script string, args ...any) (result T) {
	tab.Helper()
	parts := strings.SplitN(script, "%s", len(args)+1)
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		require.NoError(tab, err)
		parts[i] += string(encoded)
	}
	reply := Do(tab, runtime.Evaluate, runtime.EvaluateParams{Expression: strings.Join(parts, ""), AwaitPromise: new(true), ReturnByValue: new(true)})
	if thrown := reply.ExceptionDetails; thrown != nil {
		require.Fail(tab, "the script threw", "%s\n%+v", script, thrown.Exception)
	}
	if len(reply.Result.Value) > 0 {
		require.NoError(tab, json.Unmarshal(reply.Result.Value, &result))
	}
	return result
}

// Eval is the function Eval for a result of any type.
func (tab Tab) Eval(script string, args ...any) any {
	tab.Helper()
	return Eval[any](tab, script, args...)
}

// Gives waits until a script resolves to a value. Numbers are float64.
func (tab Tab) Gives(want any, script string, args ...any) {
	tab.Helper()
	Until(tab, fmt.Sprint(want, " from ", script), func() (any, bool) {
		got := tab.Eval(script, args...)
		return got, assert.ObjectsAreEqual(want, got)
	})
}

// Point is a place in the viewport.
type Point struct{ X, Y float64 }

// Middle is the JavaScript function from an element to its Point.
const Middle = `(e => { const r = Element.prototype.getBoundingClientRect.call(e); return {X: r.x + r.width / 2, Y: r.y + r.height / 2} })`

// At waits for the element that a CSS selector finds, and returns its middle.
func (tab Tab) At(selector string) Point {
	tab.Helper()
	tab.Gives(true, "!!document.querySelector(%s)", selector)
	return Eval[Point](tab, Middle+"(document.querySelector(%s))", selector)
}

// Move moves the real mouse.
func (tab Tab) Move(to Point) { tab.Run(chromedp.MouseEvent("mouseMoved", to.X, to.Y)) }

// Click moves the real mouse and clicks.
func (tab Tab) Click(at Point, options ...chromedp.MouseOption) {
	tab.Helper()
	tab.Move(at)
	tab.Run(chromedp.MouseClickXY(at.X, at.Y, options...))
}

var keyCodes = map[string]int64{"Enter": 13, "Escape": 27, " ": 32}

// Key sends "keyDown" or "keyUp" for a KeyboardEvent.key.
func (tab Tab) Key(phase input.DispatchKeyEventType, key string) {
	Do(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: phase, Key: key, Code: key, WindowsVirtualKeyCode: keyCodes[key]})
}

// Press presses and releases each key.
func (tab Tab) Press(keys ...string) {
	for _, key := range keys {
		tab.Key("keyDown", key)
		tab.Key("keyUp", key)
	}
}

// Theme makes the tab prefer "light" or "dark".
func (tab Tab) Theme(name string) {
	Do(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}})
}
