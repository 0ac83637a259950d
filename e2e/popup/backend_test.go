package popup_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const paying = `<form><input type=hidden value=hunter2><input value=hunter2><button type=button id=pay>Pay</button></form><a href="?s=hunter2">Help</a>`

// withBackend returns a scene and its popup, once the backend's address has been typed into the
// options as people type it.
func withBackend(t *testing.T, html string, team *mock.Backend) (*scene, h.Tab) {
	s := newScene(t, html)
	t.Cleanup(func() { s.send("bg:setBackend", h.Fields{"url": ""}) })
	o := s.options()
	o.Fill("#backend [name=url]", strings.TrimPrefix(team.URL, "http://"))
	o.ClickOn("#backend form button")
	o.Reads("#backend .account", "127.0.0.1")
	return s, s.popup()
}

func counts(t *testing.T, want int, count func() int) {
	t.Helper()
	h.Until(t, fmt.Sprint(want), func() (any, bool) { return count(), count() == want })
}

func TestBackendKeyUsageFeedbackAndWhatWasSent(t *testing.T) {
	model := mock.NewModel(t, mock.Reply{Selectors: []string{"form > *", "a[["}}, mock.Reply{Selectors: []string{"form > :last-child"}})
	team := mock.NewBackend(t, server.Config{Model: model.Through(t, "anthropic")})
	key := team.Key(t, "ci", 1)
	s, p := withBackend(t, paying, team)
	p.Fill("[name=key]", "hf_wrong")
	p.ClickOn("Use key")
	p.Reads(".toast", "does not know this key")
	p.Accessible()
	p.Fill("[name=key]", key)
	p.ClickOn("Use key")
	p.Reads(".account", "0 of 1 this month")

	s.pick(p, "Pick", "#pay")
	p.Reads(".consultation", "nothing sturdier")
	p.Reads(".account", "1 of 1 this month")
	p.ClickOn("Good result")
	p.Gives("true", `document.querySelector('[aria-label="Good result"]').ariaPressed`)
	p.Accessible()
	ratings, err := team.Store.Ratings()
	require.NoError(t, err)
	require.Len(t, ratings, 1)
	assert.Equal(t, wire.Up, ratings[0].Value)

	sent := h.Open(t, p.Eval(`document.querySelector('.consultation a').href`).(string))
	sent.Reads("#backend pre", `element_id="el-1"`)
	sent.Reads("#backend summary", "request 4")
	sent.Accessible()
	assert.NotContains(t, fmt.Sprint(sent.Eval("document.body.textContent"), model.Requests()), "hunter2")
	assert.NotContains(t, s.send("bg:initializeAuth", nil), key)
	assert.Equal(t, "refused", h.Control(s).Eval(`chrome.scripting.executeScript({target: {tabId: %s},
		func: async () => { try { return await chrome.storage.local.get() } catch { return 'refused' } }}).then(all => all[0].result)`, s.page.ID))

	s.pick(p, "Pick", "#pay")
	p.Reads(".consultation", "allowance of 1 is used up")
	team.Stop()
	s.pick(p, "Pick", "#pay")
	p.Reads(".consultation", "could not be reached")
	p.Reads(".account", "Try again")
	assert.Equal(t, 1, strings.Count(h.Eval[string](p, "document.body.innerText"), "could not be reached"))
	p.Reads("code", "#pay")
	p.ClickOn("History")
	p.Reads(".account", "could not be reached")
}

func TestBackendThatIsSlowCanBeCancelledAndOutlastsTheWorker(t *testing.T) {
	hold := make(chan struct{})
	model := mock.NewModel(t, mock.Reply{Hold: hold, Text: "Nothing to add."})
	asked := func() int { return len(model.Requests()) }
	s, p := withBackend(t, paying, mock.NewBackend(t, server.Config{Model: model.Through(t, "openai")}))
	s.pick(p, "Pick", "#pay")
	counts(t, 1, asked)
	p.Reads("code", "#pay")
	p.ClickOn(".consultation button")
	p.Reads(".consultation", "cancelled")
	counts(t, 1, model.Abandoned)

	s.pick(p, "Pick", "#pay")
	counts(t, 2, asked)
	h.StopWorker(s)
	counts(t, 2, model.Abandoned)
	close(hold)
	p = s.popup()
	p.Reads(".consultation", "nothing sturdier")
	p.Reads(".account", "2 this month")
}

func TestBackendSignIn(t *testing.T) {
	s, p := withBackend(t, paying, mock.NewBackend(t, server.Config{SignIn: mock.NewIssuer(t).SignIn()}))
	p.ClickOn("Sign in")
	p.Reads(".account", mock.Email)
	generated := s.send("bg:generate", h.Fields{"tabId": s.page.ID, "mode": "single", "picks": []h.Fields{{"selector": "#pay"}}})
	assert.Contains(t, generated, `"note":"The backend`)
	p.ClickOn("Sign out")
	p.Reads(".account", "Sign in to")
}

func TestABackendsBetterAnswerReachesTheToolbarAndTheBridge(t *testing.T) {
	const better = `[data-testid="rule"]`
	hold := make(chan struct{})
	model := mock.NewModel(t, mock.Reply{Hold: hold, Selectors: []string{better}})
	s, p := withBackend(t, shop, mock.NewBackend(t, server.Config{Model: model.Through(t, "openai")}))
	s.pick(p, "Pick", "hr:nth-child(2)")
	s.page.Shows(".problem", "add data-testid")
	counts(t, 1, func() int { return len(model.Requests()) })
	// The engine would have found whatever the page had at the pick.
	s.page.Eval("document.querySelector('hr:nth-child(2)').dataset.testid = 'rule'")
	close(hold)
	p.Reads(".consultation", "added a selector")
	p.Reads(".candidate:first-child", better)
	s.page.Shows(".selector", better)
	s.page.Counts(".problem", 0)
	assert.NotContains(t, p.Eval("document.body.innerText"), "add data-testid")
	h.StopWorker(t)
	assert.Equal(t, better, s.page.State().FinalResult.BestSelector.Selector)
}

func TestABackendThatStopsBetweenIdentityAndUsageIsReportedOnce(t *testing.T) {
	var stopped atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == wire.IdentityPath:
			assert.NoError(t, json.NewEncoder(w).Encode(wire.Identity{Subject: "ann"}))
		case stopped.Load():
			panic(http.ErrAbortHandler)
		default:
			assert.NoError(t, json.NewEncoder(w).Encode(wire.Usage{}))
		}
	}))
	defer site.Close()
	s, _ := withBackend(t, paying, &mock.Backend{URL: site.URL})
	stopped.Store(true)
	p := s.popup()
	p.Reads(".account", "could not be reached")
	assert.Equal(t, 1, strings.Count(h.Eval[string](p, "document.body.innerText"), "could not be reached"))
}
