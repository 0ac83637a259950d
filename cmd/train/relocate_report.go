package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/relocate"
)

// relocationReport counts the answers to held-out cases.
type relocationReport struct {
	failures bool
	rows     map[string]*relocationRow
}

// relocationRow counts cases by outcome, and those whose answer is confident enough to be written.
type relocationRow struct {
	all, right, nothing, wrong, writtenRight, writtenWrong float64
	// holds counts where a selector would pass that matches what is wanted or, if that is gone, the likeliest impostor.
	holds float64
}

func (r relocationReport) add(s *sought, weights linear.Weights) {
	if r.rows[s.row] == nil {
		r.rows[s.row] = &relocationRow{}
	}
	row := r.rows[s.row]
	row.all++
	odds := relocate.Weigh(s.options, weights)
	members, chance := odds.Answer(s.taken.Members)
	if s.wanted != nil && odds.Bears(s.wanted, members, chance) || s.wanted == nil && odds.Bears(members, members, chance) {
		row.holds++
	}
	right := len(members) == len(s.wanted) && !slices.ContainsFunc(members, func(n *dom.Node) bool { return !s.accepts(n) })
	outcome, written := &row.wrong, &row.writtenWrong
	switch {
	case chance < relocate.Likely && s.wanted == nil:
		outcome = &row.right
	case chance < relocate.Likely:
		outcome = &row.nothing
	case right:
		outcome, written = &row.right, &row.writtenRight
	}
	if *outcome++; chance >= relocate.Confident {
		*written++
	}
	if r.failures && outcome != &row.right {
		fmt.Printf("%s: %s: <%s> %q, %d twins\n  wanted %s\n  best   %s at %.2f\n", s.row, s.name, s.taken.Tag, s.taken.Text+s.taken.Label, s.taken.Twins,
			s.explain(s.wanted, weights), s.explain(members, weights), chance)
	}
}

// explain describes the first of the nodes with the features that weigh most.
func (s *sought) explain(nodes []*dom.Node, weights linear.Weights) string {
	text, first := "nothing", (*dom.Node)(nil)
	if len(nodes) > 0 {
		first = nodes[0]
		text = fmt.Sprintf("%d× <%s class=%.30q> %.40q #%d", len(nodes), first.Tag, first.Attr("class"), first.TextUpTo(40), first.Order)
	}
	at := slices.IndexFunc(s.options, func(option relocate.Option) bool { return option.Node == first })
	if at < 0 {
		return text + ", not among the options"
	}
	text += fmt.Sprintf(" %.1f =", weights.Sum(s.options[at].Features))
	for _, feature := range s.options[at].Features {
		if part := weights.Sum(linear.Features{feature}); part > 0.7 || part < -0.5 {
			text += fmt.Sprintf(" %+.1f %s", part, relocate.FeatureNames()[feature.Index])
		}
	}
	return text
}

func (r relocationReport) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%-28s %5s %7s %7s %7s   %s\n", "cross-validated", "cases", "right", "nothing", "wrong", "confident: right, wrong   holds")
	for _, name := range slices.Sorted(maps.Keys(r.rows)) {
		row := r.rows[name]
		percent := 100 / row.all
		fmt.Fprintf(&out, "%-28s %5.0f %6.1f%% %6.1f%% %6.1f%%   %15.1f%% %5.1f%% %6.1f%%\n", name, row.all,
			row.right*percent, row.nothing*percent, row.wrong*percent, row.writtenRight*percent, row.writtenWrong*percent, row.holds*percent)
	}
	return out.String()
}
