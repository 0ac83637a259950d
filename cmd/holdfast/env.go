package main

import (
	"context"
	"io"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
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

// duration is written with a unit, as in 5s, or as a number of milliseconds.
type duration time.Duration

// leastBare is the smallest number that is taken for milliseconds. People mean seconds by a smaller one.
const leastBare = 200

// UnmarshalText reads a flag, or a string in a tool call.
func (d *duration) UnmarshalText(text []byte) error {
	written := string(text)
	if number, err := strconv.Atoi(written); err == nil {
		if number > 0 && number < leastBare {
			return fault.New(usage, "%[1]d could be seconds or milliseconds; write %[1]ds or %[1]dms", number)
		}
		written += "ms"
	}
	parsed, err := time.ParseDuration(written)
	if err != nil || parsed <= 0 {
		return fault.New(usage, "%q is not a length of time; write one such as 500ms or 10s", text)
	}
	*d = duration(parsed)
	return nil
}

// limit returns a context that ends after d.
func (d duration) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Duration(d))
}
