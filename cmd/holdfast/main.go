// Command holdfast gives scripts and agents the engine without a popup, as commands and as MCP tools.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/session"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

const description = `Selectors that are proved exact on the live page, and refs that hit their own element or fail.

Examples:

	holdfast open https://example.com
	holdfast snapshot
	holdfast click e3
	holdfast select e3 --as playwright-python
	holdfast close`

// helpVariables fill the ${names} in the tags.
var helpVariables = kong.Vars{"version": "holdfast " + programVersion(), "tools": strings.Join(snippet.IDs(), ", ")}

// gcPercent spares collections that would free little, since most of the heap is the index of a page.
const gcPercent = 300

// version is set by a release build.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A reader that stops early, such as head, must not end the process before its browser.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	code := run(ctx, os.Args[1:], interruptible{ctx, os.Stdin}, os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// run is the whole program. It returns the exit code.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	e := &env{stdin: stdin, stdout: stdout, stderr: stderr}
	answered := false
	options := []kong.Option{
		kong.Name("holdfast"), kong.Description(description), helpVariables,
		kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}), kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(e),
	}
	for _, c := range commands() {
		options = append(options, kong.DynamicCommand(c.name, c.summary, "", c.grammar))
	}
	if len(args) == 0 || args[0] == "help" {
		args = slices.Concat(args[min(len(args), 1):], []string{"--help"})
	}
	parsed, err := kong.Must(&e.globals, options...).Parse(args)
	if answered {
		return exitOK
	}
	if err != nil {
		e.JSON = slices.Contains(args, "--json")
		return e.fail(ctx, fault.New(usage, "%v; see %s --help", err, commandAt(err)))
	}
	if parsed.Command() != "serve" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	e.settings = e.Engine.settings()
	if err := e.settings.Validate(); err != nil {
		return e.fail(ctx, err)
	}
	e.session = &session.Session{Name: e.Session, Endpoint: e.CDP}
	if e.Session == "" && parsed.Command() != "mcp" {
		e.session.Name = "default"
	}
	defer e.session.Release()
	if err := parsed.Run(); err != nil {
		return e.fail(ctx, err)
	}
	return e.exitCode
}

// commandAt names the command whose arguments could not be parsed.
func commandAt(err error) string {
	if failed, ok := errors.AsType[*kong.ParseError](err); ok && failed.Context != nil && failed.Context.Selected() != nil {
		return failed.Context.Selected().FullPath()
	}
	return "holdfast"
}

// fail reports an error and returns its exit code.
func (e *env) fail(ctx context.Context, err error) int {
	if readerLeft(err) {
		return exitReaderLeft
	}
	named := explain(ctx, err)
	e.note("%s: %s", named.Name, named.Message)
	if e.JSON && !e.streamed {
		// The message is already out, so a failure to repeat it adds nothing.
		_ = writeJSON(e.stdout, failure{named})
	}
	return exitCodeOf(named.Name)
}
