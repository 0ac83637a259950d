package relocate

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

const (
	// shortlisted is how many elements get a full comparison.
	shortlisted = 24
	// A run that occurs at most rareRun times lends its weight to the nodes within nearRun of it.
	rareRun = 8
	nearRun = 32
)

// shortlist returns the elements that look most like the mark at a glance, in one pass.
func (q *search) shortlist() []*dom.Node {
	near := q.nearness()
	// The last place is where a newcomer starts from.
	var nodes [shortlisted + 1]*dom.Node
	var scores [shortlisted + 1]float64
	count, tags := 0, map[string]tagFacts{}
	for _, n := range q.doc.Nodes {
		tag, known := tags[n.Tag]
		if !known {
			tag = q.factsOf(n)
			tags[n.Tag] = tag
		}
		if !tag.eligible {
			continue
		}
		at, score := count, q.glance(n, tag)+float64(min(near[n.Order], 4))
		for ; at > 0 && score > scores[at-1]; at-- {
			nodes[at], scores[at] = nodes[at-1], scores[at-1]
		}
		nodes[at], scores[at], count = n, score, min(count+1, shortlisted)
	}
	return nodes[:count]
}

var unseenTags = []string{"html", "head", "body", "title", "meta", "link", "script", "style", "noscript", "template", "option", "br", "path", "source"}

// tagFacts is what a search makes of a tag.
type tagFacts struct {
	eligible, same, related bool
}

func (q *search) factsOf(n *dom.Node) tagFacts {
	same := n.Tag == q.mark.Tag
	return tagFacts{n.IsElement() && (same || !slices.Contains(unseenTags, n.Tag) && n.IsFrame() == (q.family == "iframe")), same, family(n.Tag) == q.family}
}

// nearness scores each node, by Order, for standing near the runs that the element stood near.
func (q *search) nearness() []float32 {
	near := make([]float32, len(q.doc.Nodes))
	spread := func(runs fingerprint.Digests, direction int) {
		for i, d := range runs {
			if q.count(d) > rareRun {
				continue
			}
			q.each(d, func(at int) {
				for step := range nearRun {
					if order := int(q.runs[at].Order) + direction*step; order >= 0 && order < len(near) {
						near[order] += float32(q.rarity(d)) * float32(nearRun-step) / nearRun / float32(i+1)
					}
				}
			})
		}
	}
	spread(q.mark.Before, 1)
	spread(q.mark.After, -1)
	spread(q.mark.Record, 1)
	spread(q.mark.Record, -1)
	return near
}

func (q *search) glance(n *dom.Node, tag tagFacts) float64 {
	mark, text := q.mark, n.Squashed()
	length := ratio(len(text), mark.Length)
	score := 0.5*length - q.distance(n)
	if mark.Text != "" && text != "" && (tag.related || length > 0.5) {
		now := gramsOf(text)
		dice, _ := q.text.likeness(&now)
		score += dice * (2 + 3*length)
	}
	if len(n.Attrs) > 0 {
		score += q.glanceAtNames(n)
	}
	if tag.related {
		q.scratch = fingerprint.ClassesOf(n, q.scratch[:0])
		score += 1 + 2*overlap(mark.Classes, q.scratch)
	}
	if !tag.same {
		return score
	}
	// A slot has no content to go by, so its ancestors must bring it in.
	if mark.Text == "" {
		q.scratch = fingerprint.ClassesOf(n.Parent, q.scratch[:0])
		score += 2 * one(q.scratch.Among(mark.Above[:min(len(mark.Above), 3)]) > 0)
	}
	return score + 1.5
}

func (q *search) glanceAtNames(n *dom.Node) (score float64) {
	mark := q.mark
	if mark.ID != "" && n.Attr("id") == mark.ID {
		score += 4
	}
	if mark.TestID != "" && q.reader.TestID(n) == mark.TestID {
		score += 4
	}
	if mark.Name != "" && n.Attr("name") == mark.Name {
		score += 3
	}
	if mark.Label != "" && fingerprint.StatedLabel(n) == mark.Label {
		score += 3
	}
	if mark.Link != nil && fingerprint.LeafOf(fingerprint.Address(n)) == mark.Link.At(fingerprint.LinkLeaf) {
		score += 3
	}
	return score
}

// distance is how far n stands from where the element stood, as a part of the document.
func (q *search) distance(n *dom.Node) float64 {
	apart := float64(n.Order)/float64(len(q.doc.Nodes)) - float64(q.mark.At)/1000
	return max(apart, -apart)
}
