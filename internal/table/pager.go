package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// A pager's link moves, and gets company, from page to page: "previous" appears beside it with the
// same class. So only what says "next" or "more" is trusted over its words.
var onwardWords = []string{"next", "more", "older", "forward"}

const (
	costOfWords   = 5
	costOfSilence = 6
	costOfLast    = 12
)

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Control returns the link or button that holds n, or else n.
func Control(n *dom.Node) *dom.Node {
	for at := n; at != nil && at.Tree == n.Tree; at = at.ParentElement() {
		if at.Tag == "a" || at.Tag == "button" || at.Attr("role") == "button" {
			return at
		}
	}
	return n
}

// Onward is a selector for a pager, with what it matches: the pager and its copies.
type Onward struct {
	Selector selector.Selector
	Matches  []*dom.Node
}

// Pager returns selectors under scope for a next-page link or load-more button, best first. None
// rests on where it leads, which is different on each page.
func Pager(scope, n *dom.Node, s *settings.Settings) []*Onward {
	t := &Table{settings: s, matcher: match.Native(scope)}
	isOther := func(other *dom.Node) bool {
		return other != n && (other.Tag != n.Tag || other.Attr("href") != n.Attr("href") || other.Squashed() != n.Squashed())
	}
	candidates := t.pagerPaths(n)
	order.Rising(candidates, func(each *path) float64 { return each.cost })
	// On the next page a numbered link is the current one, unless the site marks it as the next.
	isNumber := n.Squashed() != "" && strings.TrimFunc(n.Squashed(), unicode.IsDigit) == ""
	var all []*Onward
	for _, p := range candidates {
		if len(all) == maxWays || isNumber && p.cost >= costOfWords-costOfStep {
			break
		}
		sel := selector.Of(p.steps...)
		if found := t.matcher.All(sel); dom.Holds(found, n) && !slices.ContainsFunc(found, isOther) {
			all = append(all, &Onward{sel, found})
		}
	}
	return all
}

func (t *Table) pagerPaths(n *dom.Node) paths {
	bare, own := pathTo(n, 0), t.onwardSteps(n)
	if words, _ := volatile.Words(n.XPathText(maxLabel)); words != "" {
		op := selector.Equals
		if words != n.XPathText(4*maxLabel) {
			op = selector.Contains
		}
		if worded := t.saying(n, costOfWords, op, words); worded != nil {
			own.add(worded)
		}
	}
	parts := n.Descendants()
	for _, inner := range parts[:min(len(parts), maxSteps)] {
		for _, icon := range t.onwardSteps(inner) {
			own.add(pathTo(n, icon.cost+2*costOfStep, selector.Having(icon.steps...)))
		}
	}
	all, last := own[:len(own):len(own)], atPosition(n, 0, selector.NthChild, -1).via(selector.Child)
	for at, climbed := n.ParentElement(), 0; at != nil && climbed < maxAncestors; at, climbed = at.ParentElement(), climbed+1 {
		if climbed == 1 { // from here on, what comes last is one of n's ancestors
			last = last.then(bare, 0)
			last.steps[0].Tag, last.steps[0].Foreign = "", false
		}
		for _, outer := range t.onwardSteps(at) {
			all.add(outer.joined(bare))
			for _, inner := range own {
				all.add(outer.then(inner, inner.cost+outer.cost/10+costOfStep))
			}
			all.add(outer.then(last, costOfLast))
		}
	}
	return all
}

// onwardSteps returns a step for each trait of n that will be the same on the next page.
func (t *Table) onwardSteps(n *dom.Node) (all paths) {
	traits := trait.Of(n, t.settings)
	for i := range traits {
		pred, kind := &traits[i].Pred, traits[i].Kind
		cost, words := costOfTrait[kind], strings.ToLower(pred.Name+pred.Value)
		switch {
		case kind == trait.LinkShape || kind == trait.Numbered || kind == trait.State:
			continue
		case slices.ContainsFunc(onwardWords, func(word string) bool { return strings.Contains(words, word) }):
		case settings.IsTextAttribute(pred.Name) && pred.Op != selector.Exists:
			cost = costOfWords - costOfStep
		case kind <= trait.Value:
			cost += costOfSilence
		default:
			continue
		}
		all.add(pathTo(n, cost, *pred))
	}
	return all
}
