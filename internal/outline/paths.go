package outline

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// paths gives CSS for thousands of elements in linear time. A path starts at the nearest element
// that has a name of its own and takes one child at each step, so it can match nothing else, and
// it extends its parent's path.
type paths struct {
	settings *settings.Settings
	known    map[*dom.Node]string
	// rows holds, for an element whose path counts along a long list, the last row on that path.
	rows map[*dom.Node]*dom.Node
	// spellings counts how many ways each id is written, which quirks mode does not tell apart.
	spellings map[string]int
}

func newPaths(doc *dom.Document, allowed *settings.Settings) *paths {
	p := &paths{settings: allowed, known: map[*dom.Node]string{}, rows: map[*dom.Node]*dom.Node{}, spellings: map[string]int{}}
	for _, n := range doc.WithAttr("id") {
		if id := n.Attr("id"); doc.WithAttrValue("id", id)[0] == n {
			p.spellings[strings.ToLower(id)]++
		}
	}
	return p
}

// chain returns the selector for n from its document.
func (p *paths) chain(n *dom.Node) string {
	if host := n.Host(); host != nil {
		return dialect.Inside(p.chain(host), selector.CSS, p.inTree(n))
	}
	return p.inTree(n)
}

func (p *paths) inTree(n *dom.Node) string {
	css, known := p.known[n]
	if !known {
		css = p.build(n)
		p.known[n] = css
	}
	return css
}

func (p *paths) build(n *dom.Node) string {
	if anchor, found := p.anchor(n); found {
		return printed(selector.Of(anchor))
	}
	// Playwright counts the top of a shadow tree among the host's children. Floor tells them apart.
	shadow := n.Parent.Shadow
	if !n.Parent.IsElement() || shadow != nil && slices.ContainsFunc(shadow.Children, func(top *dom.Node) bool { return top.Tag == n.Tag }) {
		return printed(propose.Floor(match.Piercing(n.Tree), n, p.settings))
	}
	step := selector.Tagged(n)
	if n.TypeCount > 1 {
		step = step.With(selector.AtTypePosition(n))
	}
	css := p.inTree(n.Parent) + " > " + printed(selector.Of(step))
	if p.rows[n] = p.rows[n.Parent]; inLongList(n) {
		p.rows[n] = n
	}
	return css
}

// anchor returns the test id, id or tag that n shares with nothing under its host or document.
func (p *paths) anchor(n *dom.Node) (selector.Step, bool) {
	scope := match.Piercing(n.Tree).Scope()
	for _, attribute := range append(slices.Clip(p.settings.TestIDs()), "id") {
		value := n.Attr(attribute)
		if value == "" || len(scope.Under(n.Doc.WithAttrValue(attribute, value))) > 1 {
			continue
		}
		pred := selector.WithAttr(attribute, selector.Equals, value)
		if p.settings.Allows(pred) && (attribute != "id" || p.spellings[strings.ToLower(value)] == 1 && volatile.Name(value) != volatile.Generated) {
			return selector.Any(pred), true
		}
	}
	return selector.Tagged(n), len(scope.Under(n.Doc.WithTag(n.Tag))) == 1
}

// printed needs no second result: CSS can say all that is built here.
func printed(s selector.Selector) string {
	css, _ := dialect.Print(selector.CSS, s)
	return css
}
