package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

const (
	// nearby is the height up to which weak traits are worth trying.
	nearby    = 4
	maxTraits = 8
	maxText   = 40
)

var (
	regions   = []string{"main", "article", "nav", "aside", "header", "footer", "form", "table", "tbody", "dl", "ol"}
	plainTags = []string{"div", "span"}
)

// addShared adds what the first example's ancestor has, in case the others' have it too.
func (f *clueFinder) addShared() {
	n, aboveGroup := f.node, f.height-f.groupHeight()
	isPage := n.Tag == "html" || n.Tag == "body"
	switch {
	case f.height == 0 || f.loose && isPage:
	case trait.IsHeading(n):
		f.add(ofTitle)
	case strings.Contains(n.Tag, "-"):
		f.addPath(ofRegion, n.Tag, selector.Tagged(n))
	case slices.Contains(regions, n.Tag):
		f.add(ofRegion)
	case !f.loose || !slices.Contains(plainTags, n.Tag):
		f.add(ofTag)
	}
	if !f.loose && n.Parent == f.scope && f.scope.IsElement() {
		f.addPath(ofTag, "", selector.Tagged(n).Via(selector.Child))
	}
	traits := trait.Of(n, f.settings)
	for i := range min(len(traits), maxTraits+maxTraits*max(0, 1-f.height)) {
		if traits[i].Kind <= trait.Stem || aboveGroup <= nearby {
			f.addTrait(&traits[i])
		}
	}
	if f.height == 0 && isLineOfText(n) {
		f.addNot(ofPlainness, &trait.Classed)
	}
	switch {
	case trait.IsCell(n) && aboveGroup < 0:
		f.addPosition(ofColumn, selector.NthChild, n.Index+1)
		f.addPosition(ofColumn|ofTag, selector.NthChild, n.Index-int32(len(n.Parent.Children)))
	case aboveGroup < 0:
		f.addPosition(ofSlot, selector.NthOfType, n.TypeIndex+1)
		f.addPosition(ofSlot, selector.NthOfType, -1)
	case !isPage && (n.TypeCount > 1 || aboveGroup <= nearby):
		f.addPosition(ofPlace, selector.NthOfType, n.TypeIndex+1)
	}
	for back := 1; aboveGroup <= 2 && back <= min(nearby, int(n.Index)); back++ {
		f.addNeighbour(n.Sibling(-back))
	}
	if !f.loose && aboveGroup <= 0 || f.loose && n.Tag == "table" && aboveGroup <= 1 {
		f.addParts()
	}
	if f.height == 0 && f.usual.all.marks.any(isNumber) {
		f.addPosition(ofNumber, selector.Number, 0)
	}
}

func (f *clueFinder) addPosition(marks signs, kind selector.Kind, position int32) {
	f.add(marks, selector.Pred{Kind: kind, N: int(position)})
}

// isLineOfText reports whether n is a bare item, as among which sites put headings that only a
// class tells apart. On rows with links, a class more often marks a special member.
func isLineOfText(n *dom.Node) bool {
	return n.Tag == "li" && !slices.ContainsFunc(partsOf(n), func(part *dom.Node) bool { return part.Tag == "a" || part.Tag == "li" })
}

func (f *clueFinder) addTrait(t *trait.Trait) {
	step, kind := selector.Tagged(f.node, t.Pred), t.Kind
	if t.Pred.Kind == selector.Class && kind == trait.Class && isStripe(f.node, t.Pred.Value) {
		kind = trait.State
	}
	var name string
	if kind <= trait.Stem {
		if name = t.Pred.Value; f.loose {
			step.Tag, step.Foreign = "", false
		}
	}
	f.addPath(ofTrait<<kind, name, step)
}

// bestTrait returns a step for n's most lasting trait with its feature, which is 0 if that trait is
// weaker than the limit.
func (f *clueFinder) bestTrait(n *dom.Node, limit trait.Kind) (selector.Step, signs) {
	if traits := trait.Of(n, f.settings); len(traits) > 0 && traits[0].Kind <= limit {
		return selector.Any(traits[0].Pred), ofTrait << traits[0].Kind
	}
	return selector.Step{}, 0
}

// worded returns the step for n's tag and its whole text, if that is short.
func worded(n *dom.Node) (selector.Step, bool) {
	text := n.XPathText(2 * maxText)
	return selector.Tagged(n, selector.Pred{Kind: selector.Text, Value: text}), text != "" && len(text) <= maxText
}

// addNeighbour adds that the ancestor follows a heading, a caption or a named element.
func (f *clueFinder) addNeighbour(earlier *dom.Node) {
	n := f.node
	after := func(marks signs, first *selector.Step, axis selector.Axis) {
		f.addPath(marks, "", *first, selector.Tagged(n).Via(axis))
	}
	axes := [2]selector.Axis{selector.Following, selector.NextAlike}
	if earlier.Index+1 == n.Index {
		axes[1] = selector.Next
	}
	caption, isShort := worded(earlier)
	asCaption := when(isShort && !volatile.Text(caption.Preds[0].Value), f.captionFeature(earlier))
	named, asNamed := f.bestTrait(earlier, trait.Stem)
	for _, axis := range axes {
		if asCaption == ofHeading || asCaption == ofLabel && axis == selector.Next {
			after(asCaption, &caption, axis)
		}
		if asNamed != 0 && !f.matcher.Passes(n, &named) {
			after(ofSibling|asNamed, &named, axis)
		} else if axis == selector.Next && earlier.Tag != n.Tag {
			after(ofSibling|ofTag, new(selector.Tagged(earlier)), axis)
		}
	}
}

// captionFeature says what sort of caption a sibling may be for the ancestor, or 0. Inside a row
// that is only a text that every example has before it.
func (f *clueFinder) captionFeature(earlier *dom.Node) signs {
	if f.height >= len(f.levels) || !f.levels[f.height].spread {
		return when(earlier.Tag != f.node.Tag, ofHeading)
	}
	for _, n := range f.levels[f.height].nodes {
		if n.Index == 0 || n.Sibling(-1).Squashed() != earlier.Squashed() {
			return 0
		}
	}
	return ofLabel
}

// addParts adds what the ancestor holds.
func (f *clueFinder) addParts() {
	n := f.node
	has := func(marks signs, part selector.Step) { f.add(ofPart|marks, selector.Having(part)) }
	for _, part := range firstFew(n.Descendants(), maxParts/2) {
		switch {
		case part.Tree != n.Tree || part.Contains(f.nodes[0]):
		case f.height < f.groupHeight():
			has(0, selector.Tagged(part))
			if named, marks := f.bestTrait(part, trait.LinkShape); marks != 0 {
				has(marks, named)
			}
		case part.Tag == "th" || part.Tag == "caption" || trait.IsHeading(part):
			if title, isShort := worded(part); isShort {
				has(ofHeading, title)
			}
		}
	}
	// A row that runs across the table has no second cell.
	if n.Tag == "tr" && len(n.Children) > 1 {
		has(ofColumn, selector.Tagged(n.Children[1], selector.AtPosition(n.Children[1])))
	}
}
