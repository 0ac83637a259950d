package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/holdfast-dev/holdfast/internal/check"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

const maxJobs = 64

var checkOperation = operation[checkInput, checkOutput]{
	name: "check", summary: "Check that the selectors in a file still match the elements they were recorded for.",
	details: "Each is reported as holds, mismatch (it matches another element), broken, ambiguous, gone, or unchecked (its page could " +
		"not be asked), with a repair where the element is found. The exit code is 1 if any is at fault, and else 3 if any is unchecked.",
	examples: []string{"check", "check --base-url http://localhost:3000 --junit report.xml", "check e2e/holdfast.json --cookies auth.json --fix"},
	run:      runCheck,
	text:     func(w io.Writer, out checkOutput) { out.WriteText(w) },
}

// pageSource says how the pages of a selector file are reached.
type pageSource struct {
	BaseURL string   `json:"baseUrl,omitempty" placeholder:"URL" help:"Open each page on this server instead of its own."`
	Cookies string   `json:"cookies,omitempty" placeholder:"FILE" help:"Sign in with these cookies: a JSON list, or Playwright's storage state."`
	HTML    string   `json:"html,omitempty" placeholder:"PATH" help:"Read the pages from this folder of saved HTML, or the one page from this file, without a browser."`
	Timeout duration `json:"timeout,omitempty" default:"30s" help:"How long a page may take to load."`
	Wait    duration `json:"wait,omitempty" default:"3s" help:"How long an element may take to appear on a loaded page."`
	Encoded `embed:""`
}

func (s pageSource) pages(e *env, file string) (pages *check.Pages, err error) {
	pages = &check.Pages{Dir: filepath.Dir(file), Saved: s.HTML, Encoding: s.Encoding, Timeout: time.Duration(s.Timeout), Browser: e.workBrowser}
	if s.HTML != "" {
		if _, err := os.Stat(s.HTML); err != nil {
			return nil, fault.New(usage, "--html names no saved pages: %v", err)
		}
		if s.BaseURL != "" || s.Cookies != "" {
			return nil, fault.New(usage, "--html opens no server; leave out --base-url and --cookies")
		}
	}
	if s.BaseURL != "" {
		if pages.Base, err = check.ParseBase(withLocalScheme(s.BaseURL)); err != nil {
			return nil, err
		}
	}
	if s.Cookies != "" {
		pages.Cookies, err = check.ReadCookies(s.Cookies)
	}
	return pages, err
}

// settingsFor returns the settings of the flags if there are any, and else those of the file.
func (e *env) settingsFor(file *selectorfile.File) settings.Settings {
	if reflect.ValueOf(e.settings).IsZero() {
		return file.Settings
	}
	return e.settings
}

type checkInput struct {
	File       string `arg:"" optional:"" json:"file,omitempty" default:"holdfast.json" help:"The selector file."`
	Fix        bool   `json:"fix,omitempty" help:"Write the confident repairs to the file."`
	JUnit      string `name:"junit" json:"-" placeholder:"FILE" help:"Also write the report here, as JUnit XML."`
	Jobs       int    `json:"jobs,omitempty" default:"4" help:"How many pages are open at a time."`
	pageSource `embed:""`
}

type checkOutput struct{ check.Report }

// ExitCode lets a selector at fault outweigh a page that could not be checked.
func (out checkOutput) ExitCode() int {
	switch failed, unchecked := out.Count(); {
	case failed > 0:
		return exitRefused
	case unchecked > 0:
		return exitNoBrowser
	default:
		return exitOK
	}
}

func runCheck(ctx context.Context, e *env, in checkInput) (out checkOutput, err error) {
	if in.Jobs < 1 || in.Jobs > maxJobs {
		return out, fault.New(usage, "--jobs is %d; give a number from 1 to %d", in.Jobs, maxJobs)
	}
	if in.JUnit != "" && sameFile(in.JUnit, in.File) {
		return out, fault.New(usage, "--junit names the selector file; give the report a name of its own")
	}
	file, err := check.Load(in.File)
	if err != nil {
		return out, err
	}
	pages, err := in.pages(e, in.File)
	if err != nil {
		return out, err
	}
	defer pages.Close()
	out.Report, err = check.Run(ctx, file.Entries, check.Options{Pages: pages, Settings: e.settingsFor(file), Jobs: in.Jobs, Wait: time.Duration(in.Wait)})
	if err == nil && in.Fix {
		err = check.Fix(ctx, in.File, out.Report)
	}
	if err == nil && in.JUnit != "" {
		err = writeJUnit(in.JUnit, out.Report)
	}
	return out, err
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

func writeJUnit(path string, report check.Report) error {
	data, err := report.JUnit()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		return fault.New(usage, "the JUnit report cannot be written: %v", err)
	}
	return nil
}
