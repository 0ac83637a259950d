package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/fit"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func init() {
	commands = append(commands, kong.DynamicCommand("relocate", "Fit the finding of moved elements, fields and lists.", "", &relocateCommand{}))
}

type relocateCommand struct {
	options
	Pull float64 `default:"2" help:"How firmly weights are held near their priors."`
}

// sought is a fingerprint and a page to find it on.
type sought struct {
	family, name string
	// row is the line of the report that counts it.
	row     string
	taken   *fingerprint.Fingerprint
	options []relocate.Option
	// wanted is empty if the right answer is "not there".
	wanted []*dom.Node
}

// seek returns the two cases of a labelled change: the later page as it is, and without what is sought.
func seek(kind fingerprint.Kind, family, name, row string, from, to []*dom.Node) []*sought {
	reader := fingerprint.Reader{Kind: kind, Settings: &settings.Settings{}}
	taken := reader.Take(from)
	optionsOn := func(doc *dom.Document) []relocate.Option {
		return (*relocate.Survey).For(nil, doc).Options(reader, &taken.Mark)
	}
	return []*sought{
		{family, name, row, taken, optionsOn(to[0].Doc), to},
		{family, name, row + ", removed", taken, optionsOn(copyWithout(to)), nil},
	}
}

// copyWithout returns a copy of the nodes' document without them and what stands in for them.
func copyWithout(nodes []*dom.Node) *dom.Document {
	var cut []*dom.Node
	for _, n := range nodes {
		cut = append(cut, corpus.StandIns(n)...)
	}
	cut = dom.Sort(cut)
	doc := dom.NewDocument(false)
	builder := doc.Edit()
	var fill func(n *dom.Node)
	fill = func(n *dom.Node) {
		if n.Shadow != nil && builder.OpenShadow() {
			fill(n.Shadow)
		}
		for i, child := range n.Children {
			if builder.Text(n.TextBefore(i)); !dom.Holds(cut, child) {
				builder.Open(child.ID, child.Tag, child.Foreign, child.Attrs)
				fill(child)
			}
		}
		builder.Text(n.TextBefore(len(n.Children)))
		builder.Close()
	}
	builder.Reopen(doc.Root)
	fill(nodes[0].Doc.Root)
	builder.Finish()
	return doc
}

func (s *sought) accepts(n *dom.Node) bool {
	return slices.ContainsFunc(s.wanted, func(wanted *dom.Node) bool { return slices.Contains(corpus.StandIns(wanted), n) })
}

func (s *sought) choice() fit.Choice {
	choice := fit.Choice{Weight: 1}
	for _, option := range s.options {
		var gain float64
		if option.Node == nil && s.wanted == nil || s.accepts(option.Node) {
			gain = 1
		}
		choice.Options = append(choice.Options, fit.Option{Features: option.Features, Gain: gain})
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
