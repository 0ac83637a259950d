// Package popup_test uses the popup and the options page in a real browser.
package popup_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/chrome"
)

const patience, glance = 30 * time.Second, 25 * time.Millisecond

var (
	root      context.Context
	extension string
)

func TestMain(m *testing.M) {
	if err := inBrowser(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func inBrowser(m *testing.M) error {
	dist, err := os.MkdirTemp("", "holdfast-popup")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dist)
	if out, err := exec.Command("go", "run", "../../build", "into", dist).CombinedOutput(); err != nil {
		return fmt.Errorf("building the extension: %w\n%s", err, out)
	}
	options, err := chrome.Options(true)
	if err != nil {
		return err
	}
	// A sign-in ends with a redirect to chromiumapp.org, which must not be looked up.
	options = append(options, chromedp.Flag("load-extension", dist), chromedp.Flag("host-resolver-rules", "MAP *.chromiumapp.org ~NOTFOUND"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	root, _ = chromedp.NewContext(allocator)
	for start := time.Now(); extension == "" && err == nil && time.Since(start) < patience; time.Sleep(glance) {
		if err = chromedp.Do(root); err == nil {
			targets, _ := chromedp.Targets(root)
			for _, target := range targets {
				if base, ok := strings.CutSuffix(target.URL, "/worker.js"); ok {
					extension = base
				}
			}
		}
	}
	if err == nil {
		m.Run()
	}
	return err
}

type step = chromedp.Action[chromedp.Void]

func call[P, R any](command cdp.Command[P, R], params P) step {
	return func(ctx context.Context, target *chromedp.Target) (chromedp.Void, error) {
		_, err := cdp.Call(ctx, target, command, params)
		return chromedp.Void{}, err
	}
}

var toFront = call(page.BringToFront, cdp.Empty{})

type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, address string) tab {
	ctx, closeTab := chromedp.NewContext(root)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	opened := tab{t, ctx}
	opened.run(call(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}), chromedp.Navigate(address))
	return opened
}

func (p tab) run(actions ...step) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p, chromedp.Do(ctx, actions...))
}

// eval returns what a script resolves to. Each %s in it is an argument, as JSON.
func (p tab) eval(script string, args ...any) (result any) {
	p.Helper()
	for _, arg := range args {
		encoded, _ := json.Marshal(arg)
		script = strings.Replace(script, "%s", string(encoded), 1)
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	reply, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: script, AwaitPromise: new(true), ReturnByValue: new(true)})
	require.NoError(p, err)
	require.Nil(p, reply.ExceptionDetails, "%v", reply.ExceptionDetails)
	_ = json.Unmarshal(reply.Result.Value, &result) // undefined is nil
	return result
}

func (p tab) until(read func() any, fits func(any) bool, wanted any) {
	p.Helper()
	for start := time.Now(); ; time.Sleep(glance) {
		got := read()
		if fits(got) {
			return
		}
		require.Less(p, time.Since(start), patience, "wanted %v, got %v, in %v", wanted, got, p.eval("document.body.innerText"))
	}
}

func (p tab) gives(want any, script string, args ...any) {
	p.Helper()
	p.until(func() any { return p.eval(script, args...) }, func(got any) bool { return assert.ObjectsAreEqual(want, got) }, want)
}

func (p tab) shows(selector, text string) {
	p.Helper()
	read := func() any {
		return p.eval(`[...document.querySelectorAll(%s)].map(e => e.textContent).join('\n')`, selector)
	}
	p.until(read, func(got any) bool { return strings.Contains(got.(string), text) }, text)
}

// centre waits for the element that has this selector, text or label.
func (p tab) centre(what string) (x, y float64) {
	p.Helper()
	var at any
	p.until(func() any {
		at = p.eval(`(what => {
			let e = [...document.querySelectorAll('button:enabled')].find(b => b.textContent === what || b.ariaLabel === what);
			try { e ??= document.querySelector(what) } catch {}
			e?.scrollIntoView({block: 'nearest'});
			const box = e?.getBoundingClientRect();
			return box && [box.x + box.width / 2, box.y + box.height / 2];
		})(%s)`, what)
		return at
	}, func(got any) bool { return got != nil }, what)
	return at.([]any)[0].(float64), at.([]any)[1].(float64)
}

func (p tab) click(what string) { p.Helper(); p.run(toFront, chromedp.MouseClickXY(p.centre(what))) }

func (p tab) hover(what string) {
	p.Helper()
	x, y := p.centre(what)
	p.run(toFront, chromedp.MouseEvent("mouseMoved", x, y))
}

func (p tab) press(keys string) { p.Helper(); p.run(chromedp.KeyEvent(keys)) }

func (p tab) fill(selector, text string) {
	p.Helper()
	p.click(selector)
	p.eval(`document.activeElement.select?.(); document.execCommand('insertText', false, %s)`, text)
}

func (p tab) upload(text string) {
	path := filepath.Join(p.TempDir(), "history.json")
	require.NoError(p, os.WriteFile(path, []byte(text), 0o600))
	p.run(chromedp.SetUploadFiles(chromedp.CSS("#import"), []string{path}))
}

func (p tab) download(button, name string) (data []byte) {
	p.Helper()
	dir := p.TempDir()
	p.run(call(browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))
	p.click(button)
	p.until(func() any { data, _ = os.ReadFile(filepath.Join(dir, name)); return len(data) }, func(got any) bool { return got != 0 }, name)
	return data
}

// boxes waits until the page shows this many highlights, which are in a closed shadow root.
func (p tab) boxes(want int) {
	p.Helper()
	var count func(n *cdp.Node, inside bool) int
	count = func(n *cdp.Node, inside bool) (sum int) {
		if inside {
			return 1
		}
		for _, child := range append(n.Children, n.ShadowRoots...) {
			sum += count(child, slices.Contains(n.Attributes, "boxes match"))
		}
		return sum
	}
	p.until(func() any {
		document, err := chromedp.Call(p.ctx, dom.GetDocument, dom.GetDocumentParams{Depth: new(int64(-1)), Pierce: new(true)})
		require.NoError(p, err)
		return count(document.Root, false)
	}, func(got any) bool { return got == want }, want)
}

// accessible runs axe-core in both themes.
func (p tab) accessible() {
	p.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	require.NoError(p, err, "run npm ci")
	if p.eval("'axe' in window") == false {
		p.eval(string(axe) + ";0")
	}
	backgrounds := map[any]bool{}
	for _, theme := range []string{"light", "dark"} {
		p.run(toFront, call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}}))
		assert.Empty(p, p.eval(`axe.run().then(r => r.violations.map(v => v.id + ': ' + v.nodes[0].html))`), theme)
		backgrounds[p.eval("getComputedStyle(document.body).backgroundColor")] = true
	}
	assert.Len(p, backgrounds, 2)
}

// scene is a web page and the options page, with nothing in the history and the default settings.
type scene struct {
	*testing.T
	page, options tab
	tabID         any
}

func newScene(t *testing.T, html string) *scene {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<!doctype html>", html)
	}))
	t.Cleanup(server.Close)
	s := &scene{T: t, options: open(t, extension+"/options.html"), page: open(t, server.URL+"/cart?step=2&access_token=hunter2")}
	s.tabID = s.options.eval(`chrome.tabs.query({}).then(all => all.find(tab => tab.url?.startsWith(%s)).id)`, server.URL)
	s.send("bg:clearHistory", fields{"named": true})
	s.send("bg:setPreference", fields{"tool": "css", "intent": "auto"})
	s.send("bg:saveSettings", fields{})
	return s
}

type fields = map[string]any

func (s *scene) send(message string, payload fields) any {
	s.Helper()
	reply := s.options.eval(`chrome.runtime.sendMessage({type: %s, payload: %s}).then(JSON.parse)`, message, payload).(fields)
	require.Nil(s, reply["error"])
	return reply["result"]
}

func (s *scene) stored() any { return s.options.eval("chrome.storage.local.get()") }

// popup opens the page's popup in a tab, and notes what it copies.
func (s *scene) popup() tab {
	p := open(s.T, fmt.Sprintf("%s/popup.html?tabId=%.0f", extension, s.tabID))
	p.eval(`window.close = () => { window.closing = true };
		const write = navigator.clipboard.writeText.bind(navigator.clipboard);
		navigator.clipboard.writeText = text => write(text).then(() => { window.copied = text })`)
	p.shows("h1", "Holdfast")
	return p
}

// pick uses a button of the popup, clicks an element, and waits until the pick is over.
func (s *scene) pick(p tab, button, element string) {
	s.Helper()
	p.eval("window.closing = false")
	p.click(button)
	p.gives(true, "closing")
	s.page.click(element)
	s.options.gives(true, `chrome.runtime.sendMessage({type: 'bg:getSessionState', payload: {tabId: %s}})
		.then(reply => ['done', undefined].includes(JSON.parse(reply).result?.status))`, s.tabID)
}

func (p tab) choose(menu, value string) {
	p.eval(`(menu => { menu.value = %s; menu.dispatchEvent(new Event('change')) })(document.querySelector(%s))`, value, `[aria-label="`+menu+`"]`)
}
