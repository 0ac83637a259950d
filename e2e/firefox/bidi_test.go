package firefox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	patience = time.Minute
	poll     = 25 * time.Millisecond
	// extensionHost replaces the random one that Firefox gives each install.
	extensionHost = "0f1e2d3c-4b5a-4678-8796-a5b4c3d2e1f0"
)

type object = map[string]any

// preferences keep Firefox from making requests of its own. Any that is left goes to a proxy that
// the test runs, and loopback bypasses it.
func preferences(proxyPort int) object {
	return object{
		"app.update.disabledForTesting": true, "extensions.update.enabled": false, "media.gmp-manager.updateEnabled": false,
		"toolkit.telemetry.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "datareporting.healthreport.uploadEnabled": false,
		"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false, "app.normandy.enabled": false,
		"network.dns.disablePrefetch": true, "network.trr.mode": 5, "dom.push.connection.enabled": false,
		"network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.http": "127.0.0.1", "network.proxy.http_port": proxyPort,
		"network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": proxyPort,
		"extensions.webextensions.uuids": fmt.Sprintf(`{"holdfast@holdfast-dev.github.io": %q}`, extensionHost),
	}
}

// firefox is a headless Firefox, driven over WebDriver BiDi.
type firefox struct {
	socket *websocket.Conn
	lastID int
}

func launch(t *testing.T, proxyPort int) *firefox {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program, err = exec.LookPath("firefox")
	}
	require.NoError(t, err, "this test needs firefox-esr or firefox on the PATH")

	// Firefox's children may write here for a moment after it has ended, which t.TempDir takes for a failure.
	profile, err := os.MkdirTemp("", "holdfast-firefox")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(profile) })
	var lines strings.Builder
	for name, value := range preferences(proxyPort) {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&lines, "user_pref(%q, %s);\n", name, encoded)
	}
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(lines.String()), 0o600))

	// System access is what lets a driver into an extension's own pages.
	process := exec.CommandContext(t.Context(), program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-system-access")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	require.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() }) // the test's end kills it

	var server struct {
		Port int `json:"ws_port"`
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		written, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		require.NoError(c, err)
		require.NoError(c, json.Unmarshal(written, &server))
	}, patience, poll)
	socket, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil) //nolint:bodyclose // the socket owns the body
	require.NoError(t, err)
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	f := &firefox{socket: socket}
	f.call(t, "session.new", object{"capabilities": object{}}, nil)
	return f
}

// call runs a command. No event is subscribed to, so the next message is its reply.
func (f *firefox) call(t *testing.T, method string, params object, result any) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	f.lastID++
	require.NoError(t, wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params}))
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	require.NoError(t, wsjson.Read(ctx, f.socket, &reply), method)
	require.Empty(t, reply.Error, "%s: %s", method, reply.Message)
}

// tab is a page in a window of its own, so that it is never in the background.
type tab struct {
	*firefox
	t  *testing.T
	id string
}

func (f *firefox) open(t *testing.T, url string) tab {
	var created struct{ Context string }
	f.call(t, "browsingContext.create", object{"type": "window"}, &created)
	opened := tab{f, t, created.Context}
	opened.navigate(url)
	return opened
}

func (b tab) navigate(url string) {
	b.call(b.t, "browsingContext.navigate", object{"context": b.id, "url": url, "wait": "complete"}, nil)
}

// evaluate returns the JSON value of an expression, which may await.
func evaluate[T any](b tab, expression string) (value T) {
	b.t.Helper()
	var ran struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	b.call(b.t, "script.evaluate", object{
		"expression": "(async () => JSON.stringify((" + expression + ") ?? null))()", "target": object{"context": b.id}, "awaitPromise": true,
	}, &ran)
	require.Empty(b.t, ran.ExceptionDetails.Text, expression)
	require.NoError(b.t, json.Unmarshal([]byte(ran.Result.Value), &value))
	return value
}

// await returns an expression's value as soon as that is truthy.
func await[T any](b tab, expression string) T {
	b.t.Helper()
	return evaluate[T](b, fmt.Sprintf(`await (async () => {
		for (const began = Date.now(); Date.now() - began < %d; await new Promise((go) => setTimeout(go, %d))) {
			const value = %s;
			if (value) return value;
		}
		throw new Error('it never became true');
	})()`, (patience/2).Milliseconds(), poll.Milliseconds(), expression))
}

// click moves the pointer to the middle of an element, and presses and releases it there.
func (b tab) click(element string) {
	b.t.Helper()
	at := evaluate[[2]int](b, "(({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round))(("+element+").getBoundingClientRect())")
	b.act(object{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": at[0], "y": at[1]}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

func (b tab) pressEnter() {
	const enter = "\uE006"
	b.act(object{"type": "key", "id": "keyboard", "actions": []object{{"type": "keyDown", "value": enter}, {"type": "keyUp", "value": enter}}})
}

func (b tab) act(source object) {
	b.call(b.t, "input.performActions", object{"context": b.id, "actions": []object{source}}, nil)
}
