package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fit"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/list"
	"github.com/holdfast-dev/holdfast/internal/list/kinds"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

type listsCommand struct {
	options
	MemberPull  float64 `default:"1" help:"How firmly the member model is held near its prior."`
	FormPull    float64 `default:"3" help:"The same for the form model."`
	ReadingPull float64 `default:"10" help:"The same for the reading model."`

	written []fit.Choice
}

// lesson is what one labelled list teaches each model.
type lesson struct {
	corpus.List
	member, form, reading []fit.Choice
}

// usualExamples are the first member and either the second or the middle one.
func usualExamples(members []*dom.Node) []*dom.Node {
	if len(members)%2 == 1 {
		return []*dom.Node{members[0], members[len(members)/2]}
	}
	return members[:2]
}

func randomExamples(members []*dom.Node, seed int) []*dom.Node {
	order := rand.New(rand.NewPCG(uint64(seed), uint64(len(members)))).Perm(len(members))
	return []*dom.Node{members[order[0]], members[order[1]]}
}

func infer(m *list.Model, picks, exclude []*dom.Node) []*list.Reading {
	readings, err := m.Infer(picks[0].Doc.Root, picks, exclude, &settings.Settings{})
	if err != nil {
		return nil
	}
	return readings
}

func lessonOf(l corpus.List, prior *list.Model) *lesson {
	l.Members, l.Next = dom.Sort(l.Members), dom.Sort(l.Next)
	learnt := &lesson{List: l}
	for _, pages := range [][2][]*dom.Node{{l.Members, l.Next}, {l.Next, l.Members}} {
		members, next := pages[0], pages[1]
		if len(members) < 3 {
			continue
		}
		learnt.learnMembers(members, usualExamples(members), 1)
		learnt.learnMembers(members, members[:2], 0.3)
		learnt.learnMembers(members, randomExamples(members, 1), 0.3)
		learnt.learnMembers(members, randomExamples(members, 2), 0.3)
		readings := infer(prior, usualExamples(members), nil)
		if at := slices.IndexFunc(readings, func(r *list.Reading) bool { return slices.Equal(r.Members, members) }); at >= 0 && len(next) > 0 {
			choice, there := fit.Choice{Weight: 1}, match.Piercing(next[0].Doc.Root)
			for _, form := range readings[at].Forms() {
				choice.Options = append(choice.Options, fit.Option{Features: form.Features, Gain: gain(slices.Equal(there.All(form.Selector), next))})
			}
			learnt.form = append(learnt.form, choice)
		}
	}
	return learnt
}

var memberPrior = list.MemberSchema.Prior()

func (l *lesson) learnMembers(members, picks []*dom.Node, weight float64) {
	for _, e := range list.Gather(picks) {
		option := fit.Option{Features: e.Features}
		for _, n := range e.Elements {
			option.Gain += gain(dom.Holds(members, n)) / float64(len(e.Elements))
		}
		if option.Gain > 0 || memberPrior.Sum(e.Features) > -12 {
			l.member = append(l.member, fit.Choice{Options: []fit.Option{option}, Weight: weight * e.Weight})
		}
	}
}

// writtenLessons returns what the project's own small pages teach the member model. They are in
// every fold's training, and never counted in the figures.
func writtenLessons() ([]fit.Choice, error) {
	const weight = 4
	var learnt lesson
	for _, kind := range kinds.All {
		parsed, err := saved.ParseString(kind.HTML(0))
		if err != nil {
			return nil, err
		}
		members, err := page.Top(parsed).Run(context.Background(), selector.Candidate{Kind: selector.Playwright, Selector: kind.Want}, 0)
		if err != nil {
			return nil, err
		}
		if picks := kind.Examples(members); picks[0].Tag == picks[len(picks)-1].Tag {
			learnt.learnMembers(members, picks, weight)
		}
	}
	return learnt.member, nil
}

// learnReadings uses a model that has not seen the list, so that its doubts are as in use.
func (l *lesson) learnReadings(m *list.Model) {
	choice := fit.Choice{Weight: 1}
	for _, r := range infer(m, usualExamples(l.Members), nil) {
		choice.Options = append(choice.Options, fit.Option{Features: r.Features, Gain: gain(slices.Equal(r.Members, l.Members))})
	}
	l.reading = []fit.Choice{choice}
}

func (c *listsCommand) Run() error {
	lists, err := c.open().Lists()
	if err != nil {
		return err
	}
	prior := &list.Model{Member: list.MemberSchema.Prior(), Form: list.FormSchema.Prior(), Reading: list.ReadingSchema.Prior()}
	lessons := make([]*lesson, len(lists))
	for i, l := range lists {
		lessons[i] = lessonOf(l, prior)
	}
	if c.written, err = writtenLessons(); err != nil {
		return err
	}
	foldOf := func(l *lesson) int { return fit.Fold(l.Family, c.Folds) }
	without := func(fold int) []*lesson {
		return slices.DeleteFunc(slices.Clone(lessons), func(l *lesson) bool { return foldOf(l) == fold })
	}
	models := make([]*list.Model, c.Folds)
	for fold := range models {
		models[fold] = c.fit(without(fold))
	}
	for _, l := range lessons {
		l.learnReadings(models[foldOf(l)])
	}
	for fold, model := range models {
		model.Reading = c.fitReading(without(fold))
	}
	report := listReport{failures: c.Failures}
	for _, l := range lessons {
		report.add(l.List, models[foldOf(l)])
	}
	fmt.Print(report.String())
	model := c.fit(lessons)
	return errors.Join(
		c.save("internal/list/weights/member.tsv", model.Member.Format(list.MemberSchema.Names())),
		c.save("internal/list/weights/form.tsv", model.Form.Format(list.FormSchema.Names())),
		c.save("internal/list/weights/reading.tsv", model.Reading.Format(list.ReadingSchema.Names())),
	)
}

const listSteps = 100

func (c *listsCommand) fit(lessons []*lesson) *list.Model {
	var form []fit.Choice
	member := slices.Clone(c.written)
	for _, l := range lessons {
		member, form = append(member, l.member...), append(form, l.form...)
	}
	return &list.Model{
		Member:  fit.Training{Prior: list.MemberSchema.Prior(), Bounds: near(list.MemberSchema, 0.3), Pull: c.MemberPull, Pointwise: 1, Steps: listSteps}.Fit(member),
		Form:    fit.Training{Prior: list.FormSchema.Prior(), Bounds: near(list.FormSchema, 0.5), Pull: c.FormPull, Pointwise: 1, Listwise: 1, Steps: listSteps}.Fit(form),
		Reading: c.fitReading(lessons),
	}
}

func (c *listsCommand) fitReading(lessons []*lesson) linear.Weights {
	var choices []fit.Choice
	for _, l := range lessons {
		choices = append(choices, l.reading...)
	}
	return fit.Training{Prior: list.ReadingSchema.Prior(), Pull: c.ReadingPull, Listwise: 1, Steps: listSteps}.Fit(choices)
}

// near keeps each weight within a share of its prior, which also speaks for the kinds of list and
// of change that the corpus lacks.
func near(schema list.Schema, share float64) map[uint16]fit.Range {
	bounds := map[uint16]fit.Range{}
	for i, prior := range schema.Prior() {
		if reach := share * math.Abs(prior); schema.Names()[i] != "bias" {
			bounds[uint16(i)] = fit.Range{Min: prior - reach, Max: prior + reach}
		}
	}
	return bounds
}
