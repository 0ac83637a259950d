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
	// anchors are the attributes that may name an element.
	anchors []string
	known   map[*dom.Node]path
	// steps holds each step as it is printed, since few differ.
	steps map[step]string
	// spellings counts how many ways each id is written, which quirks mode does not tell apart.
	spellings map[string]int
}

// path is the CSS for an element within its own tree.
type path struct {
	css string
	// row is the last element on it that is counted along a long list, if there is one.
	row *dom.Node
}

// step leads to a child by its tag and, unless position is 0, its position among those with that tag.
type step struct {
	tag      string
	foreign  bool
	position int32
}

func newPaths(doc *dom.Document, allowed *settings.Settings, entries int) *paths {
	p := &paths{
		settings: allowed, anchors: append(slices.Clip(allowed.TestIDs()), "id"),
		known: make(map[*dom.Node]path, entries), steps: map[step]string{}, spellings: map[string]int{},
	}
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
		return dialect.Inside(p.chain(host), selector.CSS, p.to(n).css)
	}
	return p.to(n).css
}

func (p *paths) to(n *dom.Node) path {
	found, known := p.known[n]
	if !known {
		found = p.build(n)
		p.known[n] = found
	}
	return found
}

func (p *paths) build(n *dom.Node) path {
	if anchor, found := p.anchor(n); found {
		return path{css: printed(selector.Of(anchor))}
	}
	// Playwright counts the top of a shadow tree among the host's children. Floor tells them apart.
	shadow := n.Parent.Shadow
	if !n.Parent.IsElement() || shadow != nil && slices.ContainsFunc(shadow.Children, func(top *dom.Node) bool { return top.Tag == n.Tag }) {
		return path{css: printed(propose.Floor(match.Piercing(n.Tree), n, p.settings))}
	}
	extended := p.to(n.Parent)
	if extended.css += p.step(n, n.TypeCount > 1); inLongList(n) {
		extended.row = n
	}
	return extended
}

func (p *paths) step(n *dom.Node, counted bool) string {
	key := step{tag: n.Tag, foreign: n.Foreign}
	if counted {
		key.position = n.TypeIndex + 1
	}
	css, known := p.steps[key]
	if !known {
		child := selector.Tagged(n)
		if counted {
			child = child.With(selector.AtTypePosition(n))
		}
		css = " > " + printed(selector.Of(child))
		p.steps[key] = css
	}
	return css
}

// anchor returns the test id, id or tag that n shares with nothing under its host or document.
func (p *paths) anchor(n *dom.Node) (selector.Step, bool) {
	alone := func(bearers []*dom.Node) bool {
		return len(bearers) == 1 || n.Host() != nil && len(match.Piercing(n.Tree).Scope().Under(bearers)) == 1
	}
	for _, attribute := range p.anchors {
		value := n.Attr(attribute)
		if value == "" || !alone(n.Doc.WithAttrValue(attribute, value)) {
			continue
		}
		pred := selector.WithAttr(attribute, selector.Equals, value)
		if p.settings.Allows(pred) && (attribute != "id" || p.spellings[strings.ToLower(value)] == 1 && volatile.Name(value) != volatile.Generated) {
			return selector.Any(pred), true
		}
	}
	return selector.Tagged(n), n.TypeCount == 1 && alone(n.Doc.WithTag(n.Tag))
}

// printed needs no second result: CSS can say all that is built here.
func printed(s selector.Selector) string {
	css, _ := dialect.Print(selector.CSS, s)
	return css
}
