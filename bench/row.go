package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A row repeats until it has had its time, within these bounds.
const (
	rowTime    = time.Second / 2
	fewestRuns = 7
	mostRuns   = 40
)

const (
	milliseconds = "ms"
	megabytes    = "MB"
	megabyte     = 1e6
)

// row is one line of the table.
type row struct {
	through, what string
	// size counts the page's elements, or for a long list its rows.
	size int
	unit string
	// turn moves a row before or after the others.
	turn    int
	measure func(context.Context, *rig) ([]float64, error)
}

var english = message.NewPrinter(language.English)

func (r row) sizeText() string {
	if r.size == 0 {
		return ""
	}
	return english.Sprint(r.size)
}

func (r row) figure(value float64) string {
	if r.unit == megabytes {
		return english.Sprintf("%.2f %s", value, r.unit)
	}
	return english.Sprintf("%.1f %s", value, r.unit)
}

func (r row) name() string { return fmt.Sprintf("%s: %s %s", r.through, r.what, r.sizeText()) }

// measurer takes a row's samples on a page.
type measurer func(context.Context, *rig, shop) ([]float64, error)

func timeRow(through, what string, page shop, measure measurer) row {
	return row{through: through, what: what, size: page.size, unit: milliseconds, measure: func(ctx context.Context, r *rig) ([]float64, error) {
		return measure(ctx, r, page)
	}}
}

func atEachSize(through, what string, measure measurer) (rows []row) {
	for _, size := range sizes {
		rows = append(rows, timeRow(through, what, shop{size: size}, measure))
	}
	return rows
}

// sample repeats a run that reports its own duration.
func (r *rig) sample(run func(i int) (time.Duration, error)) (samples []float64, err error) {
	return r.sampleAtLeast(fewestRuns, run)
}

func (r *rig) sampleAtLeast(fewest int, run func(i int) (time.Duration, error)) (samples []float64, err error) {
	began := time.Now()
	for i := 0; i < r.runs || r.runs == 0 && (i < fewest || i < mostRuns && time.Since(began) < rowTime); i++ {
		took, err := run(i)
		if err != nil {
			return nil, err
		}
		samples = append(samples, float64(took)/float64(time.Millisecond))
	}
	return samples, nil
}

// repeat times the whole of each run.
func (r *rig) repeat(work func(i int) error) ([]float64, error) {
	return r.sample(func(i int) (time.Duration, error) { return timed(func() error { return work(i) }) })
}

func timed(work func() error) (time.Duration, error) {
	began := time.Now()
	err := work()
	return time.Since(began), err
}

type result struct {
	row
	samples []float64
	err     error
}

// quantile returns the sample of the nearest rank.
func quantile(samples []float64, q float64) float64 {
	return slices.Sorted(slices.Values(samples))[int(math.Ceil(q*float64(len(samples))))-1]
}

func printTable(w io.Writer, results []result) {
	fmt.Fprintln(w, "| Through | What | Size | Runs | Median | p95 | Against a tenth the size |")
	fmt.Fprintln(w, "|---|---|--:|--:|--:|--:|--:|")
	for _, r := range results {
		fmt.Fprintf(w, "| %s | %s | %s | ", r.through, r.what, r.sizeText())
		if r.err != nil {
			fmt.Fprintln(w, "| failed | | |")
			continue
		}
		median, p95, ratio := quantile(r.samples, 0.5), "", ""
		if len(r.samples) > 1 {
			p95 = r.figure(quantile(r.samples, 0.95))
		}
		for _, tenth := range results {
			if tenth.err == nil && tenth.through == r.through && tenth.what == r.what && r.size > 0 && tenth.size*10 == r.size {
				ratio = fmt.Sprintf("%.1f×", median/quantile(tenth.samples, 0.5))
			}
		}
		fmt.Fprintf(w, "%d | %s | %s | %s |\n", len(r.samples), r.figure(median), p95, ratio)
	}
}
