package harness

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const patience, glance = 30 * time.Second, 20 * time.Millisecond

var sourcesNoted sync.Once

// Tab is a page or a worker under test.
type Tab struct {
	testing.TB
	driver driver
}

// Open opens a tab, which is closed when the test ends.
func Open(t testing.TB, address string) Tab {
	sourcesNoted.Do(noteSources)
	tab := Tab{t, control.open(t)}
	tab.Go(address)
	return tab
}

// Go loads a page.
func (tab Tab) Go(address string) { tab.driver.navigate(tab, address) }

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

// Eval returns what a script resolves to. Each %s in it is an argument, as JSON. In Firefox, it
// must be one expression.
func Eval[T any](tab Tab, script string, args ...any) (result T) {
	tab.Helper()
	parts := strings.SplitN(script, "%s", len(args)+1)
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		require.NoError(tab, err)
		parts[i] += string(encoded)
	}
	if value := tab.driver.evaluate(tab, strings.Join(parts, "")); len(value) > 0 {
		require.NoError(tab, json.Unmarshal(value, &result))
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

// find is the JavaScript function from a button's text or label, or a CSS selector, to its element.
const find = `(what => {
	const button = [...document.querySelectorAll('button:enabled')].find(b => b.textContent === what || b.ariaLabel === what);
	try { return button ?? document.querySelector(what) } catch {}
})`

// At waits for the element that has this selector, text or label, brings it into view, and returns its middle.
func (tab Tab) At(what string) Point {
	tab.Helper()
	var at *Point
	Until(tab, what, func() (any, bool) {
		if at = Eval[*Point](tab, "(e => e && (e.scrollIntoView({block: 'nearest'}), "+Middle+"(e)))("+find+"(%s))", what); at == nil {
			return tab.Eval("document.body?.innerText"), false
		}
		return nil, true
	})
	return *at
}

// Reads waits until the elements that match a CSS selector, one on each line, contain a text.
func (tab Tab) Reads(selector, text string) {
	tab.Helper()
	Until(tab, fmt.Sprintf("%q in %s", text, selector), func() (any, bool) {
		seen := Eval[[]string](tab, `[[...document.querySelectorAll(%s)].map(e => e.textContent).join('\n'), document.body?.innerText]`, selector)
		return seen[1], strings.Contains(seen[0], text)
	})
}

// Move moves the real mouse.
func (tab Tab) Move(to Point) { tab.driver.move(tab, to) }

// Click moves the real mouse and clicks.
func (tab Tab) Click(at Point) {
	tab.Move(at)
	tab.driver.click(tab, at)
}

// ClickOn clicks what At finds.
func (tab Tab) ClickOn(what string) {
	tab.Helper()
	tab.Click(tab.At(what))
}

// Hold presses a KeyboardEvent.key, and returns the function that releases it.
func (tab Tab) Hold(key string) (release func()) {
	tab.driver.key(tab, key, true)
	return func() { tab.driver.key(tab, key, false) }
}

// Press presses and releases each key.
func (tab Tab) Press(keys ...string) {
	for _, key := range keys {
		tab.Hold(key)()
	}
}

// Fill replaces what a field holds.
func (tab Tab) Fill(selector, text string) {
	tab.Helper()
	tab.ClickOn(selector)
	tab.Eval(`document.activeElement.select?.(), document.execCommand('insertText', false, %s)`, text)
}

// Choose chooses a value in the menu that has this label.
func (tab Tab) Choose(menu, value string) {
	tab.Eval(`Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event('change'))`, `[aria-label="`+menu+`"]`, value)
}
