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
func Pager(scope, n *dom.Node, s *settings.Settings) []Onward {
	t := Table{settings: s, matcher: match.Native(scope)}
	isOther := func(other *dom.Node) bool {
		return other != n && (other.Tag != n.Tag || other.Attr("href") != n.Attr("href") || other.Squashed() != n.Squashed())
	}
	paths := t.pagerPaths(n)
	order.Rising(paths, func(each path) float64 { return each.cost })
	if n.Squashed() != "" && strings.TrimFunc(n.Squashed(), unicode.IsDigit) == "" {
		// On the next page this link is the current one, unless the site marks it as the next.
		paths = slices.DeleteFunc(paths, func(p path) bool { return p.cost >= costOfWords-costOfStep })
	}
	var all []Onward
	for _, p := range paths {
		sel := selector.Of(p.steps...)
		if found := t.matcher.All(sel); len(all) < maxWays && dom.Holds(found, n) && !slices.ContainsFunc(found, isOther) {
			all = append(all, Onward{sel, found})
		}
	}
	return all
}

func (t *Table) pagerPaths(n *dom.Node) []path {
	bare := path{steps: []selector.Step{selector.Tagged(n)}}
	own := t.onwardSteps(n)
	if words, _ := volatile.Words(n.XPathText(maxLabel)); words != "" {
		text := selector.Pred{Kind: selector.Text, Value: words}
		if words != n.XPathText(4*maxLabel) {
			text.Op = selector.Contains
		}
		if t.settings.Allows(text) {
			own = append(own, path{[]selector.Step{selector.Tagged(n, text)}, costOfWords})
		}
	}
	for _, inner := range n.Descendants()[:min(len(n.Descendants()), maxSteps)] {
		for _, icon := range t.onwardSteps(inner) {
			own = append(own, path{[]selector.Step{selector.Tagged(n, selector.Having(icon.steps...))}, icon.cost + 2*costOfStep})
		}
	}
	paths := slices.Clone(own)
	for at, climbed := n.ParentElement(), 0; at != nil && climbed < maxAncestors; at, climbed = at.ParentElement(), climbed+1 {
		for _, outer := range t.onwardSteps(at) {
			paths = append(paths, joined(outer, bare))
			for _, inner := range own {
				paths = append(paths, path{slices.Concat(outer.steps, inner.steps), inner.cost + outer.cost/10 + costOfStep})
			}
			if last := selector.Any(selector.Pred{Kind: selector.NthChild, N: -1}).Via(selector.Child); climbed == 0 {
				paths = append(paths, path{append(slices.Clip(outer.steps), bare.steps[0].With(last.Preds...).Via(selector.Child)), costOfLast})
			} else {
				paths = append(paths, path{slices.Concat(outer.steps, []selector.Step{last}, bare.steps), costOfLast})
			}
		}
	}
	return paths
}

// onwardSteps returns a step for each trait of n that will be the same on the next page.
func (t *Table) onwardSteps(n *dom.Node) []path {
	var steps []path
	for _, each := range trait.Of(n, t.settings) {
		says := func(word string) bool { return strings.Contains(strings.ToLower(each.Pred.Name+each.Pred.Value), word) }
		switch step := []selector.Step{selector.Tagged(n, each.Pred)}; {
		case each.Kind == trait.LinkShape || each.Kind == trait.Numbered || each.Kind == trait.State:
		case slices.ContainsFunc(onwardWords, says):
			steps = append(steps, path{step, costOfTrait[each.Kind]})
		case settings.IsTextAttribute(each.Pred.Name) && each.Pred.Op != selector.Exists:
			steps = append(steps, path{step, costOfWords - costOfStep})
		case each.Kind <= trait.Value:
			steps = append(steps, path{step, costOfTrait[each.Kind] + costOfSilence})
		}
	}
	return steps
}
