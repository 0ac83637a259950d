package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/fit"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

type relocateCommand struct {
	options
	Pull float64 `default:"2" help:"How firmly weights are held near their priors."`
}

// sought is a fingerprint and a page to find it on.
type sought struct {
	family, name string
	// row is the line of the report that counts it.
	row     string
	weight  float64
	taken   *fingerprint.Fingerprint
	options []relocate.Option
	// wanted is empty if the right answer is "not there".
	wanted []*dom.Node
}

// staged is the weight of a change that we made, beside that of a real one.
const staged = 0.15

// seek returns the cases of a labelled change: the later page as it is, and without what is sought.
// Real pages seldom move or rename a labelled element, so that is staged too, where the element
// has enough else to be known by.
func seek(kind fingerprint.Kind, family, name, row string, from, to []*dom.Node) (cases []*sought) {
	reader := fingerprint.Reader{Kind: kind, Settings: &settings.Settings{}}
	taken := reader.Take(from)
	add := func(suffix string, weight float64, doc *dom.Document) {
		s := &sought{family, name, row + suffix, weight, taken, new(relocate.Survey).For(doc).Options(reader, &taken.Mark), nil}
		for _, n := range to {
			if kept := doc.Node(n.ID); kept != nil {
				s.wanted = append(s.wanted, kept)
			}
		}
		cases = append(cases, s)
	}
	add("", 1, to[0].Doc)
	add(", removed", 1, removed(to))
	if kind == fingerprint.List {
		// The later page is also asked for its own list, which is only counted.
		taken = reader.Take(to)
		add(", unchanged", 0, to[0].Doc)
	}
	if kind != fingerprint.Element || len(taken.Rivals) > 0 {
		return cases
	}
	if taken.Text+taken.Label != "" {
		add(", moved", staged, moved(to[0]))
	}
	if names := reader.Self(to[0])[fingerprint.SelfNames]; taken.Text != "" && names != 0 && names == taken.Self[fingerprint.SelfNames] {
		add(", renamed", 2*staged, renamed(to[0]))
	}
	return cases
}

func (s *sought) accepts(n *dom.Node) bool {
	return slices.ContainsFunc(s.wanted, func(wanted *dom.Node) bool { return slices.Contains(corpus.StandIns(wanted), n) })
}

func (s *sought) choice() fit.Choice {
	choice := fit.Choice{Weight: s.weight}
	for _, option := range s.options {
		choice.Options = append(choice.Options, labelled(option.Features, option.Node == nil && s.wanted == nil || s.accepts(option.Node)))
	}
	return choice
}

func (c *relocateCommand) Run() error {
	source := c.open()
	drift, driftErr := source.Drift()
	fields, fieldsErr := source.Fields()
	lists, listsErr := source.Lists()
	if err := errors.Join(driftErr, fieldsErr, listsErr); err != nil {
		return err
	}
	cases := map[fingerprint.Kind][]*sought{}
	// A change read backwards is a change too, and doubles what there is to learn from.
	add := func(kind fingerprint.Kind, family, name string, from, to []*dom.Node) {
		cases[kind] = slices.Concat(cases[kind], seek(kind, family, name, string(kind), from, to), seek(kind, family, name, string(kind)+" backwards", to, from))
	}
	for kind, pairs := range map[fingerprint.Kind][]corpus.Pair{fingerprint.Element: drift, fingerprint.Field: fields} {
		for _, pair := range pairs {
			add(kind, pair.Family, pair.Name, []*dom.Node{pair.From}, []*dom.Node{pair.To})
		}
	}
	for _, list := range lists {
		if len(list.Next) > 0 {
			add(fingerprint.List, list.Family, list.Name, list.Members, list.Next)
		}
	}
	report := relocationReport{failures: c.Failures, rows: map[string]*relocationRow{}}
	for _, kind := range []fingerprint.Kind{fingerprint.Element, fingerprint.Field, fingerprint.List} {
		for fold := range c.Folds {
			heldOut := func(s *sought) bool { return fit.Fold(s.family, c.Folds) == fold }
			weights := c.fit(kind, slices.DeleteFunc(slices.Clone(cases[kind]), heldOut))
			for _, s := range cases[kind] {
				if heldOut(s) {
					report.add(s, weights)
				}
			}
		}
		if err := c.save(fmt.Sprintf("internal/relocate/weights/%s.tsv", kind), c.fit(kind, cases[kind]).Format(relocate.FeatureNames())); err != nil {
			return err
		}
	}
	fmt.Print(report)
	return nil
}

func (c *relocateCommand) fit(kind fingerprint.Kind, cases []*sought) linear.Weights {
	choices := make([]fit.Choice, len(cases))
	for i, s := range cases {
		choices[i] = s.choice()
	}
	return fit.Training{Prior: relocate.Prior(kind), Pull: c.Pull, Listwise: 1, Steps: 100}.Fit(choices)
}
