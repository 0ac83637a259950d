package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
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

// firefoxHost replaces the random one that Firefox gives each install.
const firefoxHost = "0f1e2d3c-4b5a-4678-8796-a5b4c3d2e1f0"

// preferences keep Firefox from making requests of its own. Any that is left goes to a proxy that
// the test runs, and loopback bypasses it.
func preferences(proxyPort int) Fields {
	return Fields{
		"app.update.disabledForTesting": true, "extensions.update.enabled": false, "media.gmp-manager.updateEnabled": false,
		"toolkit.telemetry.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "datareporting.healthreport.uploadEnabled": false,
		"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false, "app.normandy.enabled": false,
		"network.dns.disablePrefetch": true, "network.trr.mode": 5, "dom.push.connection.enabled": false,
		"network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.http": "127.0.0.1", "network.proxy.http_port": proxyPort,
		"network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": proxyPort,
		"extensions.webextensions.uuids": fmt.Sprintf(`{"holdfast@holdfast-dev.github.io": %q}`, firefoxHost),
	}
}

// MainInFirefox is the TestMain of a package that runs in Firefox.
func MainInFirefox(m *testing.M) {
	withBuild("firefox", func() error {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		proxy := httptest.NewServer(http.NotFoundHandler())
		defer proxy.Close()
		// Firefox's children may write here for a moment after it has ended, so removing it may fail.
		profile, err := os.MkdirTemp("", "holdfast-firefox")
		if err != nil {
			return err
		}
		defer os.RemoveAll(profile)
		process, err := startFirefox(ctx, profile, proxy.Listener.Addr().(*net.TCPAddr).Port)
		if err != nil {
			return err
		}
		if err = connectFirefox(ctx, profile); err == nil {
			m.Run()
		}
		stop()
		_ = process.Wait() // it was killed
		return err
	})
}

func startFirefox(ctx context.Context, profile string, proxyPort int) (*exec.Cmd, error) {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	var lines strings.Builder
	for name, value := range preferences(proxyPort) {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&lines, "user_pref(%q, %s);\n", name, encoded)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(lines.String()), 0o600); err != nil {
		return nil, err
	}
	// System access is what lets a driver into an extension's own pages.
	process := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-system-access")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	return process, process.Start()
}

// connectFirefox installs the extension, and opens the control page.
func connectFirefox(ctx context.Context, profile string) error {
	var server struct {
		Port int `json:"ws_port"`
	}
	for start := time.Now(); server.Port == 0 && time.Since(start) < 2*patience; time.Sleep(glance) {
		written, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		_ = json.Unmarshal(written, &server) // it is not written yet
	}
	socket, _, err := websocket.Dial(ctx, fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil) //nolint:bodyclose // the socket owns the body
	if err != nil {
		return fmt.Errorf("connecting to Firefox: %w", err)
	}
	socket.SetReadLimit(-1)
	f := &firefox{socket: socket}
	control, Extension = f, "moz-extension://"+firefoxHost
	return cmp.Or(
		f.call("session.new", Fields{"capabilities": Fields{}}, nil),
		f.call("webExtension.install", Fields{"extensionData": Fields{"type": "path", "path": Dir}}, nil),
		f.call("browsingContext.create", Fields{"type": "window"}, f),
		f.load(Extension+"/options.html"),
	)
}

// firefox is a tab in a window of its own, so that it is never in the background. It is driven over WebDriver BiDi.
type firefox struct {
	socket  *websocket.Conn
	Context string
}

// call runs a command. No event is subscribed to, so the next message is its reply.
func (f *firefox) call(method string, params Fields, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	defer cancel()
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	err := cmp.Or(wsjson.Write(ctx, f.socket, Fields{"id": 1, "method": method, "params": params}), wsjson.Read(ctx, f.socket, &reply))
	if err == nil && reply.Error != "" {
		err = fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return err
}

func (f *firefox) open(t testing.TB) driver {
	opened := &firefox{socket: f.socket}
	require.NoError(t, f.call("browsingContext.create", Fields{"type": "window"}, opened))
	t.Cleanup(func() { assert.NoError(t, f.call("browsingContext.close", Fields{"context": opened.Context}, nil)) })
	return opened
}

func (f *firefox) load(address string) error {
	return f.call("browsingContext.navigate", Fields{"context": f.Context, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) navigate(t testing.TB, address string) { require.NoError(t, f.load(address)) }

func (f *firefox) evaluate(t testing.TB, script string) []byte {
	t.Helper()
	var ran struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	require.NoError(t, f.call("script.evaluate", Fields{
		"expression": "(async () => JSON.stringify(await (" + script + ")))()", "target": Fields{"context": f.Context}, "awaitPromise": true,
	}, &ran))
	require.Empty(t, ran.ExceptionDetails.Text, script)
	return []byte(ran.Result.Value)
}

func (f *firefox) act(t testing.TB, device string, actions ...Fields) {
	require.NoError(t, f.call("input.performActions", Fields{"context": f.Context, "actions": []Fields{{"type": device, "id": device, "actions": actions}}}, nil))
}

func (f *firefox) move(t testing.TB, to Point) {
	f.act(t, "pointer", Fields{"type": "pointerMove", "x": int(to.X), "y": int(to.Y)})
}

func (f *firefox) click(t testing.TB, _ Point) {
	f.act(t, "pointer", Fields{"type": "pointerDown", "button": 0}, Fields{"type": "pointerUp", "button": 0})
}

var webDriverKeys = map[string]string{"Enter": "\uE006", "Escape": "\uE00C", "ArrowUp": "\uE013"}

func (f *firefox) key(t testing.TB, key string, down bool) {
	phase := "keyUp"
	if down {
		phase = "keyDown"
	}
	f.act(t, "key", Fields{"type": phase, "value": cmp.Or(webDriverKeys[key], key)})
}
