package list

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Reading is one set that the examples may mean.
type Reading struct {
	// Members are in document order.
	Members []*dom.Node
	// Label tells it from the other readings.
	Label string
	// Scope is what its selectors search under.
	Scope *dom.Node
	// Features is what the reading model saw of it, and LogOdds what it made of that.
	Features linear.Features
	LogOdds  float64

	doubt    float64
	byExtent bool
	// forms leaves out, unless all are asked for, those that are only variants of a better one.
	forms func(all bool) []*Form
}

// Forms returns many selectors that match exactly the members under the scope, best first.
func (r *Reading) Forms() []*Form { return r.forms(true) }

// AllSelectors is Forms without the features. A nil reading has none.
func (r *Reading) AllSelectors() []selector.Ranked { return r.ranked(true) }

// Selectors returns those that are worth offering: the best for each of a few anchors, and in each
// dialect. Among shadow roots it is not known here which a dialect can say.
func (r *Reading) Selectors() []selector.Ranked { return r.ranked(r != nil && r.Scope.Doc.HasShadow) }

func (r *Reading) ranked(all bool) []selector.Ranked {
	if r == nil {
		return nil
	}
	forms := r.forms(all)
	ranked := make([]selector.Ranked, len(forms))
	for i, form := range forms {
		ranked[i] = form.Ranked
	}
	return ranked
}

// The features of the reading model.
const (
	doubted signs = 1 << iota
	clumsy
	intricate
	onlyPicks
)

// ReadingSchema has the features of the reading model.
var ReadingSchema = Schema{
	{doubted, "doubt in its members", -1, ""},
	{clumsy, "log odds against its best selector", -0.7, ""},
	{intricate, "clues in its best selector", -0.2, ""},
	{onlyPicks, "has only the picks", -2, ""},
}

const (
	// How many hypotheses get a search for selectors, and how doubtful beside the first they may be.
	maxWeighed = 5
	maxDoubt   = 7.0
	// Sets that differ only in their reach are offered even when they are far less likely.
	maxDoubtOfExtent = 20.0
	maxExtents       = 2

	maxSelectors = 80
	maxAnchors   = 3
	// matchBudget bounds the elements that are visited to check a reading's selectors.
	matchBudget = 40_000
)

// readings returns the hypotheses that have a selector, likeliest first.
func (p *pool) readings() []*Reading {
	p.findClues()
	var readings []*Reading
	var least float64
	extents := 0
	for _, h := range p.hypotheses() {
		if len(readings) == 0 {
			least = h.doubt
		}
		offered := h.byExtent && extents < maxExtents && h.doubt <= least+maxDoubtOfExtent
		if !offered && (len(readings) >= maxWeighed || h.doubt > least+maxDoubt) {
			continue
		}
		r := p.reading(h)
		if r != nil && !slices.ContainsFunc(readings, func(other *Reading) bool { return slices.Equal(other.Members, r.Members) }) {
			if readings = append(readings, r); h.byExtent {
				extents++
			}
		}
	}
	order.Falling(readings, func(each *Reading) float64 { return each.LogOdds })
	return readings
}

// reading returns nil for a hypothesis that no selector says.
func (p *pool) reading(h *hypothesis) *Reading {
	drafts, members := p.firstSaying(p.drafts(h.members, false), p.expand(h.members))
	if drafts == nil {
		return nil
	}
	r := &Reading{Members: members, Scope: p.scope, doubt: h.doubt, byExtent: h.byExtent}
	features := doubted.appendTo(nil, h.doubt)
	features = clumsy.appendTo(features, -math.Log(linear.Chance(drafts[0].logOdds)))
	features = intricate.appendTo(features, float64(len(drafts[0].clues)))
	r.Features = when(len(members) == len(p.picks), onlyPicks).appendTo(features, 1)
	r.LogOdds = p.model.Reading.Sum(r.Features)
	r.forms = func(all bool) []*Form {
		forms, hasCSS := p.exact(drafts, members, p.budget(), all)
		if !hasCSS {
			inCSS, _ := p.exact(p.drafts(h.members, true), members, 2, all)
			forms = append(forms, inCSS...)
		}
		return forms
	}
	return r
}

func (p *pool) budget() int { return min(max(matchBudget/len(p.all), 3), maxSelectors) }

// firstSaying drops the drafts before the first that matches just the members. If none does, the
// sample hid a difference or the clues' parts do not add up, and the first selector that holds
// all picks and no exclusion has the last word on the members.
func (p *pool) firstSaying(drafts []*draft, members []*dom.Node) (fitting []*draft, theirs []*dom.Node) {
	for i := range min(len(drafts), p.budget()) {
		found := p.matcher.All(p.selector(drafts[i], false))
		if slices.Equal(found, members) {
			return drafts[i:], members
		}
		if fitting == nil && len(minus(p.picks, found)) == 0 && len(minus(p.excluded, found)) == len(p.excluded) {
			fitting, theirs = drafts[i:], found
		}
	}
	return fitting, theirs
}

// exact returns those of the first few drafts that match just the members in the whole document.
func (p *pool) exact(drafts []*draft, members []*dom.Node, few int, all bool) (forms []*Form, hasCSS bool) {
	var anchors []string
	for _, d := range drafts[:min(len(drafts), few)] {
		isCSS := !slices.ContainsFunc(d.clues, func(c *clue) bool { return !c.isCSS })
		isNew := len(anchors) < maxAnchors && !slices.Contains(anchors, d.anchor)
		// Playwright has its own way to say some lone attributes, such as a test id.
		isLone := len(d.clues) == 1 && d.clues[0].height == 0
		if !all && !isNew && !isLone && (hasCSS || !isCSS) {
			continue
		}
		for _, lean := range [2]bool{true, false} {
			if s := p.selector(d, lean); slices.Equal(p.matcher.All(s), members) {
				forms, anchors, hasCSS = append(forms, d.form(s)), withNew(anchors, d.anchor), hasCSS || isCSS
				break
			}
		}
	}
	return forms, hasCSS
}
