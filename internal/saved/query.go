package saved

import (
	"github.com/andybalholm/cascadia"
	"github.com/antchfx/htmlquery"
	"golang.org/x/net/html"

	"github.com/holdfast-dev/holdfast/internal/port"
)

func (p *Page) run(query port.Query) port.Matches {
	scope := p.nodes[query.Within]
	if query.XPath != "" {
		return p.matches(htmlquery.QueryAll(scope, query.XPath))
	}
	for _, step := range query.CSS[:len(query.CSS)-1] {
		hosts, err := selectAll(scope, step)
		if err != nil || len(hosts) == 0 {
			return p.matches(nil, err)
		}
		if len(hosts) > 1 {
			return port.Matches{Hosts: len(hosts)}
		}
		if scope = p.shadows[hosts[0]]; scope == nil {
			return port.Matches{}
		}
	}
	return p.matches(selectAll(scope, query.CSS[len(query.CSS)-1]))
}

func selectAll(scope *html.Node, css string) ([]*html.Node, error) {
	group, err := cascadia.ParseGroup(css)
	if err != nil {
		return nil, err
	}
	return cascadia.QueryAll(scope, group), nil
}

func (p *Page) matches(found []*html.Node, err error) port.Matches {
	if err != nil {
		return port.Matches{Invalid: err.Error()}
	}
	var matches port.Matches
	for _, n := range found {
		if id, isElement := p.ids[n]; isElement {
			matches.IDs = append(matches.IDs, id)
		}
	}
	return matches
}
