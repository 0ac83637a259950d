// Package picker_test picks in a real browser, with real mouse and key events.
package picker_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func TestMain(m *testing.M) { h.Main(m) }

const shop = `<title>Shop</title><style>body { margin: 40px } button, a { padding: 8px }</style>
<main id=cart><h1 id=title>Cart</h1><p id=tools><button id=back>Back</button><script></script><i hidden></i>
<button id=save><svg id=icon width=16 height=16><rect id=shape width=16 height=16 /></svg> Save</button> <a id=help href=/1>Help</a></p></main>`

const listening = `<script>heard = []; for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'keydown', 'keyup'])
	addEventListener(type, () => heard.push(type), true)</script>`

// picked waits for the answer, and returns the ids of what its best CSS matches in the top document.
func picked(s *h.Site) string {
	s.Helper()
	for _, c := range s.Settled(agent.Done).CorrectSelectors {
		if c.Kind == "css" {
			return h.Eval[string](s.Tab, "[...document.querySelectorAll(%s)].map(e => e.id).join(' ')", c.Selector)
		}
	}
	return ""
}

func gone(s *h.Site) {
	s.Helper()
	s.Counts(".layer", 0)
}

func TestAPickFromTheRealPopup(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, shop+listening)
		before := s.Eval("document.documentElement.outerHTML")
		openPopup := func() h.Tab {
			h.Control(t).Eval("chrome.tabs.get(%s).then(({windowId}) => chrome.action.openPopup({windowId}))", s.ID)
			popup, _ := h.Attach(t, "/popup.html")
			return popup
		}
		popup := openPopup()
		popup.ClickOn("Pick")
		s.Shows(".status", "Click an element")
		h.Control(t).Gives(0.0, "chrome.runtime.getContexts({contextTypes: ['POPUP']}).then(all => all.length)")

		s.Move(s.At("#help"))
		assert.Contains(t, s.Shows(".label", "#help").Text, "1 match")
		assert.InDelta(t, s.At("#help").X, s.Shows(".cursor .box", "").X, 1)
		s.ClickOn("#help")
		assert.Equal(t, "help", picked(s))
		shown := s.Shows(".selector", "#help").Text
		s.Counts(".winner .box", 1)
		inPage := h.Eval[bool](h.Control(t), "chrome.storage.session.get().then(all => !!all['session.' + %s].picker.inPage)", s.ID)
		assert.Equal(t, policy == h.Relaxed, inPage, "who hosts the picker")

		s.Use("Copy")
		s.Shows("button", "Copied")
		assert.Equal(t, shown, s.Clipboard())
		s.Press("Escape")
		gone(s)
		assert.Equal(t, before, s.Eval("document.documentElement.outerHTML"))
		assert.Empty(t, s.Eval("heard"))

		popup = openPopup()
		popup.Gives(true, "/#help.*1 match/.test(document.querySelector('.candidate')?.textContent)")
		popup.Eval("void setTimeout(close)")
		s.ClickOn("#title")
		assert.Contains(t, s.Eval("heard"), "click", "the page has its clicks back")
	})
}

func TestEscapeCancels(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	s.Start(agent.Single)
	s.Press("Escape")
	gone(s)
	h.Until(t, "no session", func() (any, bool) { return nil, s.State() == nil })
}

func TestArrowKeysWalkTheTreeAndReachAnIcon(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, shop)
		for keys, want := range map[string]string{
			"": "save", "Down": "icon", "Down Down": "shape", "Up": "tools", "Up Up Down Down": "save", "Left": "back", "Right Right": "help",
			"Up Left": "title",
		} {
			s.Start(agent.Single)
			s.Move(s.At("#title"))
			s.Move(s.At("#icon"))
			s.Shows(".label", "#save")
			for key := range strings.FieldsSeq(keys) {
				s.Press("Arrow" + key)
			}
			s.Press("Enter")
			assert.Equal(t, want, picked(s), keys)
		}
	})
}

func TestThePageCannotFakeAPick(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	s.Start(agent.Single)
	at := s.At("#back")
	s.Eval(`for (const type of ['pointermove', 'pointerdown', 'pointerup', 'click'])
		back.dispatchEvent(new PointerEvent(type, {bubbles: true, clientX: %s, clientY: %s}));
		for (const key of ['Enter', 'Escape']) back.dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, key}))`, at.X, at.Y)
	s.ClickOn("#title")
	assert.Equal(t, "title", picked(s))
}

func TestHoldingSpaceLetsThePersonUseThePage(t *testing.T) {
	s := h.Serve(t, h.Strict, `<details><summary id=menu>Menu</summary><p id=item>Item</p></details>`)
	s.Start(agent.Single)
	release := s.Hold(" ")
	s.ClickOn("#menu")
	s.Gives(true, "document.querySelector('details').open")
	s.Shows(".status", "The page has your clicks")
	release()
	s.Shows(".status", "Click an element")
	s.ClickOn("#item")
	assert.Equal(t, "item", picked(s))
}

func TestTheToolbarMovesSwitchesModeAndPicksAgain(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	s.Start(agent.Single)
	from := s.Shows(".grip", "").Point
	to := h.Point{X: from.X + 100, Y: from.Y - 200}
	s.Run(chromedp.MouseEvent("mousePressed", from.X, from.Y, chromedp.ButtonLeft), chromedp.MouseEvent("mouseMoved", to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", to.X, to.Y, chromedp.ButtonLeft))
	assert.InDelta(t, to.Y, s.Shows(".grip", "").Y, 1)
	assert.InDelta(t, to.X, s.Shows(".grip", "").X, 1)
	s.Use("List")
	s.Shows(".status", "Click one item")
	assert.Equal(t, agent.List, s.State().Mode)
	s.Use("Single")
	s.Shows(".status", "Click an element")
	s.ClickOn("#back")
	s.Use("Pick again")
	s.Shows(".status", "Click an element")
	s.ClickOn("#title")
	assert.Equal(t, "title", picked(s))
	s.Use("Close")
	gone(s)
}

func TestTheShortcutLeavesAMenuOpen(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<style>#tip { display: none } #help:hover #tip { display: block }</style>
		<div id=help onmouseleave="tip.remove()">Help<p id=tip>Tip</p></div><input id=search onblur="menu.remove()"><div id=menu popover>Item</div>`)
	s.Eval("search.focus(); menu.showPopover()")
	s.Move(s.At("#help"))
	// DevTools cannot press the browser's own shortcuts.
	press := func() { h.InWorker[any](t, "chrome.commands.onCommand.dispatch('pick', {id: %s})", s.ID) }
	press()
	s.Shows(".label", "#help")
	assert.Equal(t, true, s.Eval("tip.checkVisibility()"))
	s.ClickOn("#menu")
	assert.Equal(t, "menu", picked(s))
	assert.Equal(t, true, s.Eval("document.activeElement === search && menu.matches(':popover-open')"))
	press()
	s.Shows(".status", "Click an element")
	press()
	gone(s)
}

func TestHighlightingCountsBoxesAndFades(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	request := protocol.HighlightRequest{TabChoice: s.Choice()}
	request.Selector.Selector = "//button"
	h.InFrames[any](s, fakeClock)
	assert.Equal(t, 2, h.Send(t, protocol.HighlightSelector, request).MatchCount)
	s.Counts(".match .box", 2)
	h.InFrames[any](s, "() => advance(3000)")
	gone(s)
}

func TestTheSecondHalfOfADoubleClickIsNotThePages(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<button id=it onclick="this.dataset.clicks = 1 + Number(this.dataset.clicks)" data-clicks=0>Delete</button>`)
	s.Start(agent.Single)
	at := s.At("#it")
	s.Click(at)
	s.Shows(".selector", "")
	s.Run(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
	assert.Equal(t, "0", s.Eval("it.dataset.clicks"))
	s.Click(at)
	assert.Equal(t, "1", s.Eval("it.dataset.clicks"))
}
