package saved

import (
	"fmt"

	"github.com/antchfx/htmlquery"
	"github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// evaluate is document.evaluate, for the elements of the result.
func (p *Page) evaluate(scope *dom.Node, expression string) (found []*dom.Node, err error) {
	// The library reports arguments of the wrong type by panicking.
	defer func() {
		if complaint := recover(); complaint != nil {
			found, err = nil, fmt.Errorf("%v", complaint)
		}
	}()
	compiled, err := compiledXPath.get(expression)
	if err != nil {
		return nil, err
	}
	start := navigator{htmlquery.CreateXPathNavigator(p.nodes[scope.ID])}
	for results := compiled.Select(start); results.MoveNext(); {
		if at := results.Current().(navigator); at.NodeType() == xpath.ElementNode {
			found = append(found, p.Doc.Node(p.ids[at.Current()]))
		}
	}
	return dom.Sort(found), nil
}

// navigator follows a browser where htmlquery does not: a bare name such as //a finds only HTML
// elements, an attribute keeps its prefix, and "/" is the document whatever the context.
type navigator struct{ *htmlquery.NodeNavigator }

func (n navigator) Prefix() string {
	node := n.Current()
	if n.NodeType() == xpath.ElementNode {
		return node.Namespace
	}
	for _, attr := range node.Attr {
		if attr.Key == n.LocalName() && attr.Val == n.Value() {
			return attr.Namespace
		}
	}
	return ""
}

func (n navigator) Copy() xpath.NodeNavigator { return navigator{new(*n.NodeNavigator)} }

func (n navigator) MoveTo(other xpath.NodeNavigator) bool {
	*n.NodeNavigator = *other.(navigator).NodeNavigator
	return true
}

func (n navigator) MoveToRoot() {
	for n.Current().Type != html.DocumentNode && n.MoveToParent() {
		continue
	}
}
