package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/holdfast-dev/holdfast/internal/check"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

var addOperation = operation[addInput, addOutput]{
	name: "add", summary: "Record a named selector, with its fingerprint, in the file that check reads.",
	details: "Any selector that matches the element will do: the sturdiest one for it is recorded, unless you give --keep.",
	examples: []string{
		"add checkout.pay https://shop.example/cart 'form > button:last-child'",
		"add prices https://shop.example/sale .price --list --kind css",
		"add search /home '#q' --keep --base-url http://localhost:3000",
	},
	run: runAdd,
	text: func(w io.Writer, out addOutput) {
		fmt.Fprintf(w, "%s: %s is %s (matches %d)\n", out.File, out.Name, out.Selector, out.Matches)
	},
}

type addInput struct {
	Name       string           `arg:"" json:"name" help:"What your tests will call it."`
	URL        string           `arg:"" json:"url" help:"Its page: a URL, a path for --base-url, or a file of saved HTML."`
	Selector   string           `arg:"" json:"selector" help:"CSS, XPath or a Playwright selector that matches it."`
	File       string           `json:"file,omitempty" default:"holdfast.json" help:"The selector file, which is started if there is none."`
	Frame      []string         `json:"frames,omitempty" sep:"none" placeholder:"SELECTOR" help:"A frame on the way to it, outermost first."`
	List       bool             `json:"list,omitempty" help:"Record all matches as one list."`
	Intent     rank.Intent      `json:"intent,omitempty" enum:"auto,element,field" default:"auto" help:"This very element, or this slot whatever it holds."`
	Kind       selector.Dialect `json:"kind,omitempty" enum:"any,css,xpath,playwright" default:"any" help:"The kind of selector to record."`
	Keep       bool             `json:"keep,omitempty" help:"Record the selector as it is given."`
	Replace    bool             `json:"replace,omitempty" help:"Record it anew if the name is taken."`
	pageSource `embed:""`
}

type addOutput struct {
	File     string   `json:"file"`
	Name     string   `json:"name"`
	URL      string   `json:"url"`
	Selector string   `json:"selector"`
	Frames   []string `json:"frames,omitempty"`
	Matches  int      `json:"matches"`
}

func runAdd(ctx context.Context, e *env, in addInput) (out addOutput, err error) {
	file, err := check.LoadOrStart(in.File)
	if err == nil && (!in.Replace || !file.Has(in.Name)) {
		err = file.CheckName(in.Name)
	}
	if err != nil {
		return out, err
	}
	pages, err := in.pages(e, in.File)
	if err != nil {
		return out, err
	}
	defer pages.Close()
	wish := check.Wish{
		Entry:  selectorfile.Entry{Name: in.Name, URL: withLocalScheme(in.URL), Selector: in.Selector, Frames: in.Frame, List: in.List},
		Intent: in.Intent, Kind: in.Kind, Keep: in.Keep,
	}
	entry, matches, err := check.Record(ctx, wish, check.Options{Pages: pages, Settings: e.settingsFor(file), Wait: time.Duration(in.Wait)})
	if err != nil {
		return out, err
	}
	return addOutput{in.File, entry.Name, entry.URL, entry.Selector, entry.Frames, matches},
		check.Update(ctx, in.File, func(file *selectorfile.File) ([]byte, error) {
			if in.Replace && file.Has(entry.Name) {
				return file.Replace(map[string]selectorfile.Entry{entry.Name: entry}), nil
			}
			return file.Add(entry)
		})
}
