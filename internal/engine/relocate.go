package engine

import (
	"context"
	"encoding/json"
	"math"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Relocation says where a fingerprinted element or list is now. If it is not found, all else is empty.
type Relocation struct {
	Found bool `json:"found"`
	// Candidates are fresh and verified, best first, and Fingerprint is fresh too.
	Candidates  []selector.Candidate `json:"candidates,omitempty"`
	Fingerprint json.RawMessage      `json:"fingerprint,omitempty"`
	// Changes say in a few words each what is different now.
	Changes []string `json:"changes,omitempty"`
	// Confidence is the estimated chance that it is the same element or list.
	Confidence float64 `json:"confidence,omitempty"`
	// Members holds until the engine's next read.
	Members []page.Element `json:"-"`
}

// Relocate finds what a Result's fingerprint was taken of, or says that it is not there.
func (e *Engine) Relocate(ctx context.Context, stored json.RawMessage, s settings.Settings) (Relocation, error) {
	then, err := fingerprint.Parse(stored)
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		return Relocation{}, err
	}
	return Retry(func() (Relocation, error) {
		frame, err := e.frameOf(ctx, then, &s)
		if err != nil || frame == nil {
			return Relocation{}, err
		}
		members, chance := e.search(frame, then.Kind, &then.Mark, &s).Answer(then.Members)
		return relocation(ctx, then, frame, members, chance, &s)
	})
}

func (e *Engine) search(frame *page.Frame, kind fingerprint.Kind, mark *fingerprint.Mark, s *settings.Settings, suspects ...*dom.Node) relocate.Odds {
	e.survey = e.survey.For(frame.Doc)
	return e.survey.Search(fingerprint.Reader{Kind: kind, Settings: s}, mark, suspects...)
}

// frameOf returns the frame that a fingerprint was taken in, up to date, or nil if that is gone.
func (e *Engine) frameOf(ctx context.Context, then *fingerprint.Fingerprint, s *settings.Settings) (*page.Frame, error) {
	frame := e.Top
	err := frame.Sync(ctx)
	for i := 0; err == nil && i < len(then.Frames); i++ {
		mark := &then.Frames[i]
		owners, chance := e.search(frame, fingerprint.Element, mark, s).Answer(nil)
		// A frame shows little of itself. If it was the only one, what is inside it decides.
		if len(owners) == 0 || len(mark.Rivals) > 0 && chance < relocate.Likely {
			return nil, nil
		}
		frame, err = frame.Enter(ctx, owners[0])
	}
	return frame, err
}

// relocation makes fresh selectors for the members, if they are likely enough.
func relocation(ctx context.Context, then *fingerprint.Fingerprint, frame *page.Frame, members []*dom.Node, chance float64, s *settings.Settings) (Relocation, error) {
	if chance < relocate.Likely {
		return Relocation{}, nil
	}
	p := picked{frame: frame, picks: members, intent: rank.Element, settings: s, options: ListOptions{known: true}}
	if then.Kind == fingerprint.Field {
		p.intent = rank.Field
	}
	changes := relocate.Changes(&then.Mark, new(fingerprint.Reader{Kind: then.Kind, Settings: s}.Mark(members[0])))
	result, err := p.answer(ctx, then.Kind)
	if err != nil {
		return Relocation{}, err
	}
	return Relocation{true, result.Candidates, result.Fingerprint, changes, math.Floor(chance*1000) / 1000, result.Members}, nil
}
