package popup_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const paying = `<form><input type=hidden value=hunter2><input value=hunter2><button type=button id=pay>Pay</button></form><a href="?s=hunter2">Help</a>`

// withBackend returns a scene and its popup, once the backend's address has been typed into the options.
func withBackend(t *testing.T, team *mock.Backend) (*scene, tab) {
	s := newScene(t, paying)
	t.Cleanup(func() { s.send("bg:setBackend", fields{"url": ""}) })
	s.options.fill("#backend [name=url]", team.URL)
	s.options.click("#backend form button")
	s.options.shows("#backend .account", "127.0.0.1")
	return s, s.popup()
}

func (p tab) counts(want int, count func() int) {
	p.Helper()
	p.until(func() any { return count() }, func(got any) bool { return got == want }, want)
}

func TestBackendKeyUsageFeedbackAndWhatWasSent(t *testing.T) {
	model := mock.NewModel(t, mock.Reply{Selectors: []string{"form > *", "a[["}}, mock.Reply{Selectors: []string{"form > :last-child"}})
	team := mock.NewBackend(t, server.Config{Model: model.Through(t, "anthropic")})
	key := team.Key(t, "ci", 1)
	s, p := withBackend(t, team)
	p.fill("[name=key]", "hf_wrong")
	p.click("Use key")
	p.shows(".toast", "does not know this key")
	p.accessible()
	p.fill("[name=key]", key)
	p.click("Use key")
	p.shows(".account", "0 of 1 this month")

	s.pick(p, "Pick", "#pay")
	p.shows(".consultation", "nothing sturdier")
	p.shows(".account", "1 of 1 this month")
	p.click("Good result")
	p.gives("true", `document.querySelector('[aria-label="Good result"]').ariaPressed`)
	p.accessible()
	ratings, err := team.Store.Ratings()
	require.NoError(t, err)
	require.Len(t, ratings, 1)
	assert.Equal(t, wire.Up, ratings[0].Value)

	sent := open(t, p.eval(`document.querySelector('.consultation a').href`).(string))
	sent.shows("#backend pre", `element_id="el-1"`)
	sent.shows("#backend summary", "request 4")
	sent.accessible()
	assert.NotContains(t, fmt.Sprint(sent.eval("document.body.textContent"), model.Requests()), "hunter2")
	assert.NotContains(t, fmt.Sprint(s.send("bg:initializeAuth", nil)), key)
	assert.Equal(t, "refused", s.options.eval(`chrome.scripting.executeScript({target: {tabId: %s},
		func: async () => { try { return await chrome.storage.local.get() } catch { return 'refused' } }}).then(all => all[0].result)`, s.tabID))

	s.pick(p, "Pick", "#pay")
	p.shows(".consultation", "allowance of 1 is used up")
	team.Stop()
	s.pick(p, "Pick", "#pay")
	p.shows(".consultation", "could not be reached")
	p.shows("code", "#pay")
}

func TestBackendThatIsSlowCanBeCancelledAndOutlastsTheWorker(t *testing.T) {
	hold := make(chan struct{})
	model := mock.NewModel(t, mock.Reply{Hold: hold, Text: "Nothing to add."})
	asked := func() int { return len(model.Requests()) }
	s, p := withBackend(t, mock.NewBackend(t, server.Config{Model: model.Through(t, "openai")}))
	s.pick(p, "Pick", "#pay")
	p.counts(1, asked)
	p.shows("code", "#pay")
	p.click(".consultation button")
	p.shows(".consultation", "cancelled")
	p.counts(1, model.Abandoned)

	s.pick(p, "Pick", "#pay")
	p.counts(2, asked)
	s.page.run(call(serviceworker.Enable, cdp.Empty{}), call(serviceworker.StopAllWorkers, cdp.Empty{}))
	p.counts(2, model.Abandoned)
	close(hold)
	p = s.popup()
	p.shows(".consultation", "nothing sturdier")
	p.shows(".account", "2 this month")
}

func TestBackendSignIn(t *testing.T) {
	s, p := withBackend(t, mock.NewBackend(t, server.Config{SignIn: mock.NewIssuer(t).SignIn()}))
	p.click("Sign in")
	p.shows(".account", mock.Email)
	generated := s.send("bg:generate", fields{"tabId": s.tabID, "mode": "single", "picks": []fields{{"selector": "#pay"}}})
	assert.Contains(t, generated.(fields)["note"], "The backend")
	p.click("Sign out")
	p.shows(".account", "Sign in to")
}
