package picker_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

const rows = `<ul><li id=a>A<li id=b>B<li id=c>C</ul>`

func TestAClickPicksWhatIsBoxedEvenAfterTheWorkerStopped(t *testing.T) {
	s := h.Serve(t, h.Strict, shop)
	s.Start(agent.Single)
	s.Move(s.At("#back"))
	s.Press("ArrowUp")
	s.Shows(".label", "#tools")
	h.StopWorker(t)
	s.ClickOn("#back")
	assert.Equal(t, "tools", picked(s))
}

func TestATabFromBeforeTheInstallWorksAndAnOldOverlayGoes(t *testing.T) {
	s := h.Serve(t, h.Relaxed, rows)
	s.Start(agent.Single)
	h.Reinstall(t)
	s.Move(s.At("#a"))
	s.Gives(2.0, "document.documentElement.childElementCount")
	s.Start(agent.Single)
	s.ClickOn("#b")
	assert.Equal(t, "b", picked(s))
}

func TestARouteChangeKeepsThePicks(t *testing.T) {
	s := h.Serve(t, h.Strict, rows)
	s.Start(agent.List)
	previewList(s)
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
	previewList(s)
	h.InFrames[any](s, "() => advance(600000)")
	s.Press("Enter")
	assert.Equal(t, "a b c", picked(s), "a person may take their time")

	const state = `async () => alive.size + ' ' + JSON.parse(await __holdfastFrame('request', '{}')).error.name`
	// The worker's last call about the pick may still be on its way, and starts the minute again.
	h.Until(t, "no timer, observer or module", func() (any, bool) {
		h.InFrames[any](s, "() => advance(61000)")
		left := h.InFrames[string](s, state)[0]
		return left, left == "0 NoModule"
	})
	gone(s)
	s.Start(agent.Single)
	s.ClickOn("#c")
	assert.Equal(t, "c", picked(s))
}
