package relocate

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// Survey is what one pass over a document learns for any number of searches. It holds until the
// document changes.
type Survey struct {
	doc      *dom.Document
	revision int
	runs     []fingerprint.Run
	// first is the index of each digest's first run, and next that of the run after it with the same digest.
	first map[fingerprint.Digest]occurrences
	next  []int32
}

type occurrences struct{ at, count int32 }

// For returns a survey of the document as it is now: s itself if that still holds. s may be nil.
func (s *Survey) For(doc *dom.Document) *Survey {
	if s != nil && s.doc == doc && s.revision == doc.Revision {
		return s
	}
	runs := fingerprint.Runs(doc)
	s = &Survey{doc: doc, revision: doc.Revision, runs: runs, first: make(map[fingerprint.Digest]occurrences, len(runs)), next: make([]int32, len(runs))}
	for i := len(runs) - 1; i >= 0; i-- {
		run := runs[i]
		later := s.first[run.Digest]
		s.next[i], s.first[run.Digest] = later.at, occurrences{int32(i), later.count + 1}
	}
	return s
}

func (s *Survey) count(d fingerprint.Digest) int { return int(s.first[d].count) }

// each calls visit with the index of every run that has the digest.
func (s *Survey) each(d fingerprint.Digest, visit func(at int)) {
	found := s.first[d]
	for range found.count {
		visit(int(found.at))
		found.at = s.next[found.at]
	}
}

// rarity is the worth of a run as evidence: 1 if the page has it once or twice, then ever less.
func (s *Survey) rarity(d fingerprint.Digest) float64 { return 2 / float64(max(2, s.count(d))) }

// shared returns the part of the runs then that is among the runs now. Rare ones weigh more, and so
// do early ones by the factor fade.
func (s *Survey) shared(then, now fingerprint.Digests, fade float64) float64 {
	var found, total float64
	weight := 1.0
	for _, d := range then {
		worth := weight * s.rarity(d)
		total, found, weight = total+worth, found+worth*one(slices.Contains(now, d)), weight*fade
	}
	return found / max(total, 0.5)
}

// closedUp returns how surely the runs that stood on both sides of an element now touch.
func (s *Survey) closedUp(place *fingerprint.Place) float64 {
	var best int
	s.each(place.Before.At(0), func(at int) {
		var before, after int
		for before < len(place.Before) && at-before >= 0 && s.runs[at-before].Digest == place.Before[before] {
			before++
		}
		for after < len(place.After) && at+1+after < len(s.runs) && s.runs[at+1+after].Digest == place.After[after] {
			after++
		}
		if after > 0 {
			best = max(best, before+after)
		}
	})
	return min(1, float64(best)/4)
}

// Obstacle returns why the page cannot be the one that the mark was taken on, or "". It is asked
// before an element is called gone.
func (s *Survey) Obstacle(mark *fingerprint.Mark) string {
	around := slices.Concat(mark.Before, mark.After)
	left := 0
	for _, d := range around {
		left += min(1, s.count(d))
	}
	asksPassword := func(n *dom.Node) bool { return n.InputType() == "password" && !n.Style.Hidden }
	switch {
	case len(around) == 0:
		return ""
	case len(s.runs) == 0:
		return "the page is blank"
	case (2*left <= len(around) || s.count(mark.Before.At(0))+s.count(mark.After.At(0)) == 0) && slices.ContainsFunc(s.doc.WithTag("input"), asksPassword):
		return "the page asks for a password, and shows little of what stood around the element"
	default:
		return ""
	}
}
