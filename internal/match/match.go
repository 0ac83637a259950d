// Package match evaluates selectors on the index, so that uniqueness is decided without a browser.
// It works left to right on sets in document order, from the shortest posting list of each step.
package match

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Matcher evaluates selectors under one scope. It remembers its text and role searches, so it
// holds only until the document or its styles change. Results may share the index's own slices.
type Matcher struct {
	scope    *dom.Node
	pierce   bool
	searches map[dom.Search][]*dom.Node
}

// Native returns a matcher that stays in the scope's own tree, as the browser's engines do.
func Native(scope *dom.Node) *Matcher { return &Matcher{scope: scope} }

// Piercing returns a matcher that enters open shadow roots, as Playwright does. For a shadow
// root it searches from the host, and so sees the host's children too.
func Piercing(scope *dom.Node) *Matcher {
	if scope.Tag == dom.ShadowRootTag {
		scope = scope.Parent
	}
	return &Matcher{scope: scope, pierce: true}
}

// Scope returns the node that the matcher searches under.
func (m *Matcher) Scope() *dom.Node { return m.scope }

// All returns what the selector matches, in document order.
func (m *Matcher) All(s selector.Selector) []*dom.Node { return m.From(m.scope, s) }

// From is All under another node of the document.
func (m *Matcher) From(scope *dom.Node, s selector.Selector) []*dom.Node {
	found := m.Follow([]*dom.Node{scope}, s.Steps)
	for _, path := range s.Or {
		found = dom.Merge(found, m.Follow([]*dom.Node{scope}, path))
	}
	return Nth(found, s.Nth)
}

// Follow returns where the steps lead from a set in document order.
func (m *Matcher) Follow(from []*dom.Node, steps []selector.Step) []*dom.Node {
	for i := 0; i < len(steps) && len(from) > 0; i++ {
		from = m.Advance(from, &steps[i])
	}
	return from
}

// Advance returns where one step leads from a set in document order.
func (m *Matcher) Advance(from []*dom.Node, step *selector.Step) []*dom.Node {
	if step.Axis == selector.Descendant {
		return m.descendants(from, step)
	}
	var found []*dom.Node
	var scanned *dom.Node
	for _, n := range from {
		switch step.Axis {
		case selector.Child:
			if m.pierce && n.Shadow != nil {
				found = m.appendPassing(found, n.Shadow.Children, step)
			}
			found = m.appendPassing(found, n.Children, step)
		case selector.Next:
			if next := n.Sibling(1); next != nil && m.Passes(next, step) {
				found = append(found, next)
			}
		case selector.Following:
			// The first of several siblings has already reached all that the others would.
			if n.IsElement() && n.Parent != scanned {
				found, scanned = m.appendPassing(found, n.Parent.Children[n.Index+1:], step), n.Parent
			}
		case selector.NextAlike:
			if n.IsElement() {
				found = m.appendFirst(found, n, n.Parent.Children[n.Index+1:], step)
			}
		default:
			pool, _ := m.pool(step)
			found = m.appendFirst(found, n, pool[dom.FirstFrom(pool, n.End):], step)
		}
	}
	if len(from) > 1 {
		return dom.Sort(found)
	}
	return found
}

func (m *Matcher) descendants(from []*dom.Node, step *selector.Step) []*dom.Node {
	pool, settled := m.pool(step)
	anyTree := m.pierce || !m.scope.Doc.HasShadow
	// getByText also tries the element that it searches from.
	withSelf := len(step.Preds) == 1 && step.Preds[0].Kind == selector.Wording
	var found []*dom.Node
	var outer *dom.Node
	for _, n := range from {
		if outer != nil && outer.Contains(n) {
			continue
		}
		outer = n
		if withSelf && dom.Holds(pool, n) {
			found = append(found, n)
		}
		pool = pool[dom.Seek(pool, n.Order+1):]
		inside := pool[:dom.Seek(pool, n.End)]
		if settled && anyTree && len(from) == 1 && found == nil {
			return slices.Clip(inside)
		}
		for _, inner := range inside {
			if (anyTree || inner.Tree == n.Tree) && (settled || m.Passes(inner, step)) {
				found = append(found, inner)
			}
		}
	}
	return found
}

func (m *Matcher) appendPassing(found, nodes []*dom.Node, step *selector.Step) []*dom.Node {
	for _, n := range nodes {
		if m.Passes(n, step) {
			found = append(found, n)
		}
	}
	return found
}

func (m *Matcher) appendFirst(found []*dom.Node, from *dom.Node, nodes []*dom.Node, step *selector.Step) []*dom.Node {
	for _, n := range nodes {
		if n.Tree == from.Tree && m.Passes(n, step) {
			return append(found, n)
		}
	}
	return found
}

// pool returns the shortest list that holds all of a step's elements, and whether it holds no other.
func (m *Matcher) pool(step *selector.Step) (pool []*dom.Node, settled bool) {
	doc := m.scope.Doc
	pool, tests := doc.Nodes, len(step.Preds)
	if step.Tag != "" {
		pool, settled = doc.WithTag(step.Tag), true
		tests++
	}
	for i := range step.Preds {
		if list, exact, listed := m.posting(&step.Preds[i]); listed && len(list) < len(pool) {
			pool, settled = list, exact
		}
	}
	return pool, settled && tests == 1
}

func (m *Matcher) posting(pred *selector.Pred) (list []*dom.Node, exact, listed bool) {
	doc := m.scope.Doc
	switch pred.Kind {
	case selector.Class:
		return doc.WithClass(pred.Value), true, true
	case selector.Attr:
		if pred.Op == selector.Equals && !ignoresCase(pred) {
			return doc.WithAttrValue(pred.Name, pred.Value), true, true
		}
		if pred.Op == selector.Exists {
			return doc.WithAttr(pred.Name), true, true
		}
		return m.search(pred), true, true
	case selector.Text, selector.HasText, selector.Wording, selector.Label, selector.Role:
		return m.search(pred), true, true
	case selector.Has:
		return m.aroundFew(pred.Sub)
	case selector.Root:
		return doc.Root.Children, true, true
	default:
		return nil, false, false
	}
}

// aroundFew lists the elements that can hold a rare descendant, which spares testing every row of
// a table for one cell.
func (m *Matcher) aroundFew(path []selector.Step) (list []*dom.Node, exact, listed bool) {
	const few = 16
	if slices.ContainsFunc(path, func(step selector.Step) bool { return step.Axis > selector.Child }) {
		return nil, false, false
	}
	inner, _ := m.pool(&path[len(path)-1])
	if len(inner) > few {
		return nil, false, false
	}
	return withAncestors(inner, (*dom.Node).ParentOrHost), false, true
}
