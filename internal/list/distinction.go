package list

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
	"github.com/holdfast-dev/holdfast/internal/words"
)

const (
	maxRivals = 24
	// Sorts with odds beyond these are left in, or are kept out by what the picks have.
	surelyIn, surelyOut = 6, -14
)

// addDistinctions adds negative clues: what the exclusions and doubtful look-alikes have, and the
// picks have not.
func (f *clueFinder) addDistinctions() {
	for _, n := range firstFew(f.excluded, maxRivals) {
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

// addNot tries the clue that the site's element fails a predicate.
func (f *clueFinder) addNot(marks signs, pred *selector.Pred) {
	f.add(marks, selector.Unless(selector.Any(*pred)))
}

func (f *clueFinder) distinguish(rival int, s signs) {
	notAt := func(marks signs, kind selector.Kind, position int) {
		f.addNot(marks, &selector.Pred{Kind: kind, N: position})
	}
	for height, chain := range f.chains {
		other, level := chain[rival], f.levels[height]
		if other == nil || slices.Contains(level.nodes, other) || height > f.groupHeight()+nearby {
			return
		}
		f.site = site{node: level.nodes[0], height: height}
		traits := trait.Of(other, f.settings)
		for i := range min(len(traits), maxTraits) {
			f.addNot(f.negation(&traits[i]), &traits[i].Pred)
		}
		if len(level.seen) == 0 && other.Has("class") {
			f.addNot(negated|ofTrait<<trait.Presence, &trait.Classed)
		}
		if other.Index == 0 {
			notAt(ofEdge, selector.NthChild, 1)
		} else if other.TypeIndex == 0 {
			notAt(ofEdge, selector.NthOfType, 1)
		}
		if other.Sibling(1) == nil {
			notAt(ofEdge, selector.NthChild, -1)
		}
		if s == certainlyOut {
			notAt(ofException, selector.NthChild, int(other.Index)+1)
		}
		if height < f.groupHeight() {
			f.distinguishParts(other, s)
			f.distinguishText(other, s)
		}
	}
}

// negation returns the features of leaving out what has a trait. One that says "advert" or
// "hidden" is meant to be left out, however fleeting it looks.
func (f *clueFinder) negation(t *trait.Trait) signs {
	pred, kind := &t.Pred, t.Kind
	if !f.names.of(pred.Value).marks.any(intruder|hidden) && pred.Name != "colspan" && pred.Name != "hidden" && !f.names.of(pred.Name).marks.any(advert) {
		return negated | ofTrait<<kind
	}
	if pred.Kind != selector.Attr || pred.Op != selector.Equals || kind <= trait.Stem {
		kind = min(kind, trait.Class)
	}
	return negated | negatedIntent | ofTrait<<kind
}

func (f *clueFinder) distinguishParts(other *dom.Node, s signs) {
	hasNot := func(marks signs, part selector.Step) { f.addNot(marks, new(selector.Having(part))) }
	for _, part := range firstFew(other.Descendants(), maxParts/3) {
		if part.Tree != other.Tree {
			continue
		}
		hasNot(ofPart|negated|when(part.Tag == "th" || trait.IsHeading(part), negatedIntent), selector.Tagged(part))
		traits := trait.Of(part, f.settings)
		for i := range min(len(traits), 2) {
			hasNot(ofPart|f.negation(&traits[i]), selector.Any(traits[i].Pred))
		}
		if s == certainlyOut && part.Attr("href") != "" {
			hasNot(ofException, selector.Any(*linkOf(part)))
		}
	}
	if s == certainlyOut && other.Attr("href") != "" {
		f.addNot(ofException, linkOf(other))
	}
}

func linkOf(n *dom.Node) *selector.Pred {
	return new(selector.WithAttr("href", selector.Equals, n.Attr("href")))
}

// distinguishText leaves out what is empty or a caption. Only an exclusion is left out by its words.
func (f *clueFinder) distinguishText(other *dom.Node, s signs) {
	notSaying := func(marks signs, op selector.Op, text string) {
		f.addNot(marks, &selector.Pred{Kind: selector.Text, Op: op, Value: text})
	}
	if other.Squashed() == "" {
		notSaying(ofFilled, selector.Equals, other.XPathText(maxText)) // not always "": to XPath a no-break space is text
		return
	}
	if s.any(caption) && strings.HasSuffix(other.Squashed(), ":") {
		notSaying(ofWords, selector.Contains, ":")
	}
	if s != certainlyOut {
		return
	}
	op, text := selector.Equals, other.XPathText(4*maxText)
	if len(text) > maxText {
		op, text = selector.Prefix, words.Clip(text, maxText/2, "")
	}
	if volatile.Text(text) {
		notSaying(ofException, op, text)
	} else {
		notSaying(ofWords|negated, op, text)
	}
}
