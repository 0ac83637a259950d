package list

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// The features of the reading model.
var (
	doubted   = ReadingSchema.define("doubt in its members", -1)
	clumsy    = ReadingSchema.define("log odds against its best selector", -0.7)
	intricate = ReadingSchema.define("clues in its best selector", -0.2)
	onlyPicks = ReadingSchema.define("has only the picks", -2)
)

const (
	// How many hypotheses get a search for selectors, and how doubtful beside the first they may be.
	maxWeighed = 5
	maxDoubt   = 7.0
	// Sets that differ only in their reach are offered even when they are far less likely.
	maxDoubtOfExtent = 20.0
	maxExtents       = 2

	maxSelectors = 80
	// matchBudget bounds the elements that are visited to check a reading's selectors.
	matchBudget = 40_000
)

// readings returns the hypotheses that have a selector, likeliest first.
func (p *pool) readings(m *Model) []Reading {
	p.weigh(m)
	p.findClues()
	var readings []Reading
	var least float64
	extents := 0
	for _, h := range p.hypotheses(m) {
		if len(readings) == 0 {
			least = h.doubt
		}
		offered := h.byExtent && extents < maxExtents && h.doubt <= least+maxDoubtOfExtent
		if !offered && (len(readings) >= maxWeighed || h.doubt > least+maxDoubt) {
			continue
		}
		r, found := p.reading(h, m)
		if found && !slices.ContainsFunc(readings, func(other Reading) bool { return slices.Equal(other.Members, r.Members) }) {
			if readings = append(readings, r); h.byExtent {
				extents++
			}
		}
	}
	order.Falling(readings, func(each Reading) float64 { return each.logOdds })
	return readings
}

func (p *pool) reading(h hypothesis, m *Model) (Reading, bool) {
	drafts := p.drafts(h.members, m, func(*clue) bool { return true })
	members := p.expand(h.members)
	tried := drafts[:min(len(drafts), p.budget())]
	best := slices.IndexFunc(tried, func(d draft) bool { return slices.Equal(p.matcher.All(p.selector(d, false)), members) })
	if best < 0 {
		// The sample hid a difference, or the clues' parts do not add up: the selector has the last word.
		best = slices.IndexFunc(tried, func(d draft) bool {
			members = p.matcher.All(p.selector(d, false))
			return honours(members, p.picks, p.excluded)
		})
	}
	if best < 0 {
		return Reading{}, false
	}
	r := Reading{Members: members, Scope: p.scope, doubt: h.doubt, byExtent: h.byExtent}
	r.Features = linear.Features{
		feature(doubted, h.doubt), feature(clumsy, math.Log1p(math.Exp(-drafts[best].logOdds))), feature(intricate, float64(len(drafts[best].clues))),
	}
	if len(members) == len(p.picks) {
		r.Features = append(r.Features, feature(onlyPicks, 1))
	}
	r.logOdds = m.Reading.Sum(r.Features)
	r.forms = func() []Form {
		forms := p.exact(drafts[best:], members, p.budget())
		if !slices.ContainsFunc(forms, func(f Form) bool { return isCSS(f.Selector) }) {
			forms = append(forms, p.exact(p.drafts(h.members, m, func(c *clue) bool { return c.isCSS }), members, 2)...)
		}
		return forms
	}
	return r, true
}

func (p *pool) budget() int { return min(max(matchBudget/len(p.all), 3), maxSelectors) }

// exact returns those of the first few drafts that match just the members in the whole document.
func (p *pool) exact(drafts []draft, members []*dom.Node, few int) []Form {
	var forms []Form
	for _, d := range drafts[:min(len(drafts), few)] {
		for _, lean := range []bool{true, false} {
			if s := p.selector(d, lean); slices.Equal(p.matcher.All(s), members) {
				forms = append(forms, Form{d.ranked(s), d.features})
				break
			}
		}
	}
	return forms
}

func honours(members, picks, excluded []*dom.Node) bool {
	isMember := func(n *dom.Node) bool { return dom.Holds(members, n) }
	return !slices.ContainsFunc(excluded, isMember) && !slices.ContainsFunc(picks, func(n *dom.Node) bool { return !isMember(n) })
}

// Form is a selector for a reading, with what the form model saw of it.
type Form struct {
	selector.Ranked
	Features linear.Features
}

// label names each reading by what tells it from the first.
func (p *pool) label(readings []Reading) {
	groups := make([]int, len(readings))
	for i, r := range readings {
		var last *dom.Node
		for _, n := range r.Members {
			if group := p.groupOf(n); group != last {
				last, groups[i] = group, groups[i]+1
			}
		}
	}
	for i := range readings {
		switch r := &readings[i]; {
		case i > 0 && slices.Contains(groups[:i], groups[i]):
			r.Label = contrast(r.Members, readings[slices.Index(groups, groups[i])].Members)
		case slices.Max(groups) == slices.Min(groups):
			r.Label = "best match"
		case groups[i] == 1:
			r.Label = "this group"
		case groups[i] == slices.Max(groups):
			r.Label = fmt.Sprintf("all %d groups", groups[i])
		default:
			r.Label = fmt.Sprintf("%d groups", groups[i])
		}
	}
}

func contrast(members, others []*dom.Node) string {
	word, differing := "with", minus(members, others)
	if len(differing) == 0 {
		word, differing = "without", minus(others, members)
	}
	name := cmp.Or(quoted(differing[0]), "an empty one")
	if len(differing) > 1 {
		return fmt.Sprintf("%s %s and %d more", word, name, len(differing)-1)
	}
	return word + " " + name
}

// quoted returns the start of n's text in quotation marks, or "" if it has none.
func quoted(n *dom.Node) string {
	text := []rune(strings.ReplaceAll(n.TextUpTo(maxBrief), dom.Withheld, ""))
	if len(text) == 0 {
		return ""
	}
	return "“" + string(text[:min(len(text), maxBrief)]) + "”"
}
