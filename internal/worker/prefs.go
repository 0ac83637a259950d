package worker

import (
	"cmp"
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// chosen returns the preferences. If they cannot be read, the defaults apply, and the popup and the
// options page say why.
func (w *Worker) chosen(ctx context.Context) *prefs.Prefs {
	p, _ := w.prefs.Get(ctx)
	return &p
}

// tool returns the tool that the person copies code for.
func (w *Worker) tool(ctx context.Context) *snippet.Tool {
	tool, _ := snippet.Lookup(w.chosen(ctx).Tool) // the store admits no other
	return &tool
}

// applyPrefs gives a session the preferences as they are now.
func (w *Worker) applyPrefs(ctx context.Context, s *session) {
	chosen, request := w.chosen(ctx), &s.Picker.Request
	s.Picker.Tool, request.Intent, request.Settings = chosen.Tool, chosen.Intent, chosen.SettingsFor(s.Tab.URL)
	if s.Purpose != nil {
		request.Intent = cmp.Or(s.Purpose.Intent, chosen.Intent)
	}
}

// changePrefs also has every open toolbar follow. It waits for none, since a page may be asleep.
func (w *Worker) changePrefs(ctx context.Context, change func(*prefs.Prefs)) error {
	if err := w.prefs.Update(ctx, change); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	for _, tabID := range w.tabsWithSession(ctx) {
		go func() {
			_ = w.amend(ctx, tabID, func(s *session) bool { // a page that cannot be reached shows no toolbar
				w.applyPrefs(ctx, s)
				return true
			})
		}()
	}
	return nil
}

func (w *Worker) setPreference(ctx context.Context, r protocol.Preference) error {
	return w.changePrefs(ctx, func(p *prefs.Prefs) { p.Tool, p.Intent = cmp.Or(r.Tool, p.Tool), cmp.Or(r.Intent, p.Intent) })
}

func (w *Worker) saveSettings(ctx context.Context, form present.SettingsForm) error {
	if form.Site == "" {
		return w.changePrefs(ctx, func(p *prefs.Prefs) { p.Settings = form.Settings() })
	}
	host, err := prefs.Host(form.Site)
	if err != nil {
		return err
	}
	return w.changePrefs(ctx, func(p *prefs.Prefs) { p.SetSite(prefs.Site{Host: host, Settings: form.Settings()}) })
}

func (w *Worker) addSite(ctx context.Context, r protocol.SiteRef) error {
	host, err := prefs.Host(r.Site)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(w.chosen(ctx).Sites, func(site prefs.Site) bool { return site.Host == host }) {
		return fault.New(fault.InvalidPayload, "there are settings for %s already; change those", host)
	}
	return w.saveSettings(ctx, present.SettingsForm{Site: host})
}

func (w *Worker) removeSite(ctx context.Context, r protocol.SiteRef) error {
	return w.changePrefs(ctx, func(p *prefs.Prefs) { p.RemoveSite(r.Site) })
}

func (w *Worker) recoverSettings(ctx context.Context, _ protocol.None) error {
	return w.prefs.Recover(ctx)
}
