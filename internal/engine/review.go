//go:build !inpage

package engine

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Query is a candidate with the element that it starts from, if that is not the page.
type Query struct {
	Candidate selector.Candidate `json:"candidate"`
	Within    *page.Pick         `json:"within,omitempty"`
}

// Matches runs a query. It has none if its parent, frame or shadow host is missing or not unique.
func (e *Engine) Matches(ctx context.Context, query Query) ([]page.Element, error) {
	frame, nodes, err := e.findTyped(ctx, query.Candidate, query.Within)
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Ambiguous) {
		return nil, nil
	}
	elements := make([]page.Element, len(nodes))
	for i, n := range nodes {
		elements[i] = page.Element{Frame: frame, Node: n}
	}
	return elements, err
}

// ReviewRequest asks what has become of an earlier pick.
type ReviewRequest struct {
	Recorded Recorded `json:"recorded"`
	// Candidates are to be counted. They start from Within, if that is set.
	Candidates []selector.Candidate `json:"candidates,omitempty"`
	Within     *page.Pick           `json:"within,omitempty"`
	Settings   settings.Settings    `json:"settings,omitzero"`
}

// Review is a verdict with the number of matches of each candidate.
type Review struct {
	Verdict
	Counts []int `json:"counts"`
	// Relative says that the repair's candidates start from the same parent as before.
	Relative bool `json:"relative,omitempty"`
}

// Review assesses a pick and counts its candidates.
func (e *Engine) Review(ctx context.Context, request ReviewRequest) (review Review, err error) {
	for _, c := range request.Candidates {
		matches, err := e.Matches(ctx, Query{c, request.Within})
		if err != nil {
			return review, err
		}
		review.Counts = append(review.Counts, len(matches))
	}
	if review.Verdict, err = e.Assess(ctx, request.Recorded, request.Settings); err != nil || review.Repair == nil || request.Within == nil {
		return review, err
	}
	again := Request{Mode: agent.Single, Within: request.Within, Settings: request.Settings}
	if request.Recorded.List {
		again.Mode = agent.List
	}
	for _, member := range review.Repair.Members {
		again.Picks = append(again.Picks, page.Pick{Element: member.Handle()})
	}
	// If the parent no longer holds the members, the repair stays one for the whole page.
	result, err := e.Generate(ctx, again)
	if err == nil && slices.EqualFunc(result.Members, again.Picks, func(m page.Element, p page.Pick) bool { return m.Handle() == p.Element }) {
		review.Repair.Candidates, review.Relative = result.Candidates, true
	} else if err != nil && !fault.Is(err, fault.Ambiguous) {
		return review, unlessRefusal(err)
	}
	return review, nil
}
