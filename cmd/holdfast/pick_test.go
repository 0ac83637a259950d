package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
	"github.com/stretchr/testify/require"
)

// scriptedBridge stands in for the extension. The tab's hint says what its person does.
const scriptedBridge = `let person, polls, cancelled = 0;
const answers = {
	'bg:startPickerSessionForTab': ({ urlContains }) => ((person = urlContains), (polls = 0), { sessionId: 's' }),
	'bg:cancelPickerSession': () => void cancelled++,
	'bg:getSessionState': ({ sessionId }) => polls++ == 0 || person == 'idles' ? { sessionId, status: 'picking' }
		: person == 'cancels' ? null
		: person == 'errs' ? { sessionId, status: 'error', errors: [{ code: 'Unreachable', message: 'closed root' }] }
		: { sessionId, status: 'done', correctSelectors: [{ kind: 'css', selector: '#after-' + cancelled, count: 1 }] },
};
globalThis.__holdfastBridge = { handle: async (type, payload) => ({ ok: true, result: answers[type](payload) }) };
chrome.runtime.onMessage.addListener(() => {});`

func TestPick(t *testing.T) {
	worker := tempFile(t, "worker.js", scriptedBridge)
	manifest := `{"manifest_version": 3, "name": "stand-in", "version": "1", "background": {"service_worker": "worker.js"}}`
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(worker), "manifest.json"), []byte(manifest), 0o600))
	t.Setenv("HOLDFAST_SESSION", "pick")
	defer holdfast(t, "close")
	succeed(t, "open", "about:blank", "--extension", filepath.Dir(worker))

	require.Equal(t, "#after-0", succeed(t, "pick", "--as", "css"))
	stopWorkers(t, debugAddress(t, "pick"))
	require.Equal(t, "#after-0", succeed(t, "pick", "--as", "css"), "an idle worker is woken")
	refuse(t, "Cancelled", "pick", "--tab", "cancels")
	require.Contains(t, refuse(t, "Unreachable", "pick", "--tab", "errs"), "closed root")
	refuse(t, "Timeout", "pick", "--tab", "idles", "--timeout", "200ms")
	require.Equal(t, "#after-1", succeed(t, "pick", "--as", "css"), "a pick that timed out was cancelled")
}

func stopWorkers(t *testing.T, address string) {
	allocator, release := remote.NewAllocator(t.Context(), "http://"+address)
	defer release()
	ctx, cancel := chromedp.NewContext(allocator)
	defer cancel()
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{serviceworker.Enable, serviceworker.StopAllWorkers} {
		_, err := chromedp.Call(ctx, command, cdp.Empty{})
		require.NoError(t, err)
	}
	require.Eventually(t, func() bool {
		targets, err := chromedp.Targets(ctx)
		return err == nil && !slices.ContainsFunc(targets, func(info *target.Info) bool { return strings.HasSuffix(info.URL, "/worker.js") })
	}, time.Minute, 20*time.Millisecond)
}
