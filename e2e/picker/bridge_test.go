package picker_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func bridge(t *testing.T, name string, payload any) h.Reply {
	return h.InWorker[h.Reply](t, "__holdfastBridge.handle(%s, %s)", name, payload)
}

func single(s *h.Site, pick h.Fields) h.Fields {
	return h.Fields{"urlContains": s.URL + "/", "mode": "single", "picks": []any{pick}}
}

func TestTheExtensionsIDIsPinned(t *testing.T) {
	assert.Equal(t, "chrome-extension://malhhgialjmnckimghdelcbejgfgjobe", h.Extension)
}

func TestTheBridgeAnswersAndChangesNothing(t *testing.T) {
	s := h.Serve(t, h.Strict, shop+`<iframe id=pay src=OTHER/1></iframe>`, filled)
	everything := func() []any {
		return []any{s.Eval("document.documentElement.outerHTML"), h.Control(t).Eval("chrome.storage.local.get()"), s.State()}
	}
	before := everything()
	var result protocol.Generated
	reply := bridge(t, "bg:generate", single(s, h.Fields{"path": []any{0, 1, 1, "frame", 0, 1, 0}}))
	require.Nil(t, reply.Error)
	require.NoError(t, json.Unmarshal(reply.Result, &result))
	assert.Equal(t, []string{"#pay"}, result.Candidates[0].Frames)
	assert.Contains(t, string(bridge(t, "bg:relocate", h.Fields{"tabId": s.ID, "fingerprint": result.Fingerprint}).Result), `"found":true`)
	assert.Contains(t, string(bridge(t, "bg:snapshot", nil).Result), `"name":"Pay"`, "the active tab")
	assert.Equal(t, before, everything())
}

func TestBadInputGetsANamedError(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	refused := func(want fault.Name, name string, payload any) {
		t.Helper()
		reply := bridge(t, name, payload)
		require.NotNil(t, reply.Error)
		assert.Equal(t, want, reply.Error.Name, reply.Error.Message)
	}
	refused("UnknownMessageType", "bg:nothing", nil)
	refused("InvalidPayload", "bg:generate", "text")
	refused("NotFound", "bg:generate", single(s, h.Fields{"path": []any{0, 9}}))
	refused("NoTab", "bg:generate", h.Fields{"urlContains": "nowhere"})
	assert.Equal(t, "InvalidPayload", h.InWorker[string](t, "__holdfastBridge.handle('bg:generate', {tabId: 1n}).then(reply => reply.error.name)"))
	s.Go("chrome://version")
	refused("CannotScript", "bg:startPickerSessionForTab", h.Fields{"tabId": s.ID, "mode": "single"})

	pdf := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "%PDF-1.4\n") }))
	defer pdf.Close()
	s.Go(pdf.URL)
	refused("CannotScript", "bg:startPickerSessionForTab", h.Fields{"tabId": s.ID, "mode": "single"})
}

func TestAContentScriptMaySendOnlyWhatItNeeds(t *testing.T) {
	s := h.Serve(t, h.Relaxed, shop)
	assert.Equal(t, []string{"Forbidden"},
		h.InFrames[string](s, `() => chrome.runtime.sendMessage({type: 'bg:saveSettings', payload: {}}).then(reply => JSON.parse(reply).error.name)`))
	assert.Equal(t, []string{"refused"}, h.InFrames[string](s, `async () => { try { await chrome.storage.local.get() } catch { return 'refused' } }`))
}
