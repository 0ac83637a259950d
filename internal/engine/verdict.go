//go:build !inpage

package engine

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Recorded is a selector as it was kept.
type Recorded struct {
	Selector string   `json:"selector"`
	Frames   []string `json:"frames,omitempty"`
	// List allows several matches. A list's fingerprint implies it.
	List bool `json:"list,omitempty"`
	// Without a Fingerprint, only the number of matches can be judged.
	Fingerprint json.RawMessage `json:"fingerprint,omitempty"`
}

// Standing is what has become of a recorded selector.
type Standing string

// The standings.
const (
	// Holds matches what was recorded.
	Holds Standing = "holds"
	// Mismatch matches, but something else than was recorded.
	Mismatch Standing = "mismatch"
	// Broken matches nothing, though what was recorded is there or cannot be looked for.
	Broken Standing = "broken"
	// Ambiguous matches several elements instead of one.
	Ambiguous Standing = "ambiguous"
	// Gone does not match, and what was recorded is not on the page.
	Gone Standing = "gone"
)

// Verdict is the standing of a recorded selector on the current page.
type Verdict struct {
	Status  Standing `json:"status"`
	Matches int      `json:"matches"`
	// Repair is set if the selector does not hold and what was recorded has been found.
	Repair *Relocation `json:"repair,omitempty"`
}

// Assess says whether a recorded selector still means what it did. An error says that the page
// could not be asked, and nothing about the element.
func (e *Engine) Assess(ctx context.Context, recorded Recorded, s settings.Settings) (Verdict, error) {
	var then *fingerprint.Fingerprint
	err := s.Validate()
	if err == nil && len(recorded.Fingerprint) > 0 && string(recorded.Fingerprint) != "null" {
		then, err = fingerprint.Parse(recorded.Fingerprint)
	}
	if err != nil {
		return Verdict{}, err
	}
	return Retry(func() (Verdict, error) {
		frame, matches, err := e.Top.Find(ctx, page.Typed(recorded.Selector, recorded.Frames))
		verdict := Verdict{Status: Holds, Matches: len(matches)}
		switch list := recorded.List || then != nil && then.Kind == fingerprint.List; {
		case fault.Is(err, fault.Ambiguous), len(matches) > 1 && !list:
			verdict.Status, matches = Ambiguous, nil
		case err != nil:
			return Verdict{}, err
		case len(matches) == 0:
			verdict.Status = Broken
		}
		if then == nil || unchanged(then, frame, matches, &s) {
			return verdict, nil
		}
		return e.secondOpinion(ctx, verdict, then, frame, matches, &s)
	})
}

// unchanged spares the search in the usual case, in which nothing that was recorded has changed.
func unchanged(then *fingerprint.Fingerprint, frame *page.Frame, matches []*dom.Node, s *settings.Settings) bool {
	now, err := take(frame, matches, then.Kind, s)
	return err == nil && reflect.DeepEqual(then, now)
}

// secondOpinion looks for what was recorded, and compares that with the selector's matches.
func (e *Engine) secondOpinion(ctx context.Context, verdict Verdict, then *fingerprint.Fingerprint, matchedIn *page.Frame, matches []*dom.Node, s *settings.Settings) (Verdict, error) {
	ids := page.IDs(matches)
	frame, err := e.frameOf(ctx, then, s)
	if err != nil {
		return Verdict{}, err
	}
	var repair Relocation
	if frame != nil {
		if matches = nil; frame == matchedIn {
			if matches = frame.Nodes(ids); len(matches) != len(ids) {
				return Verdict{}, errChanged
			}
		}
		odds := e.search(frame, then.Kind, &then.Mark, s, matches[:min(1, len(matches))]...)
		members, chance := odds.Answer(then.Members)
		if odds.Bears(matches, members, chance) {
			return verdict, nil
		}
		if repair, err = relocation(ctx, then, frame, members, chance, s); err != nil {
			return Verdict{}, err
		}
	}
	if obstacle := e.obstacle(then, frame); obstacle != "" && !repair.Found {
		return Verdict{}, fault.New(fault.Unreachable, "%s; sign in, or let it finish loading", obstacle)
	}
	switch {
	case verdict.Status == Holds:
		verdict.Status = Mismatch
	case !repair.Found:
		verdict.Status = Gone
	}
	if repair.Found {
		verdict.Repair = &repair
	}
	return verdict, nil
}

// obstacle looks at the element's frame, or at the top one if that is gone.
func (e *Engine) obstacle(then *fingerprint.Fingerprint, frame *page.Frame) string {
	if frame == nil {
		return e.survey.For(e.Top.Doc).Obstacle(&then.Frames[0])
	}
	return e.survey.For(frame.Doc).Obstacle(&then.Mark)
}
