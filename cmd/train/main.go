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

func main() {
	var commands struct {
		Selectors selectorsCommand `cmd:"" help:"Fit the ranking of selectors for one element."`
		Lists     listsCommand     `cmd:"" help:"Fit the inference of lists from examples."`
		Relocate  relocateCommand  `cmd:"" help:"Fit the finding of moved elements, fields and lists."`
	}
	parsed := kong.Parse(&commands, kong.Description("Fit Holdfast's models to a corpus."))
	parsed.FatalIfErrorf(parsed.Run())
}

// gain is what an answer is worth to a model.
func gain(right bool) float64 {
	if right {
		return 1
	}
	return 0
}
