package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

var sections = map[string]func(context.Context, *Worker, webext.Tab) (any, error){}

// Provide adds a section to the bootstrap. The popup waits for it, so it asks neither a page nor
// the network. The tab may be zero, or one that no extension can enter.
func Provide[T any](section protocol.Section[T], fill func(ctx context.Context, w *Worker, tab webext.Tab) (T, error)) {
	sections[section.Name] = func(ctx context.Context, w *Worker, tab webext.Tab) (any, error) { return fill(ctx, w, tab) }
}

func init() { protocol.Handle(&Handlers, protocol.BootstrapPopup, bootstrap) }

func bootstrap(ctx context.Context, w *Worker, choice protocol.TabChoice) (protocol.Bootstrap, error) {
	tab, err := w.shownTab(ctx, choice)
	if err != nil {
		return protocol.Bootstrap{}, err
	}
	all := protocol.Bootstrap{Tab: tab, Sections: map[string]any{}, Failures: map[string]string{}}
	for name, fill := range sections {
		if section, err := fill(ctx, w, tab); err != nil {
			all.Failures[name] = present.Sentence(err.Error())
		} else {
			all.Sections[name] = section
		}
	}
	return all, nil
}

// shownTab returns the tab that a popup belongs to, or zero: the history needs none.
func (w *Worker) shownTab(ctx context.Context, choice protocol.TabChoice) (webext.Tab, error) {
	tab, err := w.AnyTab(ctx, choice)
	if fault.Is(err, NoTab) {
		return webext.Tab{}, nil
	}
	return tab, err
}
