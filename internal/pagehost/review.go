package pagehost

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func init() {
	protocol.Handle(&Handlers, protocol.ReviewInPage, func(ctx context.Context, h *Host, request engine.ReviewRequest) (protocol.Reviewed, error) {
		review, err := h.Engine.Review(ctx, request)
		reviewed := protocol.Reviewed{Review: review}
		if repair := review.Repair; err == nil && repair != nil {
			reviewed.Label = present.Label(repair.Members, request.Recorded.List)
			reviewed.Advice = engine.Result{Candidates: repair.Candidates, Members: repair.Members}.Advice(&request.Settings)
		}
		return reviewed, err
	})
	protocol.Handle(&Handlers, protocol.InspectInPage, func(ctx context.Context, h *Host, request engine.InspectRequest) (engine.Inspection, error) {
		return h.Engine.Inspect(ctx, request)
	})
}
