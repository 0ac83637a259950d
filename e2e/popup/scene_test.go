// Package popup_test uses the popup and the options page in a real browser.
package popup_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
)

func TestMain(m *testing.M) { h.Main(m) }

// scene is a web page, with nothing in the history and the default settings.
type scene struct {
	*testing.T
	page *h.Site
}

func newScene(t *testing.T, pages ...string) *scene {
	s := &scene{t, h.Serve(t, h.Relaxed, pages...)}
	s.page.Eval("history.replaceState(0, '', '?step=2&access_token=hunter2')")
	s.send("bg:clearHistory", h.Fields{"named": true})
	s.send("bg:setPreference", h.Fields{"tool": "css", "intent": "auto"})
	s.send("bg:saveSettings", h.Fields{})
	return s
}

// send returns the reply's JSON.
func (s *scene) send(message string, payload h.Fields) string {
	s.Helper()
	reply := h.Try(s, message, payload)
	require.Nil(s, reply.Error)
	return string(reply.Result)
}

func (s *scene) stored() h.Fields {
	return h.Eval[h.Fields](h.Control(s), "chrome.storage.local.get()")
}

func (s *scene) options() h.Tab { return h.Open(s, h.Extension+"/options.html") }

// popup opens the page's popup in a tab, and notes what it copies.
func (s *scene) popup() h.Tab {
	p := h.Open(s, s.page.Popup())
	p.Eval(`window.close = () => { window.closing = true };
		const write = navigator.clipboard.writeText.bind(navigator.clipboard);
		navigator.clipboard.writeText = text => write(text).then(() => { window.copied = text })`)
	p.Reads("h1", "Holdfast")
	return p
}

// start uses a button of the popup that starts the picker.
func (s *scene) start(p h.Tab, button string) {
	s.Helper()
	p.Eval("window.closing = false")
	p.ClickOn(button)
	p.Gives(true, "closing")
}

// pick starts the picker, clicks one element or a list's examples, and waits until the pick is over.
func (s *scene) pick(p h.Tab, button string, elements ...string) {
	s.Helper()
	s.start(p, button)
	for _, element := range elements {
		s.page.ClickOn(element)
	}
	if len(elements) > 1 {
		s.page.Press("Enter")
	}
	h.Until(s, "the pick to be over", func() (any, bool) {
		state := s.page.State()
		return state, state == nil || state.Status == agent.Done
	})
}

// boxes waits until the page shows this many highlights.
func (s *scene) boxes(want int) {
	s.Helper()
	s.page.Counts(".match .box", want)
}
