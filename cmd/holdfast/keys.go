package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/keys"
)

type storeFlag struct {
	Data string `placeholder:"FILE" type:"path" env:"HOLDFAST_DATA" help:"Keep keys, usage and feedback here (holdfast/server.db in your configuration folder)."`
}

func (f storeFlag) open() (*keys.Store, error) {
	if f.Data != "" {
		return keys.Open(f.Data)
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return nil, fault.New(usage, "%v; name a file with --data", err)
	}
	return keys.Open(filepath.Join(folder, "holdfast", "server.db"))
}

type keysCommand struct {
	storeFlag
	Create   createKey    `cmd:"" help:"Make a key and print it, once."`
	List     listKeys     `cmd:"" help:"List the keys, with this month's usage."`
	Revoke   revokeKey    `cmd:"" help:"End a key at once."`
	Feedback listFeedback `cmd:"" help:"List the thumbs up and down that callers gave."`
}

// Help implements kong.HelpProvider.
func (keysCommand) Help() string {
	return help("Once a key has been made, the server asks everyone for one.", "keys create ci --allowance 500", "keys list", "keys revoke ci")
}

type createKey struct {
	Name      string `arg:"" help:"Whom or what the key is for."`
	Allowance int    `placeholder:"N" help:"Runs a month (no limit)."`
}

// Run prints the key alone on standard output, for a script to take.
func (c *createKey) Run(parent *keysCommand, e *env) error {
	store, err := parent.open()
	if err != nil {
		return err
	}
	key, secret, err := store.Create(c.Name, c.Allowance)
	if err != nil {
		return err
	}
	fmt.Fprintf(e.stderr, "Made key %s. Copy it now: only its hash is kept.\n", key.ID)
	return e.print(struct {
		keys.Key
		Secret string `json:"key"`
	}{key, secret}, func(w io.Writer) { fmt.Fprintln(w, secret) })
}

type listKeys struct{}

// Run lists revoked keys too.
func (listKeys) Run(parent *keysCommand, e *env) error {
	store, err := parent.open()
	if err != nil {
		return err
	}
	all, err := store.List()
	if err != nil {
		return err
	}
	rows := [][]string{{"ID", "NAME", "USED", "ALLOWANCE", "CREATED", "STATE"}}
	for _, key := range all {
		allowance, state := "no limit", "live"
		if key.Allowance > 0 {
			allowance = strconv.Itoa(key.Allowance)
		}
		if !key.Revoked.IsZero() {
			state = "revoked " + key.Revoked.Format(time.DateOnly)
		}
		rows = append(rows, []string{key.ID, key.Name, strconv.Itoa(key.Used), allowance, key.Created.Format(time.DateOnly), state})
	}
	return e.print(map[string]any{"keys": all}, aligned(rows))
}

type revokeKey struct {
	Key string `arg:"" help:"The key's id or name."`
}

// Run takes effect from the server's next request.
func (c *revokeKey) Run(parent *keysCommand, e *env) error {
	store, err := parent.open()
	if err != nil {
		return err
	}
	key, err := store.Revoke(c.Key)
	if err != nil {
		return err
	}
	return e.print(key, func(w io.Writer) { fmt.Fprintf(w, "Revoked key %s (%s).\n", key.ID, key.Name) })
}

type listFeedback struct{}

// Run quotes comments, so that each stays on its line.
func (listFeedback) Run(parent *keysCommand, e *env) error {
	store, err := parent.open()
	if err != nil {
		return err
	}
	all, err := store.Ratings()
	if err != nil {
		return err
	}
	rows := [][]string{{"DATE", "ACCOUNT", "RUN", "THUMB", "COMMENT"}}
	for _, f := range all {
		rows = append(rows, []string{f.At.Format(time.DateOnly), f.Account, f.Run, string(f.Value), strconv.Quote(f.Comment)})
	}
	return e.print(map[string]any{"feedback": all}, aligned(rows))
}

func aligned(rows [][]string) func(io.Writer) {
	return func(out io.Writer) {
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
		_ = w.Flush() // print's buffer takes everything
	}
}
