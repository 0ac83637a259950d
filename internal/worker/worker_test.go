package worker_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/worker"
)

func TestAContentScriptMaySendOnlyThePickersMessages(t *testing.T) {
	w := newBrowser().wake()
	var allowed []string
	for name := range protocol.Definitions {
		if try(t, w, scriptIn(1), name, "7").Name == fault.InvalidPayload {
			allowed = append(allowed, name)
		}
	}
	assert.ElementsMatch(t, []string{"bg:pickerEvent", "bg:savePicks", "bg:startAgent", "bg:reportPickerError", "bg:callFrame", "bg:callAllFrames"}, allowed)
	assert.Equal(t, protocol.Forbidden, try(t, w, scriptIn(1), "bg:callFrame", "{}").Name, "its page has no module")
	assert.Equal(t, protocol.Forbidden, try(t, w, popup, "on:installed", "null").Name)
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	w := newBrowser().wake()
	for payload, want := range map[string]fault.Error{
		`[]`:                                  {Name: "InvalidPayload", Message: "must be an object, not array"},
		`{"tabId": "1"}`:                      {Name: "InvalidPayload", Message: "tabId must be a number, not string"},
		`{"urlContain": "cart"}`:              {Name: "InvalidPayload", Message: `unknown field "urlContain"`},
		`{"picks": [{"path": [-1]}]}`:         {Name: "InvalidPayload", Message: "not -1"},
		`{"urlContains": "CART"}`:             {Name: "InvalidPayload", Message: `use "single" or "list"`},
		`{"urlContains": "shop.test"}`:        {Name: "Ambiguous", Message: "https://shop.test/help"},
		`{"urlContains": "other.test"}`:       {Name: "NoTab", Message: "other.test"},
		`{"tabId": 9, "urlContains": "cart"}`: {Name: "NoTab", Message: "no tab 9"},
		`{"tabId": 3}`:                        {Name: "CannotScript", Message: "switch to an http"},
	} {
		got := try(t, w, popup, "bg:generate", payload)
		assert.Equal(t, want.Name, got.Name, payload)
		assert.Contains(t, got.Message, want.Message)
		assert.NotContains(t, got.Message, "secret")
	}
}

func start(t *testing.T, w *worker.Worker, tabID int) string {
	started, err := protocol.StartPickerSessionForTab.Send(t.Context(), w, protocol.StartRequest{TabChoice: protocol.TabChoice{TabID: tabID}, Mode: agent.List})
	require.NoError(t, err)
	return started.SessionID
}

func state(t *testing.T, w *worker.Worker, choice protocol.SessionChoice) *agent.State {
	found, err := protocol.GetSessionState.Send(t.Context(), w, choice)
	require.NoError(t, err)
	return found
}

func TestAPanicFailsOneRequest(t *testing.T) {
	w := newBrowser().wake()
	got := try(t, w, popup, "bg:generate", `{"tabId": 1, "mode": "single", "picks": [{"path": [0]}]}`)
	assert.Equal(t, fault.Internal, got.Name)
	assert.Contains(t, got.Message, "a bug")
	assert.NotEmpty(t, start(t, w, 1))
}

func TestTabsAreListedAgainOnlyAfterOneChanged(t *testing.T) {
	b := newBrowser()
	w, cart := b.wake(), protocol.TabChoice{URLContains: "cart"}
	tabOf := func(choice protocol.TabChoice) int {
		started, err := protocol.StartPickerSessionForTab.Send(t.Context(), w, protocol.StartRequest{TabChoice: choice, Mode: agent.Single})
		require.NoError(t, err)
		return started.TabID
	}
	for range 3 {
		assert.Equal(t, 1, tabOf(cart))
	}
	assert.Equal(t, 1, b.queries)
	b.tabs[0].URL, b.tabs[1].URL = b.tabs[1].URL, b.tabs[0].URL
	require.Zero(t, try(t, w, runtime, "on:tabUpdated", `{"tabId": 1}`))
	assert.Equal(t, 2, tabOf(cart))
}

func TestSessionsOutliveTheWorkerAndBelongToTheirTab(t *testing.T) {
	b := newBrowser()
	first, second := start(t, b.wake(), 1), start(t, b.wake(), 2)
	w := b.wake()
	assert.Equal(t, second, state(t, w, protocol.SessionChoice{}).SessionID)
	report := fmt.Sprintf(`{"sessionId": %q, "error": {"name": "TooLarge", "message": "too large"}}`, first)
	assert.Equal(t, worker.NoSession, try(t, w, scriptIn(2), "bg:reportPickerError", report).Name)
	require.Zero(t, try(t, w, scriptIn(1), "bg:reportPickerError", report))
	failed := state(t, b.wake(), protocol.SessionChoice{SessionID: first})
	assert.Equal(t, "TooLarge", failed.Errors[0].Code)
	assert.Equal(t, "https://shop.test/cart", failed.Page.URL)
}

func TestASessionFollowsAReplacedTab(t *testing.T) {
	b := newBrowser()
	id := start(t, b.wake(), 1)
	w := b.wake()
	require.Zero(t, try(t, w, runtime, "on:tabRemoved", `{"tabId": 1, "replacedBy": 2}`))
	moved := state(t, w, protocol.SessionChoice{TabChoice: protocol.TabChoice{TabID: 2}})
	assert.Equal(t, []any{id, agent.Picking, "https://shop.test/help"}, []any{moved.SessionID, moved.Status, moved.Page.URL})
	assert.Nil(t, state(t, w, protocol.SessionChoice{TabChoice: protocol.TabChoice{TabID: 1}}))
}

func TestClosedTabsDoNotPileUpInStorage(t *testing.T) {
	b := newBrowser()
	w := b.wake()
	for id := 10; id < 110; id++ {
		b.Lock()
		b.tabs[0].ID = id
		b.Unlock()
		start(t, w, id)
		require.Zero(t, try(t, w, runtime, "on:tabRemoved", fmt.Sprintf(`{"tabId": %d}`, id)))
	}
	assert.Equal(t, "TabClosed", state(t, w, protocol.SessionChoice{}).Errors[0].Code)
	assert.Len(t, b.stored["session"], 21)
	assert.NotContains(t, fmt.Sprintf("%s", b.stored["session"]), "shop.test")
}

func submission(id string) string {
	return fmt.Sprintf(`{"state": {"sessionId": %q, "lastEvent": "1", "request": {"mode": "list"}}, "members": ["1.1"],
		"answer": {"candidates": [{"kind": "css", "selector": "li", "score": 0.9}]}}`, id)
}

func closing(id string) string { return fmt.Sprintf(`{"sessionId": %q, "action": "close"}`, id) }

func assertKeptOnce(t *testing.T, w *worker.Worker, id string) {
	t.Helper()
	all, err := protocol.BootstrapPopup.Send(t.Context(), w, protocol.BootstrapRequest{ForOptions: true})
	require.NoError(t, err)
	require.Len(t, all.History.Rows, 1)
	assert.Equal(t, id, all.History.Rows[0].ID)
}

func TestAnAnswerIsKeptWhereverTheWorkerStops(t *testing.T) {
	for calls, finished := int32(0), false; !finished; calls++ {
		b := newBrowser()
		id, dying := start(t, b.wake(), 1), &mortal{browser: b}
		dying.left.Store(calls)
		w := worker.New(dying, time.Now)
		refusal := try(t, w, scriptIn(1), "bg:startAgent", submission(id))
		try(t, w, scriptIn(1), "bg:pickerEvent", closing(id))
		finished = dying.left.Swap(0) >= 0

		if w = b.wake(); refusal.Name != "" { // the page sends again what got no reply
			require.Zero(t, try(t, w, scriptIn(1), "bg:startAgent", submission(id)))
		}
		require.Zero(t, try(t, w, scriptIn(1), "bg:pickerEvent", closing(id)))
		assert.Equal(t, agent.Done, state(t, w, protocol.SessionChoice{}).Status, "after %d calls", calls)
		assertKeptOnce(t, w, id)
	}
}

func TestAnAnswerIsKeptWhateverThePersonDoesNext(t *testing.T) {
	for name, next := range map[string]func(w *worker.Worker, id string) fault.Error{
		"picks again": func(w *worker.Worker, id string) fault.Error {
			return try(t, w, scriptIn(1), "bg:pickerEvent", fmt.Sprintf(`{"sessionId": %q, "action": "again"}`, id))
		},
		"closes the tab": func(w *worker.Worker, _ string) fault.Error {
			return try(t, w, runtime, "on:tabRemoved", `{"tabId": 1}`)
		},
	} {
		w := newBrowser().wake()
		id := start(t, w, 1)
		require.Zero(t, try(t, w, scriptIn(1), "bg:startAgent", submission(id)))
		require.Zero(t, next(w, id), name)
		assertKeptOnce(t, w, id)
	}
}
