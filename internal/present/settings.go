package present

import (
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// SettingsForm is the engine's settings as people type them.
type SettingsForm struct {
	// Site is empty for the settings of all sites.
	Site string `json:"site"`
	// TestIDs and NeverAttributes are separated by commas or spaces, and NeverPatterns by lines.
	TestIDs         string `json:"testIds"`
	NeverAttributes string `json:"neverAttributes"`
	NeverPatterns   string `json:"neverPatterns"`
	NoText          bool   `json:"noText"`
}

// Form shows settings.
func Form(site string, s settings.Settings) SettingsForm {
	return SettingsForm{site, strings.Join(s.TestIDAttributes, ", "), strings.Join(s.NeverAttributes, ", "), strings.Join(s.NeverPatterns, "\n"), s.NoText}
}

// Settings reads a form.
func (f SettingsForm) Settings() settings.Settings {
	names := func(typed string) []string {
		return strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	}
	s := settings.Settings{TestIDAttributes: names(f.TestIDs), NeverAttributes: names(f.NeverAttributes), NoText: f.NoText}
	for line := range strings.Lines(f.NeverPatterns) {
		if pattern := strings.TrimSpace(line); pattern != "" {
			s.NeverPatterns = append(s.NeverPatterns, pattern)
		}
	}
	return s
}

// SettingsView is the options page's settings.
type SettingsView struct {
	General SettingsForm   `json:"general"`
	Sites   []SettingsForm `json:"sites"`
	// UsualTestIDs and GeneralTestIDs hold while the field is empty in General and in a site.
	UsualTestIDs   string   `json:"usualTestIds"`
	GeneralTestIDs string   `json:"generalTestIds"`
	Trouble        *Trouble `json:"trouble,omitempty"`
}

// Settings shows the stored settings, or why they cannot be read.
func Settings(p prefs.Prefs, err error) SettingsView {
	view := SettingsView{
		General: Form("", p.Settings), Sites: []SettingsForm{}, Trouble: TroubleOf(err),
		UsualTestIDs: strings.Join(new(settings.Settings).TestIDs(), ", "), GeneralTestIDs: strings.Join(p.Settings.TestIDs(), ", "),
	}
	for _, site := range p.Sites {
		view.Sites = append(view.Sites, Form(site.Host, site.Settings))
	}
	return view
}

// Tools is the menu of tools.
func Tools(chosen string) (menu []Choice) {
	for _, tool := range snippet.Tools {
		menu = append(menu, Choice{tool.ID, tool.Name, tool.ID == chosen})
	}
	return menu
}

// Intents is the menu of what a selector should still find later.
func Intents(chosen rank.Intent) []Choice {
	choice := func(intent rank.Intent, label string) Choice { return Choice{string(intent), label, intent == chosen} }
	return []Choice{choice(rank.Auto, "For any use"), choice(rank.Element, "For a test"), choice(rank.Field, "For scraping")}
}
