package worker

import (
	"context"
	"reflect"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// OnSettings fill in the settings for a tab, where a request brings none. They run on every pick,
// so they answer from memory.
var OnSettings []func(ctx context.Context, w *Worker, tab webext.Tab, s *settings.Settings) error

func init() {
	protocol.Handle(&Handlers, protocol.Generate, func(ctx context.Context, w *Worker, r protocol.GenerateRequest) (engine.Result, error) {
		return AskPage(ctx, w, r.TabChoice, protocol.GenerateInPage, &r.Request, &r.Settings)
	})
	protocol.Handle(&Handlers, protocol.Relocate, func(ctx context.Context, w *Worker, r protocol.RelocateRequest) (engine.Relocation, error) {
		return AskPage(ctx, w, r.TabChoice, protocol.RelocateInPage, &r.Relocation, &r.Settings)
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
		if *s, err = w.Settings(ctx, tab); err != nil {
			return reply, err
		}
	}
	return message.Send(ctx, w.Page(tab.ID), *request)
}

// Settings returns the engine's settings for a tab.
func (w *Worker) Settings(ctx context.Context, tab webext.Tab) (s settings.Settings, err error) {
	for _, fill := range OnSettings {
		if err := fill(ctx, w, tab, &s); err != nil {
			return s, err
		}
	}
	return s, nil
}
