// Package questions holds the "cs:" handlers that only the worker's page hosts have. Leaving them
// out keeps a page's own module, which serves the picker alone, small.
package questions

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func init() {
	protocol.Handle(&pagehost.Handlers, protocol.GenerateInPage, func(ctx context.Context, h *pagehost.Host, request engine.Request) (engine.Result, error) {
		return h.Engine.Generate(ctx, request)
	})
	protocol.Handle(&pagehost.Handlers, protocol.RelocateInPage, func(ctx context.Context, h *pagehost.Host, request protocol.Relocation) (engine.Relocation, error) {
		return h.Engine.Relocate(ctx, request.Fingerprint, request.Settings)
	})
	protocol.Handle(&pagehost.Handlers, protocol.SnapshotInPage, func(ctx context.Context, h *pagehost.Host, request engine.OutlineRequest) (outline.Outline, error) {
		return h.Engine.Outline(ctx, request)
	})
	protocol.Handle(&pagehost.Handlers, protocol.HighlightInPage, highlight)
}

func highlight(ctx context.Context, h *pagehost.Host, request protocol.Highlight) (count protocol.MatchCount, err error) {
	var found []page.Element
	if c := request.Selector; c.Selector != "" {
		if c.Kind == "" {
			c = page.Typed(c.Selector, c.Frames)
		}
		found, err = h.Engine.Matches(ctx, engine.Query{Candidate: c, Within: request.Within})
	}
	if err == nil && !request.CountOnly {
		err = h.Highlight(ctx, found)
	}
	return protocol.MatchCount{MatchCount: len(found)}, err
}
