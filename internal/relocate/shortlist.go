package relocate

import (
	"cmp"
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
	type glanced struct {
		node  *dom.Node
		score float64
	}
	near := q.nearness()
	best := make([]glanced, 0, shortlisted+1)
	for _, n := range q.doc.Nodes {
		if !q.eligible(n) {
			continue
		}
		score := q.glance(n) + float64(min(near[n.Order], 4))
		if len(best) == shortlisted && score <= best[shortlisted-1].score {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, score, func(g glanced, score float64) int { return cmp.Or(cmp.Compare(score, g.score), -1) })
		best = slices.Insert(best, at, glanced{n, score})
		best = best[:min(len(best), shortlisted)]
	}
	nodes := make([]*dom.Node, len(best))
	for i, g := range best {
		nodes[i] = g.node
	}
	return nodes
}

func (q *search) eligible(n *dom.Node) bool {
	if n.Tag == q.mark.Tag {
		return n.IsElement()
	}
	switch n.Tag {
	case "html", "head", "body", "title", "meta", "link", "script", "style", "noscript", "template", "option", "br", "path", "source":
		return false
	default:
		return n.IsElement() && n.IsFrame() == (q.mark.Tag == "iframe" || q.mark.Tag == "frame")
	}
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

func (q *search) glance(n *dom.Node) float64 {
	mark, text := q.mark, n.Squashed()
	length, related := ratio(len(text), mark.Length), family(n.Tag) == q.family
	score := 1.5*one(n.Tag == mark.Tag) + one(related) + 0.5*length - q.distance(n)
	if mark.Text != "" && text != "" && (related || length > 0.5) {
		now := gramsOf(text)
		dice, _ := q.text.likeness(&now)
		score += dice * (2 + 3*length)
	}
	if len(n.Attrs) > 0 {
		score += 4*one(mark.ID != "" && n.Attr("id") == mark.ID) + 3*one(mark.Name != "" && n.Attr("name") == mark.Name) +
			4*one(mark.TestID != "" && q.reader.TestID(n) == mark.TestID) + 3*one(mark.Label != "" && fingerprint.StatedLabel(n) == mark.Label) +
			3*one(mark.Link != nil && fingerprint.LeafOf(fingerprint.Address(n)) == mark.Link.At(fingerprint.LinkLeaf))
	}
	if related {
		q.scratch = fingerprint.ClassesOf(n, q.scratch[:0])
		score += 2 * overlap(mark.Classes, q.scratch)
	}
	// A slot has no content to go by, so its ancestors must bring it in.
	if n.Tag == mark.Tag && (q.reader.Kind != fingerprint.Element || mark.Text == "") {
		q.scratch = fingerprint.ClassesOf(n.Parent, q.scratch[:0])
		score += 2 * one(q.scratch.Among(mark.Above[:min(len(mark.Above), 3)]) > 0)
	}
	return score
}

// distance is how far n stands from where the element stood, as a part of the document.
func (q *search) distance(n *dom.Node) float64 {
	apart := float64(n.Order)/float64(len(q.doc.Nodes)) - float64(q.mark.At)/1000
	return max(apart, -apart)
}
