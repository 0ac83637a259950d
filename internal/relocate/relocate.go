// Package relocate finds a fingerprinted element on a changed page, or says that it is not there.
//
// A glance at every element gives a shortlist. Each on it is compared in full with the element and
// with the look-alikes that it had, and a linear model weighs them against each other and against
// the answer "not there". docs/relocate.md has the method and its figures.
package relocate

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/linear"
)

// The chances at which an answer is acted on.
const (
	// Plausible is enough for an element that a recorded selector still matches, which is evidence too.
	Plausible = 0.1
	// Likely is enough to propose an element to someone who will look at it.
	Likely = 0.5
	// Confident is enough to rewrite a file with nobody looking.
	Confident = 0.9
)

// Option is a possible answer: an element, or with a nil Node "not there".
type Option struct {
	Node     *dom.Node
	Features linear.Features
	// credible is set if a selector may hold on it though its chance is only Plausible.
	credible bool
	series   *series
}

type search struct {
	*Survey
	reader  fingerprint.Reader
	mark    *fingerprint.Mark
	family  string
	text    grams
	scratch fingerprint.Digests
	series  []*series
}

type candidate struct {
	node     *dom.Node
	look     fingerprint.Look
	place    fingerprint.Place
	self     fingerprint.Digests
	twins    []*dom.Node
	sameText bool
	likeText float64
	// keyed is set if its row says what only the row of the element said.
	keyed    bool
	evidence evidence
	// series is set when a list is sought, unless its record rules the candidate out.
	series *series
}

// Options returns the possible answers, "not there" first. The suspects are compared in full
// whatever a glance says of them.
func (s *Survey) Options(reader fingerprint.Reader, mark *fingerprint.Mark, suspects ...*dom.Node) []Option {
	q := &search{Survey: s, reader: reader, mark: mark, family: family(mark.Tag), text: gramsOf(dom.Squash(mark.Text))}
	nodes := dom.Sort(append(q.shortlist(), suspects...))
	candidates := make([]*candidate, len(nodes))
	var likest float64
	for i, n := range nodes {
		c := &candidate{}
		candidates[i] = c
		if known := slices.IndexFunc(candidates[:i], func(other *candidate) bool { return dom.Holds(other.twins, n) }); known >= 0 {
			c.twins = candidates[known].twins
		} else {
			c.twins = reader.Twins(n)
		}
		c.node, c.look, c.place = n, reader.Look(n), fingerprint.PlaceOf(n, c.twins)
		c.self = reader.Self(n)
		q.compareText(c)
		q.compareAttributes(c)
		if reader.Kind == fingerprint.List {
			q.compareSeries(c)
		}
		likest = max(likest, c.likeText)
	}
	q.findKey(candidates)
	for _, c := range candidates {
		q.comparePlace(c)
	}
	q.compareRivals(candidates)

	var nothing evidence
	nothing.add(absent, 1)
	if mark.Run != nil {
		nothing.add(gap, s.closedUp(&mark.Place))
	}
	options := []Option{{Features: linear.Features(nothing)}}
	for _, c := range candidates {
		if c.evidence.flag(bestText, likest > 0.3 && c.likeText == likest); !q.barred(c) {
			options = append(options, Option{c.node, linear.Features(c.evidence), q.credible(c.evidence, nothing), c.series})
		}
	}
	return options
}

// Odds holds the chance of each option.
type Odds struct {
	options []Option
	chances []float64
}

// Weigh turns options into chances.
func Weigh(options []Option, weights linear.Weights) Odds {
	chances := make([]float64, len(options))
	var total float64
	for i, option := range options {
		chances[i] = math.Exp(weights.Sum(option.Features))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return Odds{options, chances}
}

// Search weighs the options for a mark with the fitted weights.
func (s *Survey) Search(reader fingerprint.Reader, mark *fingerprint.Mark, suspects ...*dom.Node) Odds {
	return Weigh(s.Options(reader, mark, suspects...), fitted(reader.Kind))
}

// Of returns the chance that the element sought is one of the nodes, or stands in for one.
func (o Odds) Of(nodes ...*dom.Node) (chance float64) {
	for i, option := range o.options {
		if option.Node != nil && slices.ContainsFunc(nodes, func(n *dom.Node) bool { return StandsFor(option.Node, n) }) {
			chance += o.chances[i]
		}
	}
	return chance
}

// best returns the likeliest of the options that are elements.
func (o Odds) best() Option {
	best := o.options[1+slices.Index(o.chances[1:], slices.Max(o.chances[1:]))]
	// Of an element and its wrappers, the one with the recorded tag is meant.
	hasTag := func(option Option) bool { return evidence(option.Features).value(sameTag) > 0 }
	for _, option := range o.options[1:] {
		if !hasTag(best) && hasTag(option) && StandsFor(option.Node, best.Node) {
			best = option
		}
	}
	return best
}

// StandsFor reports whether two elements are one to a person: the same, or one a wrapper that
// holds nothing but the other.
func StandsFor(a, b *dom.Node) bool {
	if b.Contains(a) {
		a, b = b, a
	}
	for a != b && a.Contains(b) && len(a.Children) == 1 && len(a.Squashed()) == len(b.Squashed()) {
		a = a.Children[0]
	}
	return a == b
}

func nested(a, b *dom.Node) bool { return a.Contains(b) || b.Contains(a) }
