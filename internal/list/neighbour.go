package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// addNeighbours adds the heading or caption that stands before the ancestor.
func (f *clueFinder) addNeighbours(c clue) {
	for back := 1; back <= nearby; back++ {
		earlier := c.node.Sibling(-back)
		if earlier == nil {
			return
		}
		axes := []selector.Axis{selector.Following, selector.NextAlike}
		if back == 1 {
			axes[1] = selector.Next
		}
		text, kind := f.captionOf(c, earlier)
		traits := trait.Of(earlier, f.settings)
		for _, axis := range axes {
			step := selector.Tagged(c.node).Via(axis)
			if text != "" && len(text) <= maxText && !volatile.Text(text) && (kind == ofHeading || axis == selector.Next) {
				c.before = []selector.Step{selector.Tagged(earlier, selector.Pred{Kind: selector.Text, Value: text})}
				f.add(c, step, kind)
			}
			if len(traits) > 0 && traits[0].Kind <= trait.Stem && !f.matcher.Passes(c.node, new(selector.Any(traits[0].Pred))) {
				c.before = []selector.Step{selector.Any(traits[0].Pred)}
				f.add(c, step, ofSibling, ofTrait[traits[0].Kind])
			} else if axis == selector.Next && earlier.Tag != c.node.Tag {
				c.before = []selector.Step{selector.Tagged(earlier)}
				f.add(c, step, ofSibling, ofTag)
			}
		}
	}
}

// captionOf returns the text of a sibling if it may be the ancestor's caption, and its feature.
// Inside a row that is only a text that every example has before it.
func (f *clueFinder) captionOf(c clue, earlier *dom.Node) (string, uint16) {
	lacksIt := func(n *dom.Node) bool { return n.Index == 0 || n.Sibling(-1).Squashed() != earlier.Squashed() }
	inRow := c.height < len(f.levels) && f.levels[c.height].spread
	switch {
	case inRow && !slices.ContainsFunc(f.levels[c.height].nodes, lacksIt):
		return earlier.XPathText(2 * maxText), ofLabel
	case !inRow && earlier.Tag != c.node.Tag:
		return earlier.XPathText(2 * maxText), ofHeading
	default:
		return "", ofHeading
	}
}
