// Command build makes everything in dist from the sources. It needs Go alone.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const usage = `usage: go run ./build [task]

  (none)     dist/chrome, dist/firefox and dist/holdfast
  extension  dist/chrome and dist/firefox
  dist       all of that, and a zip for each store
  run        dist/chrome, opened in a browser on the demo page
  pictures   the icons from build/icon.svg, and docs/picker.png
  types      js/shared/protocol.ts, from the messages in internal/protocol`

var tasks = map[string][]func() error{
	"":          {extensions, command},
	"extension": {extensions},
	"dist":      {extensions, command, zips},
	"run":       {extensions, demo},
	"pictures":  {extensions, pictures},
	"types":     {writeTypes},
}

func main() {
	name := ""
	if len(os.Args) > 1 {
		name = os.Args[1]
	}
	steps, known := tasks[name]
	if !known || len(os.Args) > 2 {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	for _, step := range append([]func() error{enterRoot}, steps...) {
		if err := step(); err != nil {
			fmt.Fprintln(os.Stderr, "build:", err)
			os.Exit(1)
		}
	}
}

func enterRoot() error {
	module, err := goTool(nil, "env", "GOMOD")
	if err != nil {
		return err
	}
	return os.Chdir(filepath.Dir(module))
}
