// Command bench times every feature through every interface, on pages that it generates, and prints
// a Markdown table. docs/performance.md has the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// rowPatience ends a row that hangs.
const rowPatience = 5 * time.Minute

var sizes = []int{1_000, 10_000, 100_000}

func main() {
	only := flag.String("only", "", "run the rows whose name has all these words, such as `\"bridge pick\"`")
	runs := flag.Int("runs", 0, "repeat each row this often, in place of as often as fits its time")
	dist := flag.String("dist", "", "measure what `go run ./build dist` wrote to this folder, in place of building it now")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *only, *runs, *dist)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func allRows() []row {
	return slices.Concat(pickerRows(), popupRows(), bridgeRows(), commandRows(), toolRows(), serverRows(), memoryRows(), sizeRows())
}

func run(ctx context.Context, only string, runs int, dist string) error {
	rows := choose(allRows(), only)
	if len(rows) == 0 {
		return fmt.Errorf("no row's name has the words %q; docs/performance.md lists the rows", only)
	}
	if dist == "" {
		build := exec.CommandContext(ctx, "go", "run", "./build", "dist")
		build.Stderr, dist = os.Stderr, "dist"
		if err := build.Run(); err != nil {
			return fmt.Errorf("building failed (%w); run this in the project's root", err)
		}
	}
	r, err := newRig(ctx, dist, runs)
	if err != nil {
		return err
	}
	defer r.close()

	results := make([]result, len(rows))
	var order []*result
	for i, one := range rows {
		results[i] = result{row: one, err: errors.New("not run")}
		order = append(order, &results[i])
	}
	// Rows of one size share a loaded page.
	slices.SortStableFunc(order, func(a, b *result) int { return cmp.Or(cmp.Compare(a.turn, b.turn), cmp.Compare(a.size, b.size)) })
	failed := 0
	for _, next := range order {
		if ctx.Err() != nil {
			break
		}
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, rowPatience)
		next.samples, next.err = next.measure(limited, r)
		cancel()
		fmt.Fprintf(os.Stderr, "%5.1f s  %s\n", time.Since(began).Seconds(), next.name())
		if next.err != nil {
			failed++
			fmt.Fprintln(os.Stderr, "         failed:", next.err)
		}
	}
	printTable(os.Stdout, results)
	if failed > 0 {
		return fmt.Errorf("%d of %d rows failed", failed, len(rows))
	}
	return ctx.Err()
}

// choose keeps the rows whose name has each of the words. A number must match a whole word, or
// 1000 would choose 10000 too.
func choose(rows []row, words string) []row {
	return slices.DeleteFunc(rows, func(r row) bool {
		name := strings.ToLower(strings.ReplaceAll(r.name(), ",", "")) + " "
		return slices.ContainsFunc(strings.Fields(strings.ToLower(strings.ReplaceAll(words, ",", ""))), func(word string) bool {
			if strings.Trim(word, "0123456789") == "" {
				word = " " + word + " "
			}
			return !strings.Contains(name, word)
		})
	})
}
