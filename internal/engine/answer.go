package engine

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fingerprint"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// answer returns the selectors for the picks with their fingerprint.
func (p *picked) answer(ctx context.Context, kind fingerprint.Kind) (result Result, err error) {
	var encoded json.RawMessage
	var takenOf []*dom.Node
	var takenAt page.Version
	record := func(members []*dom.Node) error {
		if encoded != nil && takenAt == p.frame.Version() && slices.Equal(takenOf, members) {
			return nil
		}
		taken, err := take(p.frame, members, kind, p.settings)
		if err == nil {
			takenOf, takenAt = members, p.frame.Version()
			encoded, err = taken.Encode()
		}
		return err
	}
	p.whileProving = func(members []*dom.Node) { _ = record(members) } // a failure recurs below
	if kind == fingerprint.List {
		result, err = p.list(ctx)
	} else {
		result, err = p.single(ctx)
	}
	if err != nil {
		return result, err
	}
	members := make([]*dom.Node, len(result.Members))
	for i, member := range result.Members {
		members[i] = member.Node
	}
	err = record(members)
	result.Fingerprint = encoded
	return result, err
}

func take(frame *page.Frame, members []*dom.Node, kind fingerprint.Kind, s *settings.Settings) (*fingerprint.Fingerprint, error) {
	if len(members) == 0 {
		return nil, errChanged
	}
	taken := fingerprint.Reader{Kind: kind, Settings: s}.Take(members)
	for ; frame.Parent != nil; frame = frame.Parent {
		owner := frame.Parent.Doc.Node(frame.Owner)
		if owner == nil {
			return nil, errChanged
		}
		taken.Frames = slices.Insert(taken.Frames, 0, fingerprint.Reader{Kind: fingerprint.Element, Settings: s}.Mark(owner))
	}
	return taken, nil
}

func kindOf(request Request, pick *dom.Node) fingerprint.Kind {
	switch {
	case request.Mode == agent.List:
		return fingerprint.List
	case request.Intent == rank.Field, request.Intent.For(pick) == rank.Field && !isOfOneCard(pick):
		return fingerprint.Field
	default:
		return fingerprint.Element
	}
}

// isOfOneCard reports whether n is part of one of several like cards that has a heading, link or
// picture. Its price is then that product's, and the same slot in another card is no repair.
func isOfOneCard(n *dom.Node) bool {
	namesCard := func(part *dom.Node) bool {
		role := aria.Role(part)
		return role == "heading" || role == "link" || role == "img"
	}
	for card := n.ParentElement(); card != nil; card = card.ParentElement() {
		isAlike := func(other *dom.Node) bool { return other != nil && propose.AreRecords(card, other) }
		if (isAlike(card.Sibling(-1)) || isAlike(card.Sibling(1))) && (len(card.Classes) > 0 || card.Tag != "div") && slices.ContainsFunc(card.Descendants(), namesCard) {
			return true
		}
	}
	return false
}

// Advice returns nil unless the best candidate is weak. Like Members, it needs the index as it was.
func (r Result) Advice(s *settings.Settings) *inspect.Advice {
	if len(r.Candidates) == 0 {
		return nil
	}
	return inspect.Advise(r.Candidates[0], r.nodes(), s)
}

func (r Result) nodes() []*dom.Node {
	nodes := make([]*dom.Node, len(r.Members))
	for i, member := range r.Members {
		nodes[i] = member.Node
	}
	return nodes
}
