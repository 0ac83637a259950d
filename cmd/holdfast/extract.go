package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/crawl"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

type extractInput struct {
	Recipe  string        `arg:"" json:"recipe" help:"The recipe's file, as the extension saves it."`
	Sources []string      `arg:"" optional:"" name:"source" sep:"none" json:"sources,omitempty" help:"URLs, and saved HTML files (- for standard input). With none, the recipe's own URL."`
	Format  recipe.Format `enum:"csv,json,jsonl" default:"csv" json:"-" help:"csv, json or jsonl."`
	Pages   int           `default:"50" json:"pages,omitempty" help:"The most pages, or loads of more rows, to read from each URL."`
	Rows    int           `placeholder:"N" json:"rows,omitempty" help:"The most rows to read in all."`
	Scroll  bool          `json:"scroll,omitempty" help:"Scroll for more rows, if the recipe has neither a next page nor a button to load more."`
	Wait    duration      `default:"5s" json:"wait,omitempty" help:"How long to wait for new rows."`
	Delay   duration      `placeholder:"TIME" json:"delay,omitempty" help:"A pause between pages."`
	Timeout duration      `default:"30s" json:"timeout,omitempty" help:"How long a page may take to load."`
	BaseURL string        `placeholder:"URL" json:"baseUrl,omitempty" help:"Where saved HTML came from, for its links, in place of the recipe's URL."`
	Encoded `embed:""`
}

// extracted is a tool's result. A command writes its rows as they come.
type extracted struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// Notes say where it stopped before the rows ran out.
	Notes []string `json:"notes,omitempty"`
}

var extractOperation = operation[extractInput, extracted]{
	name: "extract", summary: "Run a recipe on pages, and print the table.",
	details: "It follows the recipe's next page or its button to load more, in a tab of its own: in the session's browser if one is open, and else in a private one.",
	examples: []string{
		"extract books.json https://example.com/books --pages 5 > books.csv", "extract feed.json --scroll --rows 200 --format jsonl",
		"extract books.json saved/*.html --json",
	},
	run: extract,
	text: func(w io.Writer, out extracted) {
		// Neither can fail: the format is known, and w is in memory.
		table, _ := recipe.NewWriter(w, recipe.CSV, out.Columns)
		_ = table.Write(out.Rows...)
		for _, note := range out.Notes {
			fmt.Fprintln(w, note)
		}
	},
}

// extraction is one run of extract.
type extraction struct {
	extractInput
	env     *env
	recipe  recipe.Recipe
	out     extracted
	count   int
	write   func(rows ...[]string) error
	browser *cdp.Browser
	private bool
}

func extract(ctx context.Context, e *env, in extractInput) (extracted, error) {
	if in.Pages < 1 || in.Rows < 0 {
		return extracted{}, fault.New(usage, "a limit on pages or rows is at least 1")
	}
	r, err := readFile(e, in.Recipe, recipe.Read)
	if err != nil {
		return extracted{}, err
	}
	if len(in.Sources) == 0 {
		if in.Sources = []string{r.URL}; !isURL(r.URL) {
			return extracted{}, fault.New(usage, "the recipe has no URL; name a URL or a saved HTML file after it")
		}
	}
	x := &extraction{extractInput: in, env: e, recipe: r, out: extracted{Columns: r.Columns(), Rows: [][]string{}}}
	if e.stdout != nil {
		return extracted{}, x.stream(ctx)
	}
	x.write = func(rows ...[]string) error {
		x.out.Rows = append(x.out.Rows, rows...)
		return nil
	}
	// The rows that were read are worth having even if a later page fails.
	if err = x.readAll(ctx); err != nil && x.count > 0 {
		x.out.Notes, err = append(x.out.Notes, "stopped early: "+explain(ctx, err).Message), nil
	}
	return x.out, err
}

// stream writes rows as they come. The output is well formed even if a later page fails.
func (x *extraction) stream(ctx context.Context) error {
	e, format, stdout := x.env, x.Format, x.env.stdout
	if e.JSON && format == recipe.CSV {
		format = recipe.JSON
	}
	if isTerminal(stdout) {
		stdout = inert{stdout}
	}
	table, err := recipe.NewWriter(stdout, format, x.out.Columns)
	if err != nil {
		return err
	}
	bar := progressbar.NewOptions(cmp.Or(x.Rows, -1), progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription("rows"),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(isTerminal(e.stderr) && !isTerminal(e.stdout)))
	x.write = func(rows ...[]string) error {
		e.streamed = true
		_ = bar.Add(len(rows)) // a bar that cannot be drawn stops nothing
		return table.Write(rows...)
	}
	err = x.readAll(ctx)
	_ = bar.Finish()
	for _, note := range x.out.Notes {
		e.note("%s", note)
	}
	if !e.streamed {
		return err
	}
	return cmp.Or(err, table.Close())
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// readAll goes on past a source that fails, and then reports each failure.
func (x *extraction) readAll(ctx context.Context) error {
	defer func() {
		if x.private {
			x.browser.Close()
		}
	}()
	var failures []error
	for _, source := range x.Sources {
		if !x.wantsMore() || ctx.Err() != nil || readerLeft(errors.Join(failures...)) {
			break
		}
		if source = withLocalScheme(source); isURL(source) {
			failures = append(failures, x.readLive(ctx, source))
		} else {
			failures = append(failures, x.readSaved(ctx, source))
		}
	}
	return errors.Join(append(failures, ctx.Err())...)
}

func (x *extraction) wantsMore() bool { return x.Rows == 0 || x.count < x.Rows }

func (x *extraction) emit(rows [][]string) (more bool, err error) {
	if x.Rows > 0 {
		rows = rows[:min(len(rows), x.Rows-x.count)]
	}
	x.count += len(rows)
	err = x.write(rows...)
	return x.wantsMore(), err
}

func (x *extraction) readSaved(ctx context.Context, path string) error {
	parsed, err := x.env.readSaved(path, x.Encoding)
	if fault.Is(err, unreadable) {
		return fmt.Errorf("%w, or start a web address with https://", err)
	}
	if err != nil {
		return err
	}
	parsed.Locate(cmp.Or(x.BaseURL, x.recipe.URL))
	table, err := engine.New(parsed).Extract(ctx, x.recipe, nil)
	if err == nil && table.Total == 0 {
		err = crawl.NoRows(x.recipe)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = x.emit(table.Rows)
	return err
}

func (x *extraction) readLive(ctx context.Context, url string) (err error) {
	if x.browser == nil {
		if x.browser, err = x.env.session.Browser(ctx); fault.Is(err, cdp.NoPage) {
			x.browser, err = x.env.workBrowser(ctx)
			x.private = err == nil
		}
		if err != nil {
			return err
		}
	}
	tab, err := x.browser.NewTab(ctx, cdp.TabOptions{})
	if err != nil {
		return err
	}
	defer tab.Close()
	job := crawl.Job{
		Recipe: x.recipe, Scroll: x.Scroll, Pages: x.Pages, Emit: x.emit,
		Timeout: time.Duration(x.Timeout), Patience: time.Duration(x.Wait), Delay: time.Duration(x.Delay),
	}
	unfinished, err := job.Run(ctx, tab, url)
	if unfinished != "" {
		x.out.Notes = append(x.out.Notes, address.WithoutUser(url)+": "+unfinished)
	}
	if err == nil || readerLeft(err) || strings.Contains(err.Error(), address.WithoutUser(url)) {
		return err
	}
	return fmt.Errorf("%s: %w", address.WithoutUser(url), explain(ctx, err))
}
