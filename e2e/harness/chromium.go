package harness

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/extensions"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

// Browser is the context from which Chromium's tabs are opened.
var Browser context.Context

// Main is the TestMain of a package that runs in Chromium.
func Main(m *testing.M) {
	withBuild("chrome", func() (err error) {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		offline := chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
		if Browser, Extension, err = chrome.WithExtension(ctx, Dir, true, chromedp.WindowSize(1100, 800), offline); err != nil {
			return err
		}
		control = chromium{Browser}
		if err = awaitExtension(); err == nil {
			m.Run()
		}
		return errors.Join(err, chromedp.Cancel(Browser))
	})
}

// awaitExtension opens the control page, and waits until the worker has set itself up, which ends
// with its menu. Any document of the extension's has its API; this one runs no script of its own.
func awaitExtension() error {
	ctx, cancel := context.WithTimeout(Browser, patience)
	defer cancel()
	return chromedp.Do(ctx, chromedp.Navigate(Extension+"/manifest.json"), chromedp.Evaluate[chromedp.Void](
		`(async () => { while (await chrome.contextMenus.update('list', {}).catch(() => true)) await new Promise(r => setTimeout(r, 20)) })()`,
		chromedp.EvalAwaitPromise))
}

type chromium struct{ ctx context.Context }

func (chromium) open(t testing.TB) driver {
	ctx, closeTab := chromedp.NewContext(Browser)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	tab := Tab{t, chromium{ctx}}
	Do(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	Do(tab, page.BringToFront, cdp.Empty{})
	return tab.driver
}

func (c chromium) navigate(t testing.TB, address string) { Tab{t, c}.Run(chromedp.Navigate(address)) }

func (c chromium) evaluate(t testing.TB, script string) []byte {
	t.Helper()
	reply := Do(Tab{t, c}, runtime.Evaluate, runtime.EvaluateParams{Expression: script, AwaitPromise: new(true), ReturnByValue: new(true)})
	if thrown := reply.ExceptionDetails; thrown != nil {
		require.Fail(t, "the script threw", "%s\n%+v", script, thrown.Exception)
	}
	return reply.Result.Value
}

// move first shows the tab, since a hidden one draws no frame and so is slow to take the mouse.
func (c chromium) move(t testing.TB, to Point) {
	Do(Tab{t, c}, page.BringToFront, cdp.Empty{})
	Tab{t, c}.Run(chromedp.MouseEvent("mouseMoved", to.X, to.Y))
}

func (c chromium) click(t testing.TB, at Point) { Tab{t, c}.Run(chromedp.MouseClickXY(at.X, at.Y)) }

var keyCodes = map[string]int64{"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35}

func (c chromium) key(t testing.TB, key string, down bool) {
	event := input.DispatchKeyEventParams{Type: "keyUp", Key: key, Code: key, WindowsVirtualKeyCode: keyCodes[key]}
	if down {
		event.Type = "keyDown"
	}
	if down && key == "Enter" {
		event.Text = "\r"
	} else if down && len(key) == 1 {
		event.Text = key
	}
	Do(Tab{t, c}, input.DispatchKeyEvent, event)
}

// Context returns the tab's chromedp context.
func (tab Tab) Context() context.Context { return tab.driver.(chromium).ctx }

// Do runs a DevTools command.
func Do[P, R any](tab Tab, command cdp.Command[P, R], params P) R {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.Context(), patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	require.NoError(tab, err)
	return result
}

// Run runs chromedp actions.
func (tab Tab) Run(actions ...chromedp.Action[chromedp.Void]) {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.Context(), patience)
	defer cancel()
	require.NoError(tab, chromedp.Do(ctx, actions...))
}

// Attach waits for the page or worker whose address ends in this. The function lets go of it.
func Attach(t testing.TB, ending string) (found Tab, detach func()) {
	Until(t, "a target at "+ending, func() (any, bool) {
		targets, err := chromedp.Targets(Browser)
		require.NoError(t, err)
		for _, target := range targets {
			if strings.HasSuffix(target.URL, ending) && detach == nil {
				var ctx context.Context
				ctx, detach = chromedp.NewContext(Browser, chromedp.WithTargetID(target.TargetID), chromedp.WithDetachOnCancel())
				require.NoError(t, chromedp.Do(ctx))
				found = Tab{t, chromium{ctx}}
			}
		}
		return len(targets), detach != nil
	})
	t.Cleanup(detach)
	return found, detach
}

// InWorker wakes the worker and evaluates a script in it.
func InWorker[T any](t testing.TB, script string, args ...any) T {
	t.Helper()
	Try(t, protocol.GetSessionState.Name, nil)
	worker, detach := Attach(t, Extension+"/worker.js")
	defer detach()
	return Eval[T](worker, script, args...)
}

// StopWorker stops the worker, as the browser does when it is idle.
func StopWorker(t testing.TB) {
	tab := Control(t)
	Do(tab, serviceworker.Enable, cdp.Empty{})
	Do(tab, serviceworker.StopAllWorkers, cdp.Empty{})
	Do(tab, serviceworker.Disable, cdp.Empty{})
}

// Reinstall removes the extension, with all that it stored, and installs it again, for incognito tabs too.
func Reinstall(t testing.TB) {
	Control(t).Go("about:blank")
	_, err := chromedp.CallBrowser(Browser, extensions.Uninstall, extensions.UninstallParams{ID: path.Base(Extension)})
	require.NoError(t, err)
	_, err = chromedp.CallBrowser(Browser, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: Dir, EnableInIncognito: new(true)})
	require.NoError(t, err)
	require.NoError(t, awaitExtension())
}

// Upload gives a file input a file with this text.
func (tab Tab) Upload(selector, text string) {
	file := filepath.Join(tab.TempDir(), "upload")
	require.NoError(tab, os.WriteFile(file, []byte(text), 0o600))
	tab.Run(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file}))
}

// Download clicks a button, and returns the file of this name that it saves.
func (tab Tab) Download(button, name string) (data []byte) {
	tab.Helper()
	dir := tab.TempDir()
	Do(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	tab.ClickOn(button)
	Until(tab, name, func() (_ any, saved bool) {
		data, _ = os.ReadFile(filepath.Join(dir, name))
		return nil, len(data) > 0
	})
	return data
}

// Clipboard returns what was last copied.
func (tab Tab) Clipboard() string {
	_, err := chromedp.CallBrowser(Browser, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted",
	})
	require.NoError(tab, err)
	return Eval[string](tab, "navigator.clipboard.readText()")
}

// Accessible runs axe-core in both themes.
func (tab Tab) Accessible() {
	tab.Helper()
	if tab.Eval("'axe' in window") == false {
		axe, err := os.ReadFile(filepath.Join(Root(), "node_modules/axe-core/axe.min.js"))
		require.NoError(tab, err, "run npm ci")
		tab.Eval(string(axe) + ";0")
	}
	Do(tab, page.BringToFront, cdp.Empty{})
	backgrounds := map[any]bool{}
	for _, theme := range []string{"light", "dark"} {
		Do(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		assert.Empty(tab, tab.Eval(`axe.run().then(r => r.violations.map(v => v.id + ': ' + v.nodes[0].html))`), theme)
		backgrounds[tab.Eval("getComputedStyle(document.body).backgroundColor")] = true
	}
	assert.Len(tab, backgrounds, 2)
}
