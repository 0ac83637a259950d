package main

import (
	"context"
	"io"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/session"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// globals are the flags of every command.
type globals struct {
	JSON    bool             `help:"Print the result as JSON."`
	CDP     string           `placeholder:"URL" env:"HOLDFAST_CDP" help:"Use the running browser at this DevTools address."`
	Session string           `placeholder:"NAME" env:"HOLDFAST_SESSION" help:"Keep a browser and refs apart from others under this name."`
	Version kong.VersionFlag `help:"Print the version."`
	Engine  engineFlags      `embed:"" group:"Selector settings"`
}

type engineFlags struct {
	TestIDAttribute []string `placeholder:"NAME" env:"HOLDFAST_TEST_ID_ATTRIBUTE" help:"Count only these attributes as test ids."`
	NeverAttribute  []string `placeholder:"NAME" env:"HOLDFAST_NEVER_ATTRIBUTE" help:"Build no selector on these attributes; * is a wildcard."`
	NeverPattern    []string `placeholder:"TEXT" env:"HOLDFAST_NEVER_PATTERN" help:"Build no selector on an id, class or value like these; * is a wildcard."`
	NoText          bool     `env:"HOLDFAST_NO_TEXT" help:"Build no selector on words that a translation would change."`
}

func (f engineFlags) settings() settings.Settings {
	return settings.Settings{TestIDAttributes: f.TestIDAttribute, NeverAttributes: f.NeverAttribute, NeverPatterns: f.NeverPattern, NoText: f.NoText}
}

// env is what an operation works with.
type env struct {
	globals
	// settings are those of the flags, or of the tool call.
	settings settings.Settings
	session  *session.Session
	// stdin and stdout are nil in a tool, where they carry the protocol.
	stdin          io.Reader
	stdout, stderr io.Writer
	// streamed is set by an operation that has written its result itself.
	streamed bool
	exitCode int
}

// workBrowser returns a browser in which to open tabs of one's own: the one at --cdp, or else a
// private one. The caller closes it.
func (e *env) workBrowser(ctx context.Context) (*cdp.Browser, error) {
	if e.CDP != "" {
		return cdp.Attach(ctx, e.CDP)
	}
	return cdp.Launch(ctx, cdp.Options{})
}
