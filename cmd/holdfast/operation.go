package main

import (
	"bytes"
	"context"
	"io"
	"strings"
)

// operation is the one definition of a command and of the MCP tool with its name.
//
// In is a struct whose fields carry kong's tags and a json tag. The tool's schema takes its
// descriptions, defaults and choices from kong's; a field is optional there if it is omitempty,
// and left out if it is json:"-". Out is what --json prints and the tool returns. If it has a
// method ExitCode() int, the command ends with that code.
type operation[In, Out any] struct {
	name, summary string
	// details follows the summary, in the help and in the tool's description.
	details string
	// examples are command lines, without the program's name.
	examples []string
	// readOnly tells MCP clients that it changes nothing.
	readOnly bool
	// textOnly keeps a result that is far longer than its text out of the tool's answer.
	textOnly bool

	run func(ctx context.Context, e *env, in In) (Out, error)
	// text writes the result for people. Control characters in it are escaped.
	text func(w io.Writer, out Out)
}

func (op operation[In, Out]) command() command {
	return command{op.name, op.summary, &invocation[In, Out]{op: op}}
}

// invocation is an operation as kong sees it.
type invocation[In, Out any] struct {
	In In `embed:""`
	op operation[In, Out]
}

// Help implements kong.HelpProvider.
func (i *invocation[In, Out]) Help() string { return help(i.op.details, i.op.examples...) }

func help(details string, examples ...string) string {
	return strings.TrimSpace(details + "\n\nExamples:\n\n\tholdfast " + strings.Join(examples, "\n\tholdfast "))
}

// Run runs the operation and prints its result.
func (i *invocation[In, Out]) Run(ctx context.Context, e *env) error {
	out, err := i.op.run(ctx, e, i.In)
	if err != nil {
		return err
	}
	if coded, ok := any(out).(interface{ ExitCode() int }); ok {
		e.exitCode = coded.ExitCode()
	}
	return e.print(out, func(w io.Writer) { i.op.text(w, out) })
}

// print writes a result to standard output: as JSON under --json, and else by text.
func (e *env) print(result any, text func(io.Writer)) error {
	if e.streamed {
		return nil
	}
	if e.JSON {
		return writeJSON(e.stdout, result)
	}
	var written bytes.Buffer
	text(&written)
	_, err := inert{e.stdout}.Write(written.Bytes())
	return err
}
