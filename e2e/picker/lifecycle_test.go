package picker_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

const rows = `<ul><li id=a>A<li id=b>B<li id=c>C</ul>`

// steps take a list session from its start to its answer.
var steps = []func(*h.Site){
	func(s *h.Site) { s.Move(s.At("#a")); s.Shows(".label", "start a list") },
	func(s *h.Site) { s.Click(s.At("#a")); s.Shows(".status", "3 matches") },
	func(s *h.Site) { s.Press("Enter"); s.Shows(".selector", "") },
}

func atEachStep(t *testing.T, policy h.Policy, then func(s *h.Site, settled bool)) {
	for done := range len(steps) + 1 {
		t.Run(fmt.Sprint("after ", done), func(t *testing.T) {
			s := h.Serve(t, policy, rows, rows)
			s.Start(agent.List)
			for _, step := range steps[:done] {
				step(s)
			}
			then(s, done == len(steps))
		})
	}
}

func TestASessionOutlivesTheWorkerAtEachStep(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, rows)
		s.Start(agent.List)
		for _, step := range steps {
			h.StopWorker(t)
			step(s)
		}
		h.StopWorker(t)
		assert.Equal(t, "a b c", picked(s))
		s.Use("Pick again")
		s.Shows(".status", "Click one item")
	})
}

func TestAClickPicksWhatIsBoxedEvenAfterTheWorkerStopped(t *testing.T) {
	s := h.Serve(t, h.Strict, shop)
	s.Start(agent.Single)
	s.Move(s.At("#back"))
	s.Press("ArrowUp")
	s.Shows(".label", "#tools")
	h.StopWorker(t)
	s.Click(s.At("#back"))
	assert.Equal(t, "tools", picked(s))
}

func TestATabFromBeforeTheInstallWorksAndAnOldOverlayGoes(t *testing.T) {
	s := h.Serve(t, h.Relaxed, rows)
	s.Start(agent.Single)
	h.Reinstall(t)
	s.Move(s.At("#a"))
	s.Gives(2.0, "document.documentElement.childElementCount")
	s.Start(agent.Single)
	s.Click(s.At("#b"))
	assert.Equal(t, "b", picked(s))
}

func TestAWorkerStoppedUnderAClickLosesNothing(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, rows)
		s.Start(agent.Single)
		s.Click(s.At("#b"))
		h.StopWorker(t)
		s.Shows(".selector", "")
		assert.Equal(t, "b", picked(s))
	})
}

func TestPickingGoesOnInTheSitesNextPage(t *testing.T) {
	atEachStep(t, h.Relaxed, func(s *h.Site, settled bool) {
		s.Run(chromedp.Navigate(s.URL + "/1"))
		if settled {
			gone(s)
		} else {
			s.Shows(".status", "Click one item")
			s.Click(s.At("#b"))
			s.Press("Enter")
		}
		assert.Equal(s, "a b c", picked(s))
	})
}

func TestLeavingTheSiteEndsASession(t *testing.T) {
	atEachStep(t, h.Strict, func(s *h.Site, settled bool) {
		s.Run(chromedp.Navigate(s.Other + "/1"))
		if settled {
			s.Settled(agent.Done)
		} else {
			assert.Equal(s, "Navigated", s.Settled(agent.Failed).Errors[0].Code)
		}
		s.Eval("history.back()")
		h.Control(s).Gives(s.URL+"/0 complete", "chrome.tabs.get(%s).then(tab => tab.url + ' ' + tab.status)", s.ID)
		gone(s)
	})
}

func TestClosingTheTabEndsASession(t *testing.T) {
	atEachStep(t, h.Strict, func(s *h.Site, settled bool) {
		h.StopWorker(s)
		h.Control(s).Eval("chrome.tabs.remove(%s)", s.ID)
		if settled {
			h.Until(s, "no session", func() (any, bool) { return nil, s.State() == nil })
		} else {
			assert.Equal(s, "TabClosed", s.Settled(agent.Failed).Errors[0].Code)
		}
	})
}

func TestARouteChangeKeepsThePicks(t *testing.T) {
	s := h.Serve(t, h.Strict, rows)
	s.Start(agent.List)
	steps[1](s)
	s.Eval("history.pushState(0, '', '/routed')")
	h.Until(t, "the new address", func() (any, bool) { return nil, s.State().Page.URL == s.URL+"/routed" })
	s.Press("Enter")
	assert.Equal(t, "a b c", picked(s))
}

func TestEachTabHasItsOwnSession(t *testing.T) {
	first := h.Serve(t, h.Relaxed, rows)
	id := first.Start(agent.Single)
	second := h.Serve(t, h.Strict, rows)
	second.Start(agent.Single)
	second.Click(second.At("#c"))
	assert.Equal(t, "c", picked(second))
	assert.Equal(t, agent.Picking, first.State().Status)
	h.Send(t, protocol.CancelPickerSession, protocol.SessionRef{SessionID: id})
	gone(first)
	second.Shows(".selector", "")
}

// fakeClock gives the extension's world long timers that only advance(ms) runs, and counts what is alive.
const fakeClock = `() => {
	const real = {now: performance.now.bind(performance), setTimeout, setInterval, clearInterval};
	let skipped = 0, timers = [];
	const alive = globalThis.alive = new Set();
	performance.now = () => real.now() + skipped;
	globalThis.setTimeout = (run, ms, ...args) => {
		if (!(ms > 1000)) return real.setTimeout.call(window, run, ms, ...args);
		timers.push({run, at: performance.now() + ms});
		alive.add(run);
		return -1;
	};
	globalThis.setInterval = (...args) => { const id = real.setInterval.apply(window, args); alive.add(id); return id };
	globalThis.clearInterval = id => { alive.delete(id); real.clearInterval.call(window, id) };
	globalThis.MutationObserver = class extends MutationObserver {
		observe(...args) { alive.add(this); super.observe(...args) }
		disconnect() { alive.delete(this); super.disconnect() }
	};
	globalThis.advance = ms => {
		skipped += ms;
		const due = timers.filter(timer => timer.at <= performance.now());
		timers = timers.filter(timer => !due.includes(timer));
		for (const {run} of due) { alive.delete(run); run() }
	};
}`

func TestEverythingIsGivenBackAfterAnIdleMinute(t *testing.T) {
	s := h.Serve(t, h.Relaxed, rows)
	assert.Equal(t, []bool{false}, h.InFrames[bool](s, "() => '__holdfastPort' in globalThis"), "nothing is loaded before it is needed")
	h.InFrames[any](s, fakeClock)
	s.Start(agent.List)
	steps[1](s)
	h.InFrames[any](s, "() => advance(600000)")
	steps[2](s)
	assert.Equal(t, "a b c", picked(s), "a person may take their time")

	const state = `async () => alive.size + ' ' + JSON.parse(await __holdfastFrame('request', '{}')).error.name`
	h.InFrames[any](s, "() => advance(61000)")
	gone(s)
	assert.Equal(t, []string{"0 NoModule"}, h.InFrames[string](s, state))
	s.Start(agent.Single)
	s.Click(s.At("#c"))
	assert.Equal(t, "c", picked(s))
}
