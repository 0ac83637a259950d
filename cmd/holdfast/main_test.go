package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/session"
)

// asProgram makes the test binary stand in for the command, for tests that need a process.
const asProgram = "HOLDFAST_TEST_AS_PROGRAM"

// TestMain gives the tests a home of their own. They share the default session's browser.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	home, err := os.MkdirTemp("", "holdfast")
	if err == nil {
		err = os.Setenv(session.HomeVariable, home)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	defer run(context.Background(), []string{"close"}, nil, io.Discard, os.Stderr)
	m.Run()
}

func asProcess(args ...string) *exec.Cmd {
	program, _ := os.Executable()
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), asProgram+"=1")
	return command
}

type outcome struct {
	code           int
	stdout, stderr string
}

func holdfast(t testing.TB, args ...string) outcome { return holdfastWithInput(t, "", args...) }

func holdfastWithInput(t testing.TB, stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// succeed runs a command that must work, and returns its output.
func succeed(t testing.TB, args ...string) string {
	t.Helper()
	got := holdfast(t, args...)
	require.Zero(t, got.code, "%v: %s", args, got.stderr)
	return strings.TrimSpace(got.stdout)
}

func succeedAs[T any](t testing.TB, args ...string) (result T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(succeed(t, append(args, "--json")...)), &result))
	return result
}

// refuse runs a command that must fail under this name, and returns its message.
func refuse(t *testing.T, name string, args ...string) string {
	t.Helper()
	got := holdfast(t, args...)
	require.Contains(t, got.stderr, "holdfast: "+name+": ", "%v printed %s", args, got.stdout)
	require.NotZero(t, got.code)
	return got.stderr
}

// servePages serves each page at its path. In a page, OTHER is the same server as another site.
func servePages(t *testing.T, pages map[string]string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		html, known := pages[r.URL.Path]
		if !known {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<!doctype html>", strings.ReplaceAll(html, "OTHER", "//"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)))
	}))
	t.Cleanup(site.Close)
	return site.URL
}

func openPage(t *testing.T, html string) {
	t.Helper()
	succeed(t, "open", servePages(t, map[string]string{"/": html}))
}

func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
