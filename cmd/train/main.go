// Command train fits the engine's models to a corpus of real pages, reports their cross-validated
// figures, and writes the weights into the source tree. Run it from the project's root.
package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/corpus"
)

// options are shared by every model's command.
type options struct {
	Corpus   string `arg:"" type:"existingdir" help:"Folder that holds drift/ and scrape/."`
	Folds    int    `default:"5" help:"Cross-validation folds, split by site family."`
	Write    bool   `help:"Write the weights fitted to the whole corpus."`
	Failures bool   `help:"List the cases that cross-validation gets wrong."`
}

func (o options) open() *corpus.Corpus { return corpus.Open(o.Corpus) }

func (o options) save(path, weights string) error {
	if !o.Write {
		return nil
	}
	fmt.Println("writing", path)
	return os.WriteFile(path, []byte(weights), 0o644)
}

// commands has one command for each model; the model's file adds it.
var commands []kong.Option

func main() {
	parsed := kong.Parse(&struct{}{}, append(commands, kong.Description("Fit Holdfast's models to a corpus."))...)
	parsed.FatalIfErrorf(parsed.Run())
}
