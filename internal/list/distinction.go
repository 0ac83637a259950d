package list

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

const (
	maxRivals = 24
	// Sorts with odds beyond these are left in, or are kept out by what the picks have.
	surelyIn, surelyOut = 6, -14
)

// addDistinctions adds negative clues: what the exclusions and doubtful look-alikes have, and the
// picks have not.
func (f *clueFinder) addDistinctions() {
	for _, n := range f.excluded[:min(len(f.excluded), maxRivals)] {
		if dom.Holds(f.sample, n) {
			f.distinguish(dom.FirstFrom(f.sample, n.Order), certainlyOut)
		}
	}
	rivals := 0
	for _, s := range f.sorts {
		if s.logOdds > surelyIn || s.logOdds < surelyOut || s.signs.any(hopeless|otherPath) && !s.signs.any(pathNamed|pathsVary) {
			continue
		}
		for i, taken := 0, 0; i < len(f.sample) && taken < 3 && rivals < maxRivals; i++ {
			if s.sampled.has(i) {
				f.distinguish(i, s.signs)
				taken, rivals = taken+1, rivals+1
			}
		}
	}
}

func (f *clueFinder) distinguish(rival int, s signs) {
	for height, chain := range f.chains {
		other, level := chain[rival], f.levels[height]
		if other == nil || slices.Contains(level.nodes, other) || height > f.groupHeight()+nearby {
			return
		}
		c := clue{height: height, node: level.nodes[0]}
		not := func(pred selector.Pred, features ...uint16) {
			f.add(c, selector.Tagged(c.node, selector.Unless(selector.Any(pred))), features...)
		}
		traits := trait.Of(other, f.settings)
		for _, t := range traits[:min(len(traits), maxTraits)] {
			not(t.Pred, f.negation(t)...)
		}
		if class := selector.WithAttr("class", selector.Exists, ""); len(level.seen) == 0 && other.Has("class") {
			not(class, negated, ofTrait[trait.Presence])
		}
		if other.Index == 0 {
			not(selector.Pred{Kind: selector.NthChild, N: 1}, ofEdge)
		} else if other.TypeIndex == 0 {
			not(selector.Pred{Kind: selector.NthOfType, N: 1}, ofEdge)
		}
		if other.Sibling(1) == nil {
			not(selector.Pred{Kind: selector.NthChild, N: -1}, ofEdge)
		}
		if s == certainlyOut {
			not(selector.AtPosition(other), ofException)
		}
		if height < f.groupHeight() {
			f.distinguishContent(other, s, not)
		}
	}
}

func (f *clueFinder) negation(t trait.Trait) []uint16 {
	features := []uint16{negated, ofTrait[t.Kind]}
	if name := f.names.of(t.Pred.Value); name.intruder || name.hiding || t.Pred.Name == "colspan" || t.Pred.Name == "hidden" || mentions(t.Pred.Name, advertWords) {
		features = []uint16{negated, negatedIntent, ofTrait[min(t.Kind, trait.Class)]}
		if t.Pred.Kind == selector.Attr && t.Pred.Op == selector.Equals && t.Kind > trait.Stem {
			features[2] = ofTrait[t.Kind]
		}
	}
	return features
}

func (f *clueFinder) distinguishContent(other *dom.Node, s signs, not func(selector.Pred, ...uint16)) {
	for _, part := range partsOf(other)[:min(len(partsOf(other)), maxParts/3)] {
		if part.Tree != other.Tree {
			continue
		}
		if part.Tag == "th" || isHeading(part) {
			not(selector.Having(selector.Tagged(part)), ofPart, negated, negatedIntent)
		} else {
			not(selector.Having(selector.Tagged(part)), ofPart, negated)
		}
		traits := trait.Of(part, f.settings)
		for _, t := range traits[:min(len(traits), 2)] {
			not(selector.Having(selector.Any(t.Pred)), append(f.negation(t), ofPart)...)
		}
		if link := part.Attr("href"); s == certainlyOut && link != "" {
			not(selector.Having(selector.Any(selector.WithAttr("href", selector.Equals, link))), ofException)
		}
	}
	if link := other.Attr("href"); s == certainlyOut && link != "" {
		not(selector.WithAttr("href", selector.Equals, link), ofException)
	}
	text := selector.Pred{Kind: selector.Text}
	if other.Squashed() == "" {
		text.Value = other.XPathText(maxText) // not always "": to XPath a no-break space is text
		not(text, ofFilled)
		return
	}
	if !s.any(caption|heading|outlier|notNumber|advert|outlierFirst|outlierLast) || len(other.Squashed()) > 4*maxText && s != certainlyOut {
		return
	}
	whole := other.XPathText(4 * maxText)
	if whole != "" && whole[len(whole)-1] == ':' && s.any(caption) {
		not(selector.Pred{Kind: selector.Text, Op: selector.Contains, Value: ":"}, ofWords)
	}
	if text.Value = whole; len(whole) > maxText {
		text.Op, text.Value = selector.Prefix, string([]rune(whole)[:min(len([]rune(whole)), maxText/2)])
	}
	if volatile.Text(text.Value) {
		not(text, ofException)
	} else {
		not(text, ofWords, negated)
	}
}
