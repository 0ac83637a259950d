package prefs

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Site adds settings for a host and its subdomains.
type Site struct {
	// Host is as Host returns it. Without a port, it stands for every port.
	Host     string            `json:"host"`
	Settings settings.Settings `json:"settings"`
}

// Host returns the host, with any port, of a site as people type or paste it.
func Host(typed string) (string, error) {
	site := strings.ToLower(strings.TrimSpace(typed))
	if !strings.Contains(site, "://") {
		site = "http://" + site
	}
	parsed, err := url.Parse(strings.Replace(site, "://*.", "://", 1))
	if err != nil || parsed.Hostname() == "" || strings.ContainsAny(parsed.Host, "*,;<>\"'") {
		return "", fault.New(fault.InvalidPayload, "%q is not a site; write one such as example.com or localhost:3000", typed)
	}
	if strings.ContainsFunc(parsed.Host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", fault.New(fault.InvalidPayload, "browsers know %q by a name that has xn-- in it; copy that from the address bar", typed)
	}
	return parsed.Host, nil
}

// SetSite adds a site, or replaces the one with its host.
func (p *Prefs) SetSite(site Site) {
	p.RemoveSite(site.Host)
	p.Sites = append(p.Sites, site)
	slices.SortFunc(p.Sites, func(a, b Site) int { return strings.Compare(a.Host, b.Host) })
}

// RemoveSite leaves the earlier list as it is, since others may hold it.
func (p *Prefs) RemoveSite(host string) {
	p.Sites = slices.DeleteFunc(slices.Clone(p.Sites), func(site Site) bool { return site.Host == host })
}

// SettingsFor returns the settings for a page: the general ones with those of each site that it
// belongs to on top, the most exact site last.
func (p *Prefs) SettingsFor(pageURL string) settings.Settings {
	merged := p.Settings
	if len(p.Sites) == 0 {
		return merged
	}
	page, err := url.Parse(address.Origin(pageURL))
	if err != nil {
		return merged
	}
	withPort := page.Host
	if page.Port() == "" {
		withPort += map[string]string{"http": ":80", "https": ":443"}[page.Scheme]
	}
	bare := withPort[:max(0, strings.LastIndexByte(withPort, ':'))]
	sites := slices.DeleteFunc(slices.Clone(p.Sites), func(site Site) bool {
		return !strings.HasSuffix("."+withPort, "."+site.Host) && !strings.HasSuffix("."+bare, "."+site.Host)
	})
	slices.SortFunc(sites, func(a, b Site) int { return len(a.Host) - len(b.Host) })
	for _, site := range sites {
		merged = merge(merged, site.Settings)
	}
	return merged
}

// merge returns base with more on top. Test ids replace those of base; whatever either bars is barred.
func merge(base, more settings.Settings) settings.Settings {
	if len(more.TestIDAttributes) > 0 {
		base.TestIDAttributes = more.TestIDAttributes
	}
	base.NeverAttributes = slices.Concat(base.NeverAttributes, more.NeverAttributes)
	base.NeverPatterns = slices.Concat(base.NeverPatterns, more.NeverPatterns)
	base.NoText = base.NoText || more.NoText
	return base
}
