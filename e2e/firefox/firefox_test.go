// Package firefox_test runs the built extension in real Firefox.
package firefox_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

const shop = `<!doctype html><title>Shop</title><script src="/listen.js"></script>
<main>
  <button>Back</button> <button data-testid="pay"><b>Pay</b></button>
  <ul><li><a href="/1">Tea</a><li><a href="/2">Jam</a><li><a href="/3">Rye</a></ul>
  <iframe title="Card" src="/card"></iframe>
</main>`

const listen = `window.heard = []; for (const type of ['pointerdown', 'mousedown', 'click']) addEventListener(type, () => heard.push(type), true);`

func serve(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect || r.URL.IsAbs():
		http.Error(w, "this proxy leads nowhere", http.StatusForbidden)
	case r.URL.Path == "/listen.js":
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, listen)
	case r.URL.Path == "/card":
		_, _ = io.WriteString(w, `<!doctype html><input name="card" style="position: fixed; inset: 0; width: 100%; height: 100%">`)
	case r.URL.Path == "/strict":
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		fallthrough
	default:
		_, _ = io.WriteString(w, shop)
	}
}

// ask is the expression for the result of a message that an extension page sends to the worker.
func ask(kind, payload string) string {
	return fmt.Sprintf(`await chrome.runtime.sendMessage({ type: %q, payload: %s }).then(JSON.parse).then(({ result, error }) => {
		if (error) throw new Error(error.message);
		return result;
	})`, kind, payload)
}

func TestTheExtension(t *testing.T) {
	extension := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "go", "run", "../../build", "firefox-into", extension).CombinedOutput()
	require.NoError(t, err, "%s", output)

	t.Run("passes the store's linter", func(t *testing.T) {
		t.Parallel()
		lint := exec.CommandContext(t.Context(), "npx", "--no", "--", "web-ext", "lint", "--no-config-discovery", "--source-dir", extension)
		lint.Env = append(os.Environ(), "NO_UPDATE_NOTIFIER=1", "npm_config_update_notifier=false")
		output, err := lint.CombinedOutput()
		require.NoError(t, err, "%s", output)
	})
	t.Run("picks with the pointer", func(t *testing.T) {
		t.Parallel()
		picks(t, extension)
	})
}

func picks(t *testing.T, extension string) {
	site := httptest.NewServer(http.HandlerFunc(serve))
	t.Cleanup(site.Close)
	browser := launch(t, site.Listener.Addr().(*net.TCPAddr).Port)
	browser.call(t, "webExtension.install", object{"extensionData": object{"type": "path", "path": extension}}, nil)
	const popupURL = "moz-extension://" + extensionHost + "/popup.html"
	popup, page := browser.open(t, popupURL), browser.open(t, "about:blank")

	for _, policy := range []string{"open", "strict"} {
		t.Run(policy, func(t *testing.T) {
			popup.t, page.t = t, t
			page.navigate(site.URL + "/" + policy)
			pick := func(mode agent.Mode, input func()) (best selector.Candidate, tabID int) {
				session := evaluate[struct {
					SessionID string
					TabID     int
				}](popup, ask("bg:startPickerSession", fmt.Sprintf("{ urlContains: '%s/%s', mode: %q }", site.URL, policy, mode)))
				input()
				final := await[agent.Final](popup, fmt.Sprintf("(%s).finalResult", ask("bg:getSessionState", fmt.Sprintf("{ sessionId: %q }", session.SessionID))))
				require.NotNil(t, final.BestSelector, final.Note)
				return *final.BestSelector, session.TabID
			}

			best, tabID := pick(agent.Single, func() { page.click("document.querySelector('b')") })
			require.Contains(t, best.Selector, `data-testid="pay"`)
			popup.navigate(fmt.Sprintf("%s?tabId=%d", popupURL, tabID))
			require.Contains(t, await[string](popup, "document.querySelector('.candidate:has(.count)')?.textContent"), "pay")

			best, _ = pick(agent.Single, func() { page.click("document.querySelector('iframe')") })
			require.Contains(t, best.Selector, "card")
			require.Len(t, best.Frames, 1)

			best, _ = pick(agent.List, func() {
				page.click("document.querySelector('a')")
				page.pressEnter()
			})
			require.Equal(t, []string{"Tea", "Jam", "Rye"}, evaluate[[]string](page, fmt.Sprintf("[...document.querySelectorAll(%q)].map((a) => a.text)", best.Selector)))
			require.Empty(t, evaluate[[]string](page, "heard"), "the page heard the picking clicks")
		})
	}
}
