package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// survivalReport counts what became of the first candidates of held-out cases.
type survivalReport struct {
	listFailures bool
	rows         map[string]*survivalRow
	// bands compare the score with the share that was right, by tenths of the score.
	bands    [10]struct{ cases, right, scores float64 }
	failures []string
}

type survivalRow struct {
	fates   [4]int
	lengths []int
}

func newSurvivalReport(listFailures bool) *survivalReport {
	return &survivalReport{listFailures: listFailures, rows: map[string]*survivalRow{}}
}

func (r *survivalReport) count(row string, outcome fate, length int) {
	if r.rows[row] == nil {
		r.rows[row] = &survivalRow{}
	}
	r.rows[row].fates[outcome]++
	r.rows[row].lengths = append(r.rows[row].lengths, length)
}

func (r *survivalReport) add(s *survival, model rank.Model) {
	target := verify.Target{Members: []*dom.Node{s.From}, Scope: s.From.Doc.Root}
	ranked := model.Order(s.From, s.evidence, s.intent)
	finalists := verify.Finalists(target, ranked)
	record := func(row string, c selector.Candidate) fate {
		outcome := s.fateOf(c.Source.Selector)
		r.count(string(s.intent)+row, outcome, len(c.Selector))
		return outcome
	}
	first := record("", finalists[0])
	record(", intent auto", verify.Finalists(target, model.Order(s.From, s.evidence, rank.Auto))[0])
	for _, kind := range []selector.Dialect{selector.CSS, selector.XPath} {
		if at := slices.IndexFunc(finalists, func(c selector.Candidate) bool { return c.Kind == kind }); at >= 0 {
			record(", first "+string(kind), finalists[at])
		}
	}
	for _, c := range finalists {
		band := &r.bands[min(int(c.Score*10), 9)]
		band.cases, band.scores = band.cases+1, band.scores+c.Score
		if s.fateOf(c.Source.Selector) == survived {
			band.right++
		}
	}
	best := slices.IndexFunc(ranked, func(each selector.Ranked) bool { return s.fateOf(each.Selector) == survived })
	survivor := "none"
	if best >= 0 {
		if printed := verify.Finalists(target, ranked[best:best+1]); len(printed) > 0 {
			survivor = fmt.Sprintf("#%d %.2f %s", best+1, printed[0].Score, printed[0].Selector)
		}
		r.count(string(s.intent)+", any proposal", survived, 0)
	} else {
		r.count(string(s.intent)+", any proposal", lost, 0)
	}
	if first != survived && r.listFailures {
		r.failures = append(r.failures, fmt.Sprintf("%s %s: %s %.2f %s\n    survivor: %s; now <%s> %.50q\n",
			s.intent, s.Name, fateNames[first], finalists[0].Score, finalists[0].Selector, survivor, s.To.Tag, s.To.Text()))
	}
}

func (r *survivalReport) String() string {
	var out strings.Builder
	out.WriteString(strings.Join(slices.Sorted(slices.Values(r.failures)), ""))
	fmt.Fprintf(&out, "%-24s %5s %8s %8s %8s %8s  length p50, p95\n", "cross-validated", "n", "right", "nothing", "several", "wrong")
	for _, name := range slices.Sorted(maps.Keys(r.rows)) {
		row := r.rows[name]
		n := len(row.lengths)
		fmt.Fprintf(&out, "%-24s %5d", name, n)
		for _, count := range row.fates {
			fmt.Fprintf(&out, " %7.1f%%", 100*float64(count)/float64(n))
		}
		slices.Sort(row.lengths)
		fmt.Fprintf(&out, "  %d, %d\n", row.lengths[(n-1)/2], row.lengths[(n-1)*95/100])
	}
	for _, band := range r.bands {
		if band.cases > 0 {
			fmt.Fprintf(&out, "score %.2f: %.2f right, of %.0f candidates\n", band.scores/band.cases, band.right/band.cases, band.cases)
		}
	}
	return out.String()
}
