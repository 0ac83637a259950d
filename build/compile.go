package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

func goTool(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}

func command() error {
	out := "dist/holdfast"
	if runtime.GOOS == "windows" {
		out += ".exe"
	}
	_, err := goTool(nil, "build", "-o", out, "./cmd/holdfast")
	return err
}

// Inlining makes a module larger, so it is off in cold libraries, and in our packages but these.
var hotPackages = []string{"dom", "match", "aria", "snapshot", "propose", "selector", "settings", "volatile"}

func modules(dir string) error {
	flags := []string{"build", "-trimpath", "-ldflags=-s -w", "-gcflags=./...=-l", "-gcflags=time=-l", "-gcflags=fmt=-l", "-gcflags=net/...=-l"}
	for _, name := range hotPackages {
		flags = append(flags, "-gcflags=./internal/"+name+"=")
	}
	// The tag leaves out of a page's module all that only the worker does: its messages, and the engine's other features.
	for name, tags := range map[string]string{"worker": "", "content": "inpage"} {
		out := filepath.Join(dir, name+".wasm")
		if _, err := goTool([]string{"GOOS=js", "GOARCH=wasm"}, append(flags, "-tags="+tags, "-o", out, "./wasm/"+name)...); err != nil {
			return err
		}
	}
	return nil
}

// scripts bundles each js/NAME/main.ts into NAME.js, and the style sheets that it imports into
// NAME.css.
func scripts(dir string) error {
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	mains, _ := filepath.Glob("js/*/main.ts") // the patterns are well formed
	for _, main := range mains {
		result := api.Build(api.BuildOptions{
			EntryPoints: []string{main},
			Outfile:     filepath.Join(dir, filepath.Base(filepath.Dir(main))+".js"),
			Alias:       map[string]string{"go-runtime": filepath.Join(root, "lib", "wasm", "wasm_exec.js")},
			Loader:      map[string]api.Loader{".shadow.css": api.LoaderText},
			Bundle:      true, Format: api.FormatIIFE, Write: true, LogLevel: api.LogLevelWarning,
			// Whitespace goes, and with it the comments that name the builder's paths. Names stay, for stack traces.
			MinifyWhitespace: true, LineLimit: 200,
		})
		if len(result.Errors) > 0 {
			return errors.New("bundling " + main + " failed")
		}
	}
	return nil
}
