package questions

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func init() {
	protocol.Handle(&pagehost.Handlers, protocol.InspectionView, func(ctx context.Context, h *pagehost.Host, c engine.Consultation) (engine.View, error) {
		return h.Engine.View(ctx, c)
	})
	protocol.Handle(&pagehost.Handlers, protocol.TestSelectors, func(ctx context.Context, h *pagehost.Host, c engine.Consultation) (engine.Trial, error) {
		return h.Engine.Try(ctx, c)
	})
	protocol.Handle(&pagehost.Handlers, protocol.AdoptSelectors, func(ctx context.Context, h *pagehost.Host, c engine.Consultation) ([]selector.Candidate, error) {
		return h.Engine.Adopt(ctx, c)
	})
}
