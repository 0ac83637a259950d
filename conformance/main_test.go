// Package conformance compares the engine with a real Chromium and with real Playwright.
package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/sample"
)

var (
	pageCount = flag.Int("pages", 8, "how many made-up pages each comparison takes")
	firstSeed = flag.Int("seed", 1, "the seed of the first page")
)

// shared is one tab, which Playwright and the engine both reach.
var shared struct {
	requests *json.Encoder
	replies  *json.Decoder
	endpoint string
	tab      *cdp.Tab
	site     string
	html     atomic.Value
}

func TestMain(m *testing.M) {
	if err := withBrowser(m); err != nil {
		log.Fatal(err)
	}
}

func withBrowser(m *testing.M) error {
	browser, err := chrome.Find()
	if err != nil {
		return err
	}
	profile, err := os.MkdirTemp("", "holdfast-conformance")
	if err != nil {
		return err
	}
	defer os.RemoveAll(profile)
	node := exec.Command("node", append([]string{"playwright.js", browser, profile}, chrome.Flags(true)...)...)
	node.Stderr = os.Stderr
	requests, err := node.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := node.StdoutPipe()
	if err != nil {
		return err
	}
	if err := node.Start(); err != nil {
		return fmt.Errorf("these tests need Node.js and `npm ci`: %w", err)
	}
	shared.requests, shared.replies = json.NewEncoder(requests), json.NewDecoder(replies)
	return errors.Join(withTab(m, profile), requests.Close(), node.Wait())
}

func withTab(m *testing.M, profile string) error {
	if err := call(nil, "", nil); err != nil {
		return fmt.Errorf("starting Playwright (run `npm ci` first): %w", err)
	}
	address, err := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
	if err != nil {
		return err
	}
	shared.endpoint = "http://127.0.0.1:" + strings.Fields(string(address))[0]
	ctx := context.Background()
	browser, err := cdp.Attach(ctx, shared.endpoint)
	if err != nil {
		return err
	}
	defer browser.Close()
	pages, err := browser.Targets(ctx, "page")
	if err != nil {
		return err
	}
	if shared.tab, err = browser.Tab(ctx, pages[0].TargetID); err != nil {
		return err
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, shared.html.Load())
	}))
	defer site.Close()
	shared.site = site.URL
	m.Run()
	return nil
}

// call runs the body of an async function of (page, input, paths) beside Playwright.
func call(result any, code string, input any) error {
	if err := shared.requests.Encode(map[string]any{"code": code, "input": input}); err != nil {
		return err
	}
	reply := struct {
		Result any
		Error  string
	}{Result: result}
	if err := shared.replies.Decode(&reply); err != nil || reply.Error == "" {
		return err
	}
	return errors.New(reply.Error)
}

// open shows the HTML, and returns an engine that has read it.
func open(t *testing.T, html string) *engine.Engine {
	t.Helper()
	shared.html.Store(html)
	require.NoError(t, call(nil, `await page.goto(input)`, shared.site))
	e := engine.New(shared.tab.Port())
	require.NoError(t, e.Top.Sync(t.Context()))
	return e
}

// inPage runs statements in the page's own world.
func inPage(t *testing.T, statements string) {
	t.Helper()
	require.NoError(t, call(nil, `await page.evaluate(input)`, "{"+statements+"}; undefined"))
}

// eachPage runs a test on each of the made-up pages.
func eachPage(t *testing.T, test func(*testing.T, *engine.Engine, sample.Dice)) {
	for seed := *firstSeed; seed < *firstSeed+*pageCount; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := sample.Seeded(seed)
			html := sample.Page(dice)
			if test(t, open(t, html), dice); t.Failed() {
				t.Logf("%q", html)
			}
		})
	}
}

func addresses(t *testing.T, frame *page.Frame, nodes ...*dom.Node) []string {
	t.Helper()
	all := []string{}
	for _, n := range nodes {
		path, err := json.Marshal(page.Element{Frame: frame, Node: n}.Path())
		require.NoError(t, err)
		all = append(all, string(path))
	}
	return all
}

// expectation is a locator, as JavaScript, and the addresses of what it must match.
type expectation struct {
	code string
	want []string
}

func inPlaywright(t *testing.T, expectations []expectation) {
	t.Helper()
	require.NotEmpty(t, expectations)
	var codes []string
	for _, e := range expectations {
		codes = append(codes, e.code)
	}
	var found [][]string
	require.NoError(t, call(&found, `return Promise.all(input.map((code) => paths(eval(code))))`, codes))
	for i, e := range expectations {
		same(t, e.want, found[i], e.code)
	}
}

func everyElement(t *testing.T, frame *page.Frame) []page.Element {
	t.Helper()
	all, err := sample.Everywhere(t.Context(), frame)
	require.NoError(t, err)
	return all
}

// same compares addresses in any order, because Playwright has its own across shadow roots.
func same(t *testing.T, ours, theirs []string, what string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(ours)), slices.Sorted(slices.Values(theirs))) {
		t.Errorf("%s\nours:   %s\ntheirs: %s", what, ours, theirs)
	}
}
