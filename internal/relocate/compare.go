package relocate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// fade is how much less each further neighbour counts.
const fade = 0.7

func (q *search) compareText(c *candidate) {
	then, now, e := &q.mark.Look, &c.look, &c.evidence
	e.add(likeLength, ratio(then.Length, now.Length))
	e.flag(likeFigures, then.Figures == now.Figures)
	e.flag(emptied, (then.Length == 0) != (now.Length == 0))
	if then.Wording == nil || now.Wording == nil {
		return
	}
	current := gramsOf(dom.Squash(now.Text))
	dice, contained := q.text.likeness(&current)
	c.sameText = then.Length == now.Length && slices.Equal(then.Wording, now.Wording)
	c.likeText = dice * (0.5 + 0.5*ratio(then.Length, now.Length))
	e.flag(sameText, c.sameText)
	e.add(sameLongText, one(sameAt(then.Wording, now.Wording, 0))*min(1, float64(then.Length)/40))
	e.add(likeText, c.likeText)
	e.flag(containedText, contained > 0.75)
	e.add(otherText, max(0, 1-2*contained))
	e.flag(otherFigures, then.Text != now.Text && withoutFigures(then.Text) == withoutFigures(now.Text))
	e.flag(sameEnding, sameAt(then.Wording, now.Wording, 1))
}

func withoutFigures(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

func (q *search) compareAttributes(c *candidate) {
	then, now, e := &q.mark.Look, &c.look, &c.evidence
	e.flag(sameTag, then.Tag == now.Tag)
	e.flag(sameFamily, family(now.Tag) == q.family)
	e.flag(otherType, then.Type != now.Type && then.Type != "" && now.Type != "")
	name := func(same, other uint16, then, now string, attributes ...string) {
		// A counter passes to the next row when one is deleted, and a hash changes for no reason.
		worth := 1.0
		if volatile.Name(then) != volatile.Plain {
			worth = 0.3
		}
		if then != "" && then == now {
			bearers := 0
			for _, attribute := range attributes {
				bearers += len(q.doc.WithAttrValue(attribute, now))
			}
			e.add(same, worth/float64(max(1, bearers)))
		} else if then != "" && now != "" {
			e.add(other, worth)
		}
	}
	name(sameID, otherID, then.ID, now.ID, "id")
	name(sameTestID, otherTestID, then.TestID, now.TestID, q.reader.Settings.TestIDs()...)
	name(sameName, otherName, then.Name, now.Name, "name")
	if then.Label != "" || now.Label != "" && now.Text == "" {
		// A caption may move between the text and a label, as when a button becomes an icon.
		best := max(likeness(then.Label, now.Label), likeness(then.Label, now.Text), likeness(then.Text, now.Label))
		e.add(sameLabel, best*best*(1-c.likeText/2))
		e.add(otherLabel, one(then.Label != "" && now.Label != "")*(1-best))
	}
	if then.Link != nil && now.Link != nil {
		leaf := sameAt(then.Link, now.Link, fingerprint.LinkLeaf)
		path := sameAt(then.Link, now.Link, fingerprint.LinkPath) && (leaf || then.Link.At(fingerprint.LinkHost)*now.Link.At(fingerprint.LinkHost) == 0)
		e.flag(sameLink, path)
		e.flag(sameLeaf, leaf)
		e.flag(otherLink, !path && !leaf)
		if rest := fingerprint.LinkRest; path && then.Link.At(rest) != 0 {
			e.add(sameQuery, 2*one(sameAt(then.Link, now.Link, rest))-1)
		}
	}
	e.add(likeClasses, overlap(then.Classes, now.Classes))
	e.add(rareClasses, q.rarestSharedClass(c.node))
	e.flag(otherClasses, len(then.Classes)+len(now.Classes) > 0 && then.Classes.Among(now.Classes) == 0)
	e.add(likeTraits, overlap(then.Traits, now.Traits))
	e.add(likeInner, overlap(then.Inner, now.Inner))
}

func (q *search) rarestSharedClass(n *dom.Node) (rarity float64) {
	for _, class := range n.Classes {
		if slices.Contains(q.mark.Classes, fingerprint.Stem(class)) {
			rarity = max(rarity, 1/float64(len(q.doc.WithClass(class))))
		}
	}
	return rarity
}

func (q *search) comparePlace(c *candidate) {
	then, now, e := &q.mark.Place, &c.place, &c.evidence
	before, after := sameAt(then.Before, now.Before, 0), sameAt(then.After, now.After, 0)
	e.add(nextToBefore, one(before)*q.rarity(then.Before.At(0)))
	e.add(nextToAfter, one(after)*q.rarity(then.After.At(0)))
	e.flag(between, then.Before.At(0) == now.Before.At(0) && then.After.At(0) == now.After.At(0))
	e.add(likeNeighbours, q.likeNeighbours(then, now))
	around := slices.Concat(now.Before, now.After)
	var kept, left float64
	for _, d := range slices.Concat(then.Before, then.After) {
		if slices.Contains(around, d) {
			kept++
		} else if q.count(d) > 0 {
			left += q.rarity(d)
		}
	}
	e.flag(noNeighbours, kept == 0)
	// A row takes its key along when it moves, and leaves its neighbours behind.
	e.flag(sameKey, c.keyed)
	e.add(leftNeighbours, one(!c.keyed)*left/(left+kept+1))
	if own := fingerprint.FirstRun(c.node); !c.sameText && own != q.mark.Run.At(0) {
		e.flag(wasNeighbour, slices.Contains(then.Before, own) || slices.Contains(then.After, own))
	}
	e.add(likeRecord, q.shared(then.Record, now.Record, 1))
	e.flag(sameColumn, sameAt(then.Column, now.Column, 0))
	e.flag(otherColumn, then.Column != nil && now.Column != nil && !sameAt(then.Column, now.Column, 0))
	e.flag(noColumn, then.Column != nil && now.Column == nil)
	e.add(likeAbove, overlap(then.Above, now.Above))
	e.flag(sameParent, sameAt(then.Above, now.Above, 0))
	e.flag(samePath, sameAt(then.Route, now.Route, fingerprint.RouteExact))
	e.flag(sameTags, sameAt(then.Route, now.Route, fingerprint.RouteTags))
	e.flag(sameNearPath, sameAt(then.Route, now.Route, fingerprint.RouteNear))
	e.add(likeLineage, likeLineageOf(then, now))
	e.add(distance, q.distance(c.node))
}

func (s *Survey) likeNeighbours(then, now *fingerprint.Place) float64 {
	return (s.shared(then.Before, now.Before, fade) + s.shared(then.After, now.After, fade)) / 2
}

func likeLineageOf(then, now *fingerprint.Place) float64 {
	return (one(sameAt(then.Route, now.Route, fingerprint.RouteLineage)) + one(sameAt(then.Route, now.Route, fingerprint.RouteLineage+1))) / 2
}
