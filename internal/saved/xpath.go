package saved

import (
	"fmt"
	"slices"

	"github.com/antchfx/htmlquery"
	"github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/selector"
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
	if parsed := compiled.parsed; len(parsed.Unmodelled) == 0 && (!parsed.Relative || parsed.Stages[0].Selector.Or == nil) {
		if s := parsed.Stages[0].Selector; p.indexDecides(slices.Concat(s.Paths()...)) {
			if !parsed.Relative {
				scope = p.Doc.Root
			}
			return slices.DeleteFunc(slices.Clone(match.Native(scope).All(s)), func(n *dom.Node) bool { return !n.IsElement() }), nil
		}
	}
	start := navigator{htmlquery.CreateXPathNavigator(p.nodes[scope.ID])}
	for results := compiled.expr.Select(start); results.MoveNext(); {
		if at := results.Current().(navigator); at.NodeType() == xpath.ElementNode {
			found = append(found, p.Doc.Node(p.ids[at.Current()]))
		}
	}
	return dom.Sort(found), nil
}

// indexDecides reports whether the index holds all that the steps test. It then runs them, because
// the library's time grows with the square of the number of siblings.
func (p *Page) indexDecides(steps []selector.Step) bool {
	return !slices.ContainsFunc(steps, func(step selector.Step) bool {
		return !step.Foreign && p.hasForeign(step.Tag) || slices.ContainsFunc(step.Preds, func(pred selector.Pred) bool {
			return pred.Kind == selector.Text || pred.Kind == selector.Number || len(p.Doc.WithAttrValue(pred.Name, dom.Withheld)) > 0 || !p.indexDecides(pred.Sub)
		})
	})
}

// hasForeign reports whether an element outside HTML has the tag, which a bare name must not find.
func (p *Page) hasForeign(tag string) bool {
	namesakes := p.Doc.WithTag(tag)
	if len(namesakes) > 1 && !slices.Contains(sharedWithSVG, tag) {
		namesakes = namesakes[:1]
	}
	return slices.ContainsFunc(namesakes, func(n *dom.Node) bool { return n.Foreign })
}

var sharedWithSVG = []string{"a", "title", "script", "style", "font"}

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
