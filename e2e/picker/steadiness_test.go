package picker_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
)

// script is what a person does from the start of a session to its answer.
type script struct {
	mode agent.Mode
	// The last step but one is the deciding click or key, and waits for nothing.
	steps []func(*h.Site)
	want  string
}

func previewList(s *h.Site) {
	s.ClickOn("#b")
	s.Shows(".status", "3 matches")
}

func hover(s *h.Site) {
	s.Move(s.At("#b"))
	s.Shows(".label", "")
}

func seeAnswer(s *h.Site) { s.Shows(".selector", "") }

var scripts = []script{
	{agent.Single, []func(*h.Site){func(s *h.Site) { s.ClickOn("#b") }, seeAnswer}, "b"},
	{agent.List, []func(*h.Site){previewList, func(s *h.Site) { s.Press("Enter") }, seeAnswer}, "a b c"},
}

// moment is a session that has got some way.
type moment struct {
	*h.Site
	*script
	id   string
	done int
}

func (m *moment) begin(done int) {
	m.id, m.done = m.Start(m.mode), done
	m.take(m.steps[:done])
}

func (m *moment) take(steps []func(*h.Site)) {
	for _, step := range steps {
		step(m.Site)
	}
}

// isKept reports whether the history has the session's pick.
func (m *moment) isKept() bool {
	return h.Eval[bool](h.Control(m), "chrome.storage.local.getKeys().then(keys => keys.includes('history.entry.' + %s))", m.id)
}

// assertKept checks the history against the outcome. An answer that was seen is never lost, and
// one that was under way may go either way.
func (m *moment) assertKept(kept bool) {
	m.Helper()
	assert.Equal(m, kept, m.isKept())
	if m.done != len(m.steps)-1 {
		assert.Equal(m, m.done == len(m.steps), kept)
	}
}

// atEachStep disturbs a session before and after each step, in both modes and under both policies.
func atEachStep(t *testing.T, disturb func(*moment)) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		for _, script := range scripts {
			for done := range len(script.steps) + 1 {
				t.Run(fmt.Sprint(script.mode, " after ", done), func(t *testing.T) {
					m := &moment{Site: h.Serve(t, policy, rows, rows), script: &script}
					m.begin(done)
					disturb(m)
				})
			}
		}
	})
}

func TestASessionOutlivesTheWorkerAtEachStep(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		for _, script := range scripts {
			m := &moment{Site: h.Serve(t, policy, rows), script: &script}
			m.begin(0)
			for _, step := range append([]func(*h.Site){hover}, script.steps...) {
				h.StopWorker(t)
				step(m.Site)
			}
			h.StopWorker(t)
			m.Press("Escape")
			gone(m.Site)
			assert.Equal(t, script.want, picked(m.Site))
			assert.True(t, m.isKept())
		}
	})
}

func TestPickingGoesOnInTheSitesNextPage(t *testing.T) {
	atEachStep(t, func(m *moment) {
		m.Go(m.URL + "/1")
		var answered bool
		h.Until(m, "the answer, or the picker", func() (any, bool) {
			state, status := m.State(), m.Overlay(".status")
			answered = state.Status == agent.Done
			return state, answered || len(status) > 0 && strings.HasPrefix(status[0].Text, "Click")
		})
		if m.assertKept(answered); answered {
			gone(m.Site)
		} else {
			m.take(m.steps)
		}
		assert.Equal(m, m.want, picked(m.Site))
	})
}

func TestLeavingTheSiteEndsASession(t *testing.T) {
	atEachStep(t, func(m *moment) {
		m.Go(m.Other + "/1")
		state := m.Outcome()
		if m.assertKept(state.Status == agent.Done); state.Status == agent.Done {
			assert.Equal(m, m.want, picked(m.Site))
		} else {
			assert.Equal(m, "Navigated", state.Errors[0].Code)
		}
		gone(m.Site)
		h.Control(m).Eval(fmt.Sprintf("chrome.tabs.goBack(%d)", m.ID))
		h.Control(m).Gives(m.URL+"/0 complete", "chrome.tabs.get(%s).then(tab => tab.url + ' ' + tab.status)", m.ID)
		gone(m.Site)
	})
}

func TestClosingTheTabEndsASession(t *testing.T) {
	atEachStep(t, func(m *moment) {
		if m.done == 0 && m.mode == agent.List {
			h.StopWorker(m) // the closing has to wake it
		}
		h.Control(m).Eval("chrome.tabs.remove(%s)", m.ID)
		var state *agent.State
		h.Until(m, "no session, or a failed one", func() (any, bool) {
			state = m.State()
			return state, state == nil || state.Status == agent.Failed
		})
		if m.assertKept(state == nil); state != nil {
			assert.Equal(m, "TabClosed", state.Errors[0].Code)
		}
	})
}
