package worker

import (
	"context"
	"reflect"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

func init() {
	protocol.Handle(&Handlers, protocol.Generate, func(ctx context.Context, w *Worker, r protocol.GenerateRequest) (protocol.Generated, error) {
		result, err := AskPage(ctx, w, r.TabChoice, protocol.GenerateInPage, &r.Request, &r.Settings)
		if err != nil {
			return protocol.Generated{}, err
		}
		return w.advise(ctx, r, result)
	})
	protocol.Handle(&Handlers, protocol.Relocate, func(ctx context.Context, w *Worker, r protocol.RelocateRequest) (engine.Relocation, error) {
		return AskPage(ctx, w, r.TabChoice, protocol.RelocateInPage, &r.Relocation, &r.Settings)
	})
	protocol.Handle(&Handlers, protocol.HighlightSelector, func(ctx context.Context, w *Worker, r protocol.HighlightRequest) (protocol.MatchCount, error) {
		return AskPage(ctx, w, r.TabChoice, protocol.HighlightInPage, &r.Highlight, nil)
	})
	protocol.Handle(&Handlers, protocol.Snapshot, func(ctx context.Context, w *Worker, r protocol.SnapshotRequest) (outline.Outline, error) {
		return AskPage(ctx, w, r.TabChoice, protocol.SnapshotInPage, &r.OutlineRequest, &r.Settings)
	})
}

// AskPage sends a request to the chosen tab's page host. If s is not nil, it points to the
// request's settings, and empty ones become the tab's.
func AskPage[Request, Reply any](
	ctx context.Context, w *Worker, choice protocol.TabChoice, message protocol.Message[Request, Reply], request *Request, s *settings.Settings,
) (reply Reply, err error) {
	tab, err := w.Tab(ctx, choice)
	if err != nil {
		return reply, err
	}
	if s != nil && reflect.ValueOf(s).Elem().IsZero() {
		chosen := w.Prefs(ctx)
		*s = chosen.SettingsFor(tab.URL)
	}
	return message.Send(ctx, w.Page(tab.ID), *request)
}
