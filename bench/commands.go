package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type arguments = map[string]any

// operation is one use of a feature that is both a command and a tool.
type operation struct {
	// command is the command line. Its first word names the tool too.
	command   []string
	arguments arguments
	// want is a part of the right output.
	want string
}

// feature returns the operation for each run on a page.
type feature struct {
	name    string
	prepare func(context.Context, *rig, shop) (func(i int) operation, error)
}

func plain(name string, nth func(s shop, i int) operation) feature {
	return feature{name, func(_ context.Context, _ *rig, s shop) (func(int) operation, error) {
		return func(i int) operation { return nth(s, i) }, nil
	}}
}

func selectOne(s shop, i int) operation {
	return operation{command: []string{"select", s.target(i)}, arguments: arguments{"targets": []string{s.target(i)}}}
}

var features = []feature{
	plain("pick", selectOne),
	plain("list", func(s shop, i int) operation {
		examples := s.examples(i)
		return operation{append([]string{"select", "--list"}, examples...), arguments{"targets": examples, "list": true}, strconv.Itoa(s.results())}
	}),
	plain("snapshot", func(shop, int) operation { return operation{[]string{"snapshot"}, arguments{}, `link "Legal"`} }),
	plain("test a selector", func(s shop, _ int) operation {
		return operation{[]string{"test", "li .price"}, arguments{"selector": "li .price"}, strconv.Itoa(s.results())}
	}),
	plain("click", func(s shop, i int) operation {
		target := s.inResult(i%4, "button")
		return operation{command: []string{"click", target}, arguments: arguments{"target": target}}
	}),
}

// savedFeatures read saved HTML, where a tool does just what the command does.
var savedFeatures = []feature{{"pick, saved HTML", prepareSavedPick}, {"extract, saved HTML", prepareExtract}, {"relocate, saved HTML", prepareCheck}}

func prepareSavedPick(_ context.Context, r *rig, s shop) (func(int) operation, error) {
	html, err := r.file(s.fileName(), s.html())
	return func(i int) operation { return operation{command: append(selectOne(s, i).command, "--html", html)} }, err
}

func prepareExtract(_ context.Context, r *rig, s shop) (func(int) operation, error) {
	recipe, err := r.file("recipe.json", `{"version": 1, "rows": "#results > li", "fields": [{"name": "title", "selector": "h3"}, {"name": "price", "selector": ".price"}]}`)
	if err != nil {
		return nil, err
	}
	html, err := r.file(s.fileName(), s.html())
	return func(int) operation {
		return operation{command: []string{"extract", recipe, html}, want: "$"}
	}, err
}

// prepareCheck records a selector before the redesign, for check to find its element after it.
func prepareCheck(ctx context.Context, r *rig, s shop) (func(int) operation, error) {
	earlier := shop{size: s.size, earlier: true}
	before, errBefore := r.file(earlier.fileName(), earlier.html())
	after, errAfter := r.file(s.fileName(), s.html())
	file := filepath.Join(r.scratch, fmt.Sprintf("selectors-%d.json", s.size))
	err := errors.Join(errBefore, errAfter)
	if _, missing := os.Stat(file); missing != nil && err == nil {
		err = r.runCommand(ctx, operation{command: []string{"add", "title", r.site.URL, movedTarget, "--keep", "--html", before, "--file", file}})
	}
	return func(int) operation {
		return operation{command: []string{"check", file, "--html", after}, want: "repair:"}
	}, err
}

func commandRows() (rows []row) {
	for _, f := range slices.Concat(features, savedFeatures) {
		rows = append(rows, atEachSize("command line", f.name, f.through((*rig).runCommand))...)
	}
	return rows
}

func toolRows() (rows []row) {
	for _, f := range features {
		rows = append(rows, atEachSize("MCP", f.name, f.through((*rig).callTool))...)
	}
	return rows
}

func (f feature) through(run func(*rig, context.Context, operation) error) measurer {
	return func(ctx context.Context, r *rig, s shop) ([]float64, error) {
		nth, err := f.prepare(ctx, r, s)
		if err != nil {
			return nil, err
		}
		if _, err := r.showing(ctx, s); err != nil {
			return nil, err
		}
		// This chooses the tab, and has a server that stays read the page.
		choose := operation{[]string{"text", "h1", "--tab", ourTab.URLContains}, arguments{"target": "h1", "tab": ourTab.URLContains}, "Results"}
		if err := run(r, ctx, choose); err != nil {
			return nil, err
		}
		return r.repeat(func(i int) error { return run(r, ctx, nth(i)) })
	}
}

func (r *rig) holdfast(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, filepath.Join(r.dist, "holdfast"), args...)
	command.Env = append(os.Environ(), "HOLDFAST_HOME="+r.scratch)
	return command
}

func (r *rig) runCommand(ctx context.Context, o operation) error {
	b, err := r.browser()
	if err != nil {
		return err
	}
	output, err := r.holdfast(ctx, append([]string{"--cdp", b.Endpoint()}, o.command...)...).CombinedOutput()
	// check exits with 1 for the broken selector that it repairs.
	return o.judge(string(output), err != nil && o.command[0] != "check")
}

func (o operation) judge(output string, failed bool) error {
	if failed || !strings.Contains(output, o.want) {
		return fmt.Errorf("%q answered %.300q", o.command, output)
	}
	return nil
}

func (r *rig) startTools() (*mcp.ClientSession, error) {
	b, err := r.browser()
	if err != nil {
		return nil, err
	}
	server := &mcp.CommandTransport{Command: r.holdfast(r.life, "mcp", "--cdp", b.Endpoint())}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(r.life, server, nil)
	if err == nil {
		r.closers = append(r.closers, func() { session.Close() })
	}
	return session, err
}

func (r *rig) callTool(ctx context.Context, o operation) error {
	session, err := r.tools()
	if err != nil {
		return err
	}
	answer, err := session.CallTool(ctx, &mcp.CallToolParams{Name: o.command[0], Arguments: o.arguments})
	if err != nil {
		return err
	}
	return o.judge(answer.Content[0].(*mcp.TextContent).Text, answer.IsError)
}
