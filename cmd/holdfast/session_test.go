package main

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/session"
)

func sessionFolder(name string) string {
	return filepath.Join(os.Getenv(session.HomeVariable), "sessions", name)
}

// debugAddress returns where the browser that a session started listens.
func debugAddress(t testing.TB, name string) string {
	file, err := os.Open(filepath.Join(sessionFolder(name), "profile", "DevToolsActivePort"))
	require.NoError(t, err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	require.True(t, lines.Scan())
	return "127.0.0.1:" + lines.Text()
}

func closedAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return "http://" + listener.Addr().String()
}

func TestCloseEndsOnlyABrowserThatOpenStarted(t *testing.T) {
	site := servePages(t, map[string]string{"/owner": "<h1>Owner</h1>", "/guest": "<h1>Guest</h1>"})
	defer holdfast(t, "close", "--session", "owner")
	succeed(t, "open", site+"/owner", "--session", "owner")
	address := debugAddress(t, "owner")

	require.Equal(t, "Owner", succeed(t, "text", "h1", "--session", "guest", "--cdp", address))
	succeed(t, "open", site+"/guest", "--session", "guest", "--cdp", address)
	require.Equal(t, "Guest", succeed(t, "text", "h1", "--session", "guest"))
	require.Equal(t, "Owner", succeed(t, "text", "h1", "--session", "owner"), "the guest took a tab of its own")
	refuse(t, "Ambiguous", "text", "h1", "--session", "third", "--cdp", address)
	require.Equal(t, "Guest", succeed(t, "text", "h1", "--session", "third", "--cdp", address, "--tab", "/guest"))
	require.False(t, succeedAs[closed](t, "close", "--session", "guest").Ended)
	require.Equal(t, "Owner", succeed(t, "text", "h1", "--session", "owner"))

	require.True(t, succeedAs[closed](t, "close", "--session", "owner").Ended)
	require.NoDirExists(t, filepath.Join(sessionFolder("owner"), "profile"))
	refuse(t, "NoPage", "snapshot", "--session", "owner")
}

func TestRefsAreForgottenWithTheirPage(t *testing.T) {
	openPage(t, "<button>Go</button>")
	succeed(t, "snapshot")
	require.Equal(t, "Go", succeed(t, "text", "e1"))
	openPage(t, "<button>Go</button>")
	refuse(t, "UnknownRef", "text", "e1")
	require.NoFileExists(t, filepath.Join(sessionFolder("default"), "refs.json"))
}

func TestAnInterruptLeavesNoBrowser(t *testing.T) {
	recipe := tempFile(t, "recipe.json", `{"version": 1, "rows": "li", "fields": [{"name": "item"}]}`)
	for _, args := range [][]string{{"open"}, {"extract", recipe}} {
		t.Run(args[0], func(t *testing.T) {
			asked, hungUp := make(chan bool, 1), make(chan bool, 1)
			site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				asked <- true
				<-r.Context().Done()
				hungUp <- true
			}))
			defer site.Close()
			command := asProcess(append(args, site.URL, "--session", "interrupted")...)
			require.NoError(t, command.Start())
			<-asked
			require.NoError(t, command.Process.Signal(os.Interrupt))
			require.Error(t, command.Wait())
			require.Equal(t, exitInterrupted, command.ProcessState.ExitCode())
			<-hungUp
			require.False(t, succeedAs[closed](t, "close", "--session", "interrupted").Ended)
		})
	}
}

func TestBadInputSaysWhatIsWrong(t *testing.T) {
	t.Setenv(chrome.Variable, filepath.Join(t.TempDir(), "absent"))
	t.Setenv("HOLDFAST_SESSION", "empty")
	html := tempFile(t, "page.html", "<p>x</p>")
	for name, c := range map[string]struct {
		code int
		args []string
	}{
		"Usage":           {exitBadInput, []string{"click", "e1", "--timeout", "soon"}},
		"NoBrowser":       {exitNoBrowser, []string{"open", html}},
		"NoPage":          {exitNoBrowser, []string{"snapshot"}},
		"NoConnection":    {exitNoBrowser, []string{"snapshot", "--cdp", closedAddress(t)}},
		"InvalidSelector": {exitBadInput, []string{"test", "p[", "--html", html}},
		"InvalidPayload":  {exitBadInput, []string{"select", "p", "--html", html, "--as", "cobol"}},
		"UnknownRef":      {exitBadInput, []string{"select", "e9", "--html", html}},
		"NotFound":        {exitRefused, []string{"select", "nav a", "--html", html}},
		"NotHTML":         {exitBadInput, []string{"test", "p", "--html", tempFile(t, "data.json", "[1]")}},
		"TooLarge":        {exitBadInput, []string{"test", "p", "--html", tempFile(t, "deep.html", strings.Repeat("<div>", 600))}},
		"Unreadable":      {exitBadInput, []string{"test", "p", "--html", t.TempDir()}},
		"InvalidRecipe":   {exitBadInput, []string{"extract", html, html}},
	} {
		got := holdfast(t, append(c.args, "--json")...)
		require.Equal(t, c.code, got.code, got.stderr)
		require.Contains(t, got.stderr, "holdfast: "+name+": ")
		require.Contains(t, got.stdout, `{"error":{"name":"`+name+`"`)
	}
}

func TestANewerSessionIsLeftUntouched(t *testing.T) {
	const newer = `{"version": 2, "started": {}}`
	require.NoError(t, os.MkdirAll(sessionFolder("newer"), 0o700))
	path := filepath.Join(sessionFolder("newer"), "session.json")
	require.NoError(t, os.WriteFile(path, []byte(newer), 0o600))
	require.Contains(t, refuse(t, "BadSession", "close", "--session", "newer"), "newer Holdfast")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.JSONEq(t, newer, string(kept))
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, c := range commands() {
		require.Contains(t, succeed(t, c.name, "--help"), "Examples:\n\n    holdfast ", c.name)
	}
	require.Regexp(t, `^holdfast \S+$`, succeed(t, "--version"))
}

func TestAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com/a": "https://example.com/a", "localhost:3000": "http://localhost:3000", "HTTP://x": "HTTP://x",
		"missing.html": "", "./missing": "", "javascript:alert(1)": "", "ftp://example.com": "",
	} {
		got, err := addressOf(typed)
		require.Equal(t, want, got)
		require.Equal(t, want == "", err != nil, typed)
	}
}
