// Package harness builds the extension and drives it in a real browser, one for each test package.
package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/chrome"
)

// The running browser, set by Main.
var (
	// Browser is the context from which tabs are opened.
	Browser context.Context
	// Extension is the extension's origin.
	Extension string
	// Dir is its unpacked build.
	Dir string
)

// Main is a test package's TestMain.
func Main(m *testing.M, options ...chromedp.ExecAllocatorOption) {
	WithBuild(func(dist string) (err error) {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		Dir = filepath.Join(dist, "chrome")
		options = append(options, chromedp.WindowSize(1100, 800), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
		if Browser, Extension, err = chrome.WithExtension(ctx, Dir, true, options...); err != nil {
			return err
		}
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

// WithBuild builds the extensions into a temporary directory for use. An error ends the process.
func WithBuild(use func(dist string) error) {
	dist, err := os.MkdirTemp("", "holdfast-e2e")
	if err == nil {
		if err = build(dist); err == nil {
			err = use(dist)
		}
		err = errors.Join(err, os.RemoveAll(dist))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Root returns the project's directory.
func Root() string {
	module, _ := exec.Command("go", "env", "GOMOD").Output() // the go command is running this test
	return filepath.Dir(strings.TrimSpace(string(module)))
}

func build(dist string) error {
	cmd := exec.Command("go", "run", "./build", "extension")
	cmd.Dir, cmd.Env, cmd.Stderr = Root(), append(os.Environ(), "HOLDFAST_DIST="+dist), os.Stderr
	return cmd.Run()
}

// noteSources looks at what the build read. The go command reuses a test's result unless a file
// that the test itself looked at, while it ran, has changed.
func noteSources() {
	root := Root()
	for _, dir := range []string{"build", "extension", "internal", "js", "wasm"} {
		_ = filepath.WalkDir(filepath.Join(root, dir), func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		})
	}
}
