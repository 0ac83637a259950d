package questions

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func init() {
	protocol.Handle(&pagehost.Handlers, protocol.ReviewInPage, func(ctx context.Context, h *pagehost.Host, request engine.ReviewRequest) (protocol.Reviewed, error) {
		review, err := h.Engine.Review(ctx, request)
		reviewed := protocol.Reviewed{Review: review}
		if repair := review.Repair; err == nil && repair != nil {
			reviewed.Label = present.Label(repair.Members, request.Recorded.List)
			reviewed.Advice = engine.Result{Candidates: repair.Candidates, Members: repair.Members}.Advice(&request.Settings)
		}
		return reviewed, err
	})
	protocol.Handle(&pagehost.Handlers, protocol.InspectInPage, func(ctx context.Context, h *pagehost.Host, request engine.InspectRequest) (engine.Inspection, error) {
		return h.Engine.Inspect(ctx, request)
	})
}
