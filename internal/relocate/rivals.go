package relocate

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// affinity says how well a candidate fits a remembered element, be it the one sought or a rival.
// Only the difference between the two matters.
func (q *search) affinity(self fingerprint.Digests, then *fingerprint.Place, c *candidate) float64 {
	now := &c.place
	apart := float64(then.At-now.At) / 1000
	return 2*one(self.At(fingerprint.SelfText) == c.self.At(fingerprint.SelfText)) + one(sameAt(self, c.self, fingerprint.SelfTag)) +
		one(sameAt(self, c.self, fingerprint.SelfNames)) +
		2*q.likeNeighbours(then, now) + 1.5*q.shared(then.Record, now.Record, 1) + 2*overlap(then.Above, now.Above) +
		2*one(sameAt(then.Column, now.Column, 0)) + 0.5*likeLineageOf(then, now) + 0.3*one(sameAt(then.Route, now.Route, fingerprint.RouteTags)) +
		0.2*one(sameAt(then.Route, now.Route, fingerprint.RouteExact)) - 1.5*max(apart, -apart)
}

// compareRivals asks of each candidate whether it is more likely a look-alike that was there all along.
func (q *search) compareRivals(candidates []*candidate) {
	mark := q.mark
	fits := make([][]float64, len(mark.Rivals))
	for r := range mark.Rivals {
		fit, rival := make([]float64, len(candidates)), &mark.Rivals[r]
		fits[r] = fit
		for i, c := range candidates {
			fit[i] = q.affinity(rival.Self, &rival.Place, c)
		}
	}
	for i, c := range candidates {
		twins := len(c.twins) - 1
		if alike := c.sameText || mark.Wording == nil && c.node.Tag == mark.Tag; alike {
			c.evidence.flag(onlyOne, twins == 0 && len(mark.Rivals) == 0)
			c.evidence.flag(allTwinsLeft, mark.Twins > 0 && twins >= mark.Twins)
			c.evidence.flag(sameRank, mark.Twins > 0 && twins == mark.Twins && slices.Index(c.twins, c.node) == mark.Rank)
			c.evidence.flag(fewerTwins, twins < mark.Twins)
		}
		if len(fits) == 0 {
			continue
		}
		own := q.affinity(mark.Self, &mark.Place, c)
		lead, elsewhere := 2.0, true
		for r, fit := range fits {
			if c.keyed || q.namesTellApart(c, &mark.Rivals[r]) {
				lead = min(lead, max(1, own-fit[i]))
			} else {
				lead = min(lead, own-fit[i])
			}
			better := false
			for j := range candidates {
				better = better || fit[j] > fit[i] && !nested(candidates[j].node, c.node)
			}
			elsewhere = elsewhere && better
		}
		c.evidence.add(rivalCloser, one(lead < 0)*min(1, 0.3-lead))
		c.evidence.add(rivalFarther, min(1, max(0, lead)))
		c.evidence.flag(rivalElsewhere, elsewhere)
	}
}

// namesTellApart reports whether the candidate has the element's link and names, and the rival had others.
func (q *search) namesTellApart(c *candidate, rival *fingerprint.Rival) bool {
	return sameAt(q.mark.Self, c.self, fingerprint.SelfNames) && !sameAt(q.mark.Self, rival.Self, fingerprint.SelfNames)
}

// findKey marks the twin whose row says the element's key, if there is just one.
func (q *search) findKey(candidates []*candidate) {
	var keyed []*candidate
	for _, c := range candidates {
		if len(q.mark.Key) > 0 && len(c.twins) > 1 && c.node.Tag == q.mark.Tag && (c.sameText || q.mark.Wording == nil) && q.saysKey(c) && !q.inAnotherRow(c) {
			keyed = append(keyed, c)
		}
	}
	if len(keyed) == 1 {
		keyed[0].keyed = true
	}
}
