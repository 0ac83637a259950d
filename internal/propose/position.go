package propose

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// maxTwins is the largest group in which "the n'th of them" is offered.
const maxTwins = 6

// ordinals offers "the first of these" and the like, for repeats such as a menu's mobile copy.
func (s *search) ordinals(paths []path) {
	if slices.ContainsFunc(paths, func(p path) bool { return len(p.rivals) == 0 && p.doubt <= named && len(p.steps[0].Preds) > 0 }) {
		return
	}
	for _, p := range paths {
		if len(p.rivals) == 0 || p.doubt > plain || isVague(p.steps[0]) || s.target.Doc.HasShadow {
			continue
		}
		nth := dom.FirstFrom(p.rivals, s.target.Order) + 1
		if nth == p.lastMatches {
			nth = -1
		}
		if p.lastMatches <= maxTwins && !s.inRecords(p) && (nth == 1 || !slices.ContainsFunc(p.rivals, s.differs)) {
			s.drafts = append(s.drafts, Draft{selector.Selector{Steps: p.steps, Nth: nth}, p.lastMatches, p.lastMatches, 0})
		}
	}
}

// inRecords reports whether the twins belong to like rows or cards.
func (s *search) inRecords(p path) bool {
	branch := s.branch(p)
	return branch != s.target && slices.ContainsFunc(branch.Parent.Children, func(other *dom.Node) bool {
		return AreRecords(branch, other) && len(other.Under(p.rivals)) > 0
	})
}

// AreRecords reports whether two siblings are built alike and say different things, as rows and
// cards do. Those get sorted and added to, so an order among them means little.
func AreRecords(a, b *dom.Node) bool {
	return a.Tag == b.Tag && a.Tag != "p" && len(a.Children) == len(b.Children) && len(a.Children) > 0 &&
		a.End-a.Order <= maxRowSize && a.Attr("class") == b.Attr("class") && a.Squashed() != b.Squashed()
}

// differs reports whether a rival is another thing than the target, rather than a copy of it.
func (s *search) differs(rival *dom.Node) bool {
	target := s.target
	if rival.Parent == target.Parent || rival.Squashed() != target.Squashed() || rival.Attr("value") != target.Attr("value") {
		return true
	}
	// Without words, it is the icon that tells.
	return target.Squashed() == "" && !slices.EqualFunc(rival.Descendants(), target.Descendants(), func(a, b *dom.Node) bool {
		return slices.Equal(a.Attrs, b.Attrs)
	})
}

// isVague reports whether a step names a kind of element rather than one that the page repeats.
func isVague(step selector.Step) bool {
	if len(step.Preds) == 0 {
		return step.Tag != "h1"
	}
	return step.Preds[0].Op == selector.Exists || step.Preds[0].Name == "type" || step.Preds[0].Name == "role" || step.Preds[0].Name == "rel"
}

// positioned returns the paths that siblings share, with the target's position added.
func (s *search) positioned(paths []path) []path {
	var placed []path
	n := s.target
	for _, p := range paths {
		step := p.steps[0]
		isTwin := func(rival *dom.Node) bool { return rival.Parent == n.Parent }
		if n.TypeCount == 1 || step.Tag == "" || len(placed) == 3 || p.doubt > plain || !slices.ContainsFunc(n.Parent.Under(p.rivals), isTwin) {
			continue
		}
		positions := []selector.Pred{selector.AtTypePosition(n)}
		if n.TypeIndex+1 == n.TypeCount {
			positions = append(positions, selector.Pred{Kind: selector.NthOfType, N: -1})
		}
		for _, position := range positions {
			narrowed := step.With(position)
			rivals := slices.DeleteFunc(slices.Clone(p.rivals), func(rival *dom.Node) bool { return !s.m.Passes(rival, &narrowed) })
			placed = append(placed, path{[]selector.Step{narrowed}, n, rivals, p.doubt + byPosition, p.lastMatches})
		}
	}
	return placed
}
