package saved

import (
	"errors"

	"github.com/andybalholm/cascadia"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/port"
)

func (p *Page) run(query port.Query) port.Matches {
	scope := p.Doc.Node(query.Within)
	if scope == nil {
		return port.Matches{}
	}
	if query.XPath != "" {
		return matches(p.evaluate(scope, query.XPath))
	}
	for _, step := range query.CSS[:len(query.CSS)-1] {
		hosts, err := []*dom.Node{scope}, error(nil)
		if step != ":scope" {
			hosts, err = p.selectAll(scope, step)
		}
		if err != nil || len(hosts) == 0 {
			return matches(nil, err)
		}
		if len(hosts) > 1 {
			return port.Matches{Hosts: len(hosts)}
		}
		if scope = hosts[0].Shadow; scope == nil {
			return port.Matches{}
		}
	}
	return matches(p.selectAll(scope, query.CSS[len(query.CSS)-1]))
}

// selectAll is querySelectorAll: by cascadia, or by the index where cascadia falls short.
func (p *Page) selectAll(scope *dom.Node, css string) ([]*dom.Node, error) {
	compiled, err := compiledCSS.get(css)
	if err != nil {
		return nil, err
	}
	if compiled.group == nil {
		return selectOnIndex(scope, compiled.parsed), nil
	}
	root := p.nodes[max(scope.ID, 0)]
	if scope.Tag == dom.ShadowRootTag {
		root = p.shadows[p.nodes[scope.Parent.ID]]
	}
	var found []*dom.Node
	for _, n := range cascadia.QueryAll(root, compiled.group) {
		found = append(found, p.Doc.Node(p.ids[n]))
	}
	return found, nil
}

// selectOnIndex lets a path that does not start at :scope start above the scope, as browsers do.
func selectOnIndex(scope *dom.Node, parsed parse.Parsed) []*dom.Node {
	from := scope.Tree
	switch {
	case !parsed.Relative:
		if s := parsed.Stages[0].Selector; len(s.Steps) == 1 && s.Or == nil {
			from = scope
		}
	case scope.IsElement():
		from = scope
	case scope.Tag == dom.DocumentTag:
		from = scope.Children[0]
	default:
		return nil
	}
	return scope.Under(match.Native(from).All(parsed.Stages[0].Selector))
}

func matches(found []*dom.Node, err error) port.Matches {
	if mistake, ok := errors.AsType[*parse.SyntaxError](err); ok {
		return port.Matches{Invalid: mistake.Message}
	} else if err != nil {
		return port.Matches{Invalid: err.Error()}
	}
	var matches port.Matches
	for _, n := range found {
		matches.IDs = append(matches.IDs, n.ID)
	}
	return matches
}
