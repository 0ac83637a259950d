package pagehost

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func init() {
	protocol.Handle(&Handlers, protocol.GenerateInPage, func(ctx context.Context, h *Host, request engine.Request) (engine.Result, error) {
		return h.Engine.Generate(ctx, request)
	})
	protocol.Handle(&Handlers, protocol.RelocateInPage, func(ctx context.Context, h *Host, request protocol.Relocation) (engine.Relocation, error) {
		return h.Engine.Relocate(ctx, request.Fingerprint, request.Settings)
	})
	protocol.Handle(&Handlers, protocol.SnapshotInPage, func(ctx context.Context, h *Host, request engine.OutlineRequest) (outline.Outline, error) {
		return h.Engine.Outline(ctx, request)
	})
}
