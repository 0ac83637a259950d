// Package firefox_test runs the built extension in real Firefox.
package firefox_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
)

func TestMain(m *testing.M) { h.MainInFirefox(m) }

const shop = `<title>Shop</title>
<script>heard = []; for (const type of ['pointerdown', 'mousedown', 'click']) addEventListener(type, () => heard.push(type), true)</script>
<main>
  <button>Back</button> <button data-testid="pay"><b>Pay</b></button>
  <ul><li><a href="/a">Tea</a><li><a href="/b">Jam</a><li><a href="/c">Rye</a></ul>
  <iframe title="Card" src="/1"></iframe>
</main>`

const card = `<input name="card" style="position: fixed; inset: 0; width: 100%; height: 100%">`

func TestTheStoresLinterPasses(t *testing.T) {
	t.Parallel()
	lint := exec.CommandContext(t.Context(), "npx", "--no", "--", "web-ext", "lint", "--no-config-discovery", "--source-dir", h.Dir)
	lint.Env = append(os.Environ(), "NO_UPDATE_NOTIFIER=1", "npm_config_update_notifier=false")
	output, err := lint.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestPickingWithThePointer(t *testing.T) {
	t.Parallel()
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, shop, card)
		s.Start(agent.Single)
		s.ClickOn("iframe")
		s.Shows(".selector", "card")
		assert.Len(t, s.Settled(agent.Done).FinalResult.BestSelector.Frames, 1)

		s.Start(agent.List)
		s.ClickOn("a")
		s.Press("Enter")
		assert.Equal(t, "Tea,Jam,Rye", s.Eval("[...document.querySelectorAll(%s)].map(a => a.text).join()", s.Shows(".selector", "").Text))

		s.Start(agent.Single)
		s.ClickOn("b")
		s.Shows(".selector", `data-testid="pay"`)
		s.Press("Escape")
		s.Counts(".layer", 0)
		assert.Empty(t, s.Eval("heard"), "the page heard the picking clicks")

		popup := h.Open(t, s.Popup())
		popup.Reads(".candidate:has(.count)", "pay")
		assert.Equal(t, "Shop", popup.Eval("chrome.storage.local.get().then(all => all.history.entries[0].title)"))
	})
}
