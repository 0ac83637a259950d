package saved

import (
	"net/url"
	"strings"
)

// Locate says where the page was saved from, so that its links resolve as they did there.
func (p *Page) Locate(address string) {
	p.BaseURL = address
	for _, base := range p.Doc.WithTag("base") {
		if href, stated := base.Lookup("href"); stated {
			if from, err := url.Parse(address); err == nil {
				if resolved, err := from.Parse(strings.TrimSpace(href)); err == nil && resolved.IsAbs() {
					p.BaseURL = resolved.String()
				}
			}
			return
		}
	}
}
