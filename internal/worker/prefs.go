package worker

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/snippet"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

type stores struct {
	once    sync.Once
	prefs   *prefs.Store
	history *history.Store
}

func (w *Worker) stores() *stores {
	s := Local[stores](w)
	s.once.Do(func() { s.prefs, s.history = prefs.New(w.Browser.Local()), history.New(w.Browser.Local()) })
	return s
}

// Prefs returns the preferences from memory. If they cannot be read, the defaults apply, and the
// popup and the options page say why.
func (w *Worker) Prefs(ctx context.Context) prefs.Prefs {
	p, _ := w.stores().prefs.Get(ctx)
	return p
}

// Tool returns the tool that the person copies code for.
func (w *Worker) Tool(ctx context.Context) snippet.Tool {
	tool, _ := snippet.Lookup(w.Prefs(ctx).Tool) // the store admits no other
	return tool
}

// RememberMode keeps the mode for the keyboard shortcut. A pick goes on even if it cannot be kept.
func (w *Worker) RememberMode(ctx context.Context, mode agent.Mode) {
	if w.Prefs(ctx).LastMode != mode {
		_ = w.stores().prefs.Update(ctx, func(p *prefs.Prefs) { p.LastMode = mode })
	}
}

func init() {
	Provide(protocol.SettingsSection, func(ctx context.Context, w *Worker, _ webext.Tab) (present.SettingsView, error) {
		return present.Settings(w.stores().prefs.Get(ctx)), nil
	})
	protocol.Handle(&Handlers, protocol.SetPreference, func(ctx context.Context, w *Worker, r protocol.Preference) (protocol.None, error) {
		return nil, w.stores().prefs.Update(ctx, func(p *prefs.Prefs) { p.Tool, p.Intent = cmp.Or(r.Tool, p.Tool), cmp.Or(r.Intent, p.Intent) })
	})
	protocol.Handle(&Handlers, protocol.SaveSettings, saveSettings)
	protocol.Handle(&Handlers, protocol.AddSite, addSite)
	protocol.Handle(&Handlers, protocol.RemoveSite, func(ctx context.Context, w *Worker, r protocol.SiteRef) (protocol.None, error) {
		return nil, w.stores().prefs.Update(ctx, func(p *prefs.Prefs) { p.RemoveSite(r.Site) })
	})
	protocol.Handle(&Handlers, protocol.RecoverSettings, func(ctx context.Context, w *Worker, _ protocol.None) (protocol.None, error) {
		return nil, w.stores().prefs.Recover(ctx)
	})
}

func saveSettings(ctx context.Context, w *Worker, form present.SettingsForm) (protocol.None, error) {
	if form.Site == "" {
		return nil, w.stores().prefs.Update(ctx, func(p *prefs.Prefs) { p.Settings = form.Settings() })
	}
	host, err := prefs.Host(form.Site)
	if err != nil {
		return nil, err
	}
	return nil, w.stores().prefs.Update(ctx, func(p *prefs.Prefs) { p.SetSite(prefs.Site{Host: host, Settings: form.Settings()}) })
}

func addSite(ctx context.Context, w *Worker, r protocol.SiteRef) (protocol.None, error) {
	host, err := prefs.Host(r.Site)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(w.Prefs(ctx).Sites, func(site prefs.Site) bool { return site.Host == host }) {
		return nil, fault.New(fault.InvalidPayload, "there are settings for %s already; change those", host)
	}
	return saveSettings(ctx, w, present.SettingsForm{Site: host})
}
