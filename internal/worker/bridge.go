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

// generate waits for the backend, if one is set, and writes nothing.
func (w *Worker) generate(ctx context.Context, r protocol.GenerateRequest) (generated protocol.Generated, err error) {
	tab, err := w.tabWithSettings(ctx, r.TabChoice, &r.Settings)
	if err != nil {
		return generated, err
	}
	if generated.Result, err = protocol.GenerateInPage.Send(ctx, w.page(tab.ID), r.Request); err != nil {
		return generated, err
	}
	if run := w.newRun(ctx, tab, &r.Request, generated.Candidates); run != nil {
		advice := w.account.Consult(ctx, tabPage{w.page(tab.ID)}, run, func() {})
		generated.Candidates, generated.Note = advice.Candidates, advice.Note
	}
	return generated, nil
}

func (w *Worker) relocate(ctx context.Context, r protocol.RelocateRequest) (engine.Relocation, error) {
	tab, err := w.tabWithSettings(ctx, r.TabChoice, &r.Settings)
	if err != nil {
		return engine.Relocation{}, err
	}
	return protocol.RelocateInPage.Send(ctx, w.page(tab.ID), r.Relocation)
}

func (w *Worker) snapshot(ctx context.Context, r protocol.SnapshotRequest) (outline.Outline, error) {
	tab, err := w.tabWithSettings(ctx, r.TabChoice, &r.Settings)
	if err != nil {
		return outline.Outline{}, err
	}
	return protocol.SnapshotInPage.Send(ctx, w.page(tab.ID), r.OutlineRequest)
}

func (w *Worker) highlight(ctx context.Context, r protocol.HighlightRequest) (protocol.MatchCount, error) {
	tab, err := w.tab(ctx, r.TabChoice)
	if err != nil {
		return protocol.MatchCount{}, err
	}
	return protocol.HighlightInPage.Send(ctx, w.page(tab.ID), r.Highlight)
}

// tabWithSettings returns the chosen tab, and gives a request that brings no settings the tab's.
func (w *Worker) tabWithSettings(ctx context.Context, choice protocol.TabChoice, s *settings.Settings) (*webext.Tab, error) {
	tab, err := w.tab(ctx, choice)
	if err == nil && reflect.ValueOf(s).Elem().IsZero() {
		*s = w.chosen(ctx).SettingsFor(tab.URL)
	}
	return tab, err
}
