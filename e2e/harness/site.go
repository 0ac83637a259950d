package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Policy is a Content-Security-Policy.
type Policy string

// Under Relaxed a page hosts the picker itself. Strict forbids WebAssembly, so the worker does.
const (
	Relaxed Policy = ""
	Strict  Policy = "script-src 'unsafe-inline'"
)

// UnderBothPolicies runs a test twice.
func UnderBothPolicies(t *testing.T, test func(t *testing.T, policy Policy)) {
	t.Run("relaxed", func(t *testing.T) { test(t, Relaxed) })
	t.Run("strict", func(t *testing.T) { test(t, Strict) })
}

// Fields is a JSON object.
type Fields = map[string]any

// Site is a tab on pages that the test serves.
type Site struct {
	Tab
	ID int
	// URL is the server's origin, and Other a second site with the same pages.
	URL, Other string
}

// Serve opens the first of the pages, which are at /0, /1 and so on. OTHER in them is Site.Other.
func Serve(t testing.TB, policy Policy, pages ...string) *Site {
	site, mux := &Site{}, http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	site.URL, site.Other = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	for i, html := range pages {
		mux.HandleFunc(fmt.Sprint("/", i), func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Content-Security-Policy", string(policy))
			fmt.Fprint(w, "<!doctype html>", strings.ReplaceAll(html, "OTHER", site.Other))
		})
	}
	site.Tab = Open(t, site.URL+"/0")
	site.ID = Eval[int](Control(t), "chrome.tabs.query({}).then(all => all.find(tab => tab.url?.startsWith(%s)).id)", site.URL+"/")
	return site
}

// Reply is the answer to a message.
type Reply struct {
	OK     bool
	Result json.RawMessage
	Error  *fault.Error
}

// Try sends a message to the worker as the popup would.
func Try(t testing.TB, name string, payload any) Reply {
	t.Helper()
	return Eval[Reply](Control(t), "chrome.runtime.sendMessage({type: %s, payload: %s}).then(JSON.parse)", name, payload)
}

// Send sends a message that must succeed.
func Send[Request, Result any](t testing.TB, message protocol.Message[Request, Result], request Request) (result Result) {
	t.Helper()
	reply := Try(t, message.Name, request)
	require.Nil(t, reply.Error)
	require.NoError(t, json.Unmarshal(reply.Result, &result))
	return result
}

// Choice names the site's tab in a message.
func (s *Site) Choice() protocol.TabChoice { return protocol.TabChoice{TabID: s.ID} }

// Popup returns the address at which the site's popup opens in a tab.
func (s *Site) Popup() string { return fmt.Sprint(Extension, "/popup.html?tabId=", s.ID) }

// Start opens the picker, and returns the session's id.
func (s *Site) Start(mode agent.Mode) string {
	s.Helper()
	return Send(s, protocol.StartPickerSessionForTab, protocol.StartRequest{TabChoice: s.Choice(), Mode: mode}).SessionID
}

// State returns the state of the tab's session, or nil.
func (s *Site) State() *agent.State {
	return Send(s, protocol.GetSessionState, protocol.SessionChoice{TabChoice: s.Choice()})
}

// Outcome waits for the tab's session to end.
func (s *Site) Outcome() (state *agent.State) {
	s.Helper()
	Until(s, "a settled session", func() (any, bool) {
		state = s.State()
		return state, state != nil && state.FinalResult != nil
	})
	return state
}

// Settled waits for the tab's session to end in this status.
func (s *Site) Settled(status agent.Status) *agent.State {
	s.Helper()
	state := s.Outcome()
	require.Equal(s, status, state.Status, state.FinalResult.Note)
	return state
}
