// Package harness builds the extension and drives it in a real browser, one for each test package.
// What needs the DevTools protocol is in chromium.go; all else works in Firefox too.
package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The extension under test.
var (
	// Extension is its origin.
	Extension string
	// Dir is its unpacked build.
	Dir string
)

// driver is what each browser does in its own way for a tab.
type driver interface {
	// open returns the driver of a new, empty tab, which is closed when the test ends.
	open(t testing.TB) driver
	navigate(t testing.TB, address string)
	// evaluate returns the JSON that a script resolves to, or nothing for undefined.
	evaluate(t testing.TB, script string) []byte
	move(t testing.TB, to Point)
	click(t testing.TB, at Point)
	key(t testing.TB, key string, down bool)
}

// control drives a page of the extension's, which stays open.
var control driver

// Control returns a page with the extension's API.
func Control(t testing.TB) Tab { return Tab{t, control} }

// withBuild builds the extension for a browser into a temporary directory. An error ends the process.
func withBuild(browser string, use func() error) {
	dist, err := os.MkdirTemp("", "holdfast-e2e")
	if err == nil {
		if Dir, err = filepath.Join(dist, browser), build(dist); err == nil {
			err = use()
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
