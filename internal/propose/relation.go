package propose

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// How far relations look.
const (
	maxLevels     = 4
	maxRowSize    = 150
	maxWitnesses  = 2
	maxInnerClues = 3
	maxSubjects   = 3
)

// contents describes the target by what is in it: a logo's link, a field with its caption.
func (s *search) contents() []*clue {
	n := s.target
	c := clues{search: s, node: n}
	if caption := LeadingCaption(n); caption != "" {
		c.tagged(worded, withText(selector.Prefix, caption))
	}
	inside := n.Descendants()
	for _, inner := range inside[:min(len(inside), maxInnerClues)] {
		if inner.Tree != n.Tree {
			continue
		}
		if best := s.telling(inner); best != nil {
			c.tagged(best.doubt+named, selector.Having(best.step))
		}
	}
	return c.all
}

// telling returns the best clue that n shares with few other elements, or nil.
func (s *search) telling(n *dom.Node) *clue {
	var best *clue
	for _, c := range s.markup(n) {
		if len(c.step.Preds) > 0 && c.doubt <= plain && (best == nil || c.doubt < best.doubt) && len(s.matches(c)) <= 2 {
			best = c
		}
	}
	return best
}

// relations finds the target through its neighbours: the label before it, or the row that it is in.
func (s *search) relations(paths []path) {
	subjects := slices.DeleteFunc(slices.Clone(paths), func(p path) bool { return len(p.rivals) == 0 })
	order.Rising(subjects, func(each path) float32 { return each.doubt })
	var branches []*dom.Node
	for _, p := range subjects[:min(len(subjects), maxSubjects)] {
		branches = append(branches, s.branch(p))
	}
	for n, level := s.target, 0; n != s.m.Scope() && n.Depth > 2 && n.IsElement(); n, level = n.Parent, level+1 {
		if (level > maxLevels || level > 1 && len(s.drafts) >= enoughDrafts/2) && !slices.Contains(branches, n) {
			continue
		}
		var inward [][]selector.Step
		for _, p := range subjects {
			if n != s.target && len(n.Under(p.rivals)) == 0 && (len(inward) < maxSubjects || len(p.steps[0].Preds) == 0) {
				inward = append(inward, p.steps)
			}
		}
		if n == s.target {
			inward = append(inward, nil)
		} else {
			if own := s.target; level == 1 && own.TypeCount > 1 {
				inward = append(inward, []selector.Step{selector.Tagged(own, selector.AtTypePosition(own)).Via(selector.Child)})
			}
			s.byRow(n, inward, level)
		}
		if level <= 2 {
			s.byLabel(n, inward, level)
		}
	}
	s.byHeading(subjects)
}

// byHeading takes the first of the target's like after the heading above it.
func (s *search) byHeading(subjects []path) {
	var heading *dom.Node
	for _, tag := range [...]string{"h1", "h2", "h3", "h4", "h5"} {
		all := s.target.Doc.WithTag(tag)
		if at := dom.FirstFrom(all, s.target.Order); at > 0 && (heading == nil || all[at-1].Order > heading.Order) {
			heading = all[at-1]
		}
	}
	if heading == nil || heading.Contains(s.target) || heading.End-heading.Order > maxCaptionElements || !s.headsProse(heading) {
		return
	}
	words, _ := volatile.Words(heading.XPathText(2 * maxExcerpt))
	if words = clip(words, maxExcerpt); len(words) < minWords {
		return
	}
	var onward [][]selector.Step
	for _, p := range subjects {
		if step := p.steps[0]; len(onward) < maxSubjects && len(step.Preds) > 0 && step.Preds[0].Kind <= selector.Text {
			onward = append(onward, []selector.Step{step.Via(selector.NextInPage)})
		}
	}
	s.try([]selector.Step{selector.Tagged(heading, withText(selector.Contains, words))}, onward, maxLevels)
}

// headsProse reports whether the heading is one of several in a flat run with the target. The
// heading of a card is not: if the card lost its button, the next card's would follow it.
func (s *search) headsProse(heading *dom.Node) bool {
	run := dom.CommonAncestor(heading, s.target)
	for heading.Parent != run && len(heading.Parent.Squashed()) == len(heading.Squashed()) {
		heading = heading.Parent
	}
	return heading.Parent == run && slices.ContainsFunc(run.Children, func(other *dom.Node) bool {
		return other != heading && other.Tag == heading.Tag && other.Attr("class") == heading.Attr("class")
	})
}

// try keeps each way from a prefix to the target that leads nowhere else.
func (s *search) try(prefix []selector.Step, inward [][]selector.Step, level int) {
	if len(inward) == 0 || !s.settings.AllowsSelector(selector.Of(prefix...)) {
		return
	}
	heads := s.m.Follow([]*dom.Node{s.m.Scope()}, prefix)
	for _, steps := range inward {
		if found := s.m.Follow(heads, steps); len(found) == 1 && found[0] == s.target {
			s.drafts = append(s.drafts, Draft{selector.Of(slices.Concat(prefix, steps)...), 2, len(heads), level})
		}
	}
}

// byLabel starts from the sibling that stands before n.
func (s *search) byLabel(n *dom.Node, inward [][]selector.Step, level int) {
	label := n.Sibling(-1)
	if label == nil {
		return
	}
	if label.Tag == "br" && label.Index > 0 {
		label = label.Sibling(-1)
	}
	if isPeer(label, n) {
		return
	}
	if caption := s.captionOf(label); caption != "" && label.Squashed() != s.target.Squashed() {
		s.try([]selector.Step{selector.Tagged(label, withText(selector.Equals, caption)), selector.Tagged(n).Via(selector.NextAlike)}, inward, level)
	}
	if best := s.telling(label); best != nil && label == n.Sibling(-1) {
		s.try([]selector.Step{best.step, selector.Tagged(n).Via(selector.Next)}, inward, level)
	}
}

// isPeer reports whether the sibling before n is just the previous item of a list, and no label.
func isPeer(before, n *dom.Node) bool {
	switch {
	case before.Tag != n.Tag || strings.HasSuffix(before.Squashed(), ":"):
		return false
	case n.Tag == "li" || n.Tag == "tr" || n.Tag == "a" || n.Tag == "button" || n.Tag == "option":
		return true
	default:
		introducesFigure := volatile.Text(n.Squashed()) && !volatile.Text(before.Squashed())
		return n.TypeCount > 2 && !introducesFigure
	}
}

// byRow tells an ancestor from its like by something else that it holds.
func (s *search) byRow(row *dom.Node, inward [][]selector.Step, level int) {
	if len(inward) == 0 || row.End-row.Order > maxRowSize {
		return
	}
	step := s.kindOf(row)
	if words := s.ownWords(row); words != "" {
		s.try([]selector.Step{step.With(withText(selector.Contains, words))}, inward, level)
		s.try([]selector.Step{step.With(selector.Pred{Kind: selector.HasText, Op: selector.Contains, Value: words})}, inward, level)
	}
	witnesses := s.witnesses(row)
	for _, witness := range witnesses[:min(len(witnesses), maxWitnesses)] {
		caption, before := s.captionOf(witness), len(s.drafts)
		said := selector.Tagged(witness, withText(selector.Equals, caption))
		if witness.Parent == row {
			said.Axis = selector.Child
		}
		s.try([]selector.Step{step.With(selector.Having(said))}, inward, level)
		wording := selector.Any(selector.Pred{Kind: selector.Wording, Value: witness.Text()})
		s.try([]selector.Step{step.With(selector.Having(wording))}, slices.DeleteFunc(slices.Clone(inward), isPlainCSS), level)
		// What a row says after its name, such as its status, soon passes to another row.
		if len(s.drafts) > before && !volatile.Text(caption) {
			break
		}
	}
	marks := 0
	for _, witness := range row.Descendants() {
		if marks < maxWitnesses && len(witness.Attrs) > 0 && s.isBeside(witness, row) {
			marks++
			if best := s.telling(witness); best != nil {
				s.try([]selector.Step{step.With(selector.Having(best.step))}, inward, level)
			}
		}
	}
}

// ownWords returns an excerpt of the first text that stands directly in n, around the target.
func (s *search) ownWords(n *dom.Node) string {
	for i := range len(n.Children) + 1 {
		if words, _ := volatile.Words(dom.Normalize(n.TextBefore(i))); len(words) >= minWords {
			return clip(words, maxExcerpt)
		}
	}
	return ""
}

func (s *search) isBeside(n, row *dom.Node) bool {
	return n.Tree == row.Tree && !n.Contains(s.target) && !s.target.Contains(n)
}

// witnesses returns the short texts that may name a row: a heading, then the others in order.
func (s *search) witnesses(row *dom.Node) []*dom.Node {
	var found []*dom.Node
	for _, n := range row.Descendants() {
		isHeading := trait.IsHeading(n)
		switch {
		case !isHeading && len(found) >= maxWitnesses || !s.isBeside(n, row) || s.captionOf(n) == "":
		case isHeading:
			return append([]*dom.Node{n}, found...)
		case n.OwnText() != "":
			found = append(found, n)
		}
	}
	return found
}

// isPlainCSS reports whether a path has no part that only Playwright can say.
func isPlainCSS(steps []selector.Step) bool { return isCSS(steps[0]) }

// kindOf returns the step that finds n and its like: its tag, with a class if the tag says nothing.
func (s *search) kindOf(n *dom.Node) selector.Step {
	if n.Tag == "div" || n.Tag == "span" {
		for _, c := range s.markup(n) {
			if c.doubt <= plain && len(c.step.Preds) > 0 && c.step.Preds[0].Kind == selector.Class {
				return selector.Tagged(n, c.step.Preds...)
			}
		}
	}
	return selector.Tagged(n)
}
