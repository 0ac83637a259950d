package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// listReport counts what became of held-out lists.
type listReport struct {
	failures bool
	rows     []string
	outcomes map[string][]bool
	lengths  []int
	// promised sums the first candidates' scores, and kept counts those that held on the next page.
	promised, kept, scored float64
}

func (r *listReport) count(row string, right bool) {
	if r.outcomes == nil {
		r.outcomes = map[string][]bool{}
	}
	if r.outcomes[row] == nil {
		r.rows = append(r.rows, row)
	}
	r.outcomes[row] = append(r.outcomes[row], right)
}

func firstReading(m *list.Model, picks, exclude []*dom.Node) []*dom.Node {
	if readings := infer(m, picks, exclude); len(readings) > 0 {
		return readings[0].Members
	}
	return nil
}

func (r *listReport) add(l corpus.List, m *list.Model) {
	picks := usualExamples(l.Members)
	var found, foundNext []*dom.Node
	var printed string
	var score float64
	readings := infer(m, picks, nil)
	if len(readings) > 0 {
		found = readings[0].Members
		first := verify.Finalists(verify.Target{Members: found, Scope: readings[0].Scope}, readings[0].Selectors())[0]
		printed, score, r.lengths = first.Selector, first.Score, append(r.lengths, len(first.Selector))
		if len(l.Next) > 0 {
			foundNext = match.Piercing(l.Next[0].Doc.Root).All(first.Source.Selector)
		}
	}
	judge := func(row string, found, wanted []*dom.Node, explain bool) {
		r.count(row, slices.Equal(found, wanted))
		if explain && r.failures && !slices.Equal(found, wanted) {
			fmt.Printf("%s: %s: %s\n    extra %s\n    missing %s\n", row, l.Name, printed, sketch(minus(found, wanted)), sketch(minus(wanted, found)))
		}
	}
	judge("two examples", found, l.Members, true)
	corrected := found
	if extra, missing := minus(found, l.Members), minus(l.Members, found); len(extra) > 0 {
		corrected = firstReading(m, picks, extra[:1])
	} else if len(missing) > 0 {
		corrected = firstReading(m, append(slices.Clip(picks), missing[0]), nil)
	}
	judge("one correction", corrected, l.Members, true)
	if len(l.Next) > 0 {
		judge("next page", foundNext, l.Next, slices.Equal(found, l.Members))
		if slices.Equal(found, l.Members) {
			r.promised, r.kept, r.scored = r.promised+score, r.kept+gain(slices.Equal(foundNext, l.Next)), r.scored+1
		}
	}
	r.count("among the readings", slices.ContainsFunc(readings, func(reading *list.Reading) bool { return slices.Equal(reading.Members, l.Members) }))
	judge("two random examples", firstReading(m, randomExamples(l.Members, 3), nil), l.Members, false)
	judge("one example", firstReading(m, picks[:1], nil), l.Members, false)
}

func minus(nodes, others []*dom.Node) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *dom.Node) bool { return dom.Holds(others, n) })
}

func sketch(nodes []*dom.Node) string {
	out := fmt.Sprint(len(nodes))
	for _, n := range nodes[:min(len(nodes), 2)] {
		out += fmt.Sprintf(" | %s%.40v > %s%.40v %.30q", n.Parent.Tag, n.Parent.Classes, n.Tag, n.Classes, n.Text())
	}
	return out
}

func (r *listReport) String() string {
	var out strings.Builder
	for _, row := range r.rows {
		all := len(r.outcomes[row])
		right := len(slices.DeleteFunc(slices.Clone(r.outcomes[row]), func(right bool) bool { return !right }))
		fmt.Fprintf(&out, "%-20s %5.1f%%  (%d of %d)\n", row, 100*float64(right)/float64(all), right, all)
	}
	slices.Sort(r.lengths)
	fmt.Fprintf(&out, "median length %d; of right lists, mean score %.2f and held on the next page %.2f\n",
		r.lengths[len(r.lengths)/2], r.promised/r.scored, r.kept/r.scored)
	return out.String()
}
