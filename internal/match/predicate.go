package match

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Passes reports whether n has the step's tag and satisfies its predicates. The axis is ignored.
func (m *Matcher) Passes(n *dom.Node, step *selector.Step) bool {
	if step.Tag != "" && n.Tag != step.Tag || !n.IsElement() {
		return false
	}
	for i := range step.Preds {
		if !m.satisfies(n, &step.Preds[i]) {
			return false
		}
	}
	return true
}

func (m *Matcher) satisfies(n *dom.Node, pred *selector.Pred) bool {
	switch pred.Kind {
	case selector.Class:
		return slices.Contains(n.Classes, pred.Value)
	case selector.Attr:
		value, present := n.Lookup(pred.Name)
		return present && (compare(value, pred) || ignoresCase(pred) && strings.EqualFold(value, pred.Value))
	case selector.NthOfType:
		return isAt(pred.N, int(n.TypeIndex), int(n.TypeCount))
	case selector.NthChild:
		return isAt(pred.N, int(n.Index), len(n.Parent.Children))
	case selector.Root:
		return n.Parent == n.Doc.Root
	case selector.TopChild:
		return !n.Parent.IsElement() && int(n.Index)+1 == pred.N
	case selector.UnderHost:
		return n.Parent == m.scope || n.ParentOrHost() == m.scope
	case selector.Number:
		return isNumber(n)
	case selector.Has:
		return m.leadsSomewhere(n, pred.Sub)
	case selector.Not:
		return !m.Passes(n, &pred.Sub[0])
	default:
		return dom.Holds(m.search(pred), n)
	}
}

func (m *Matcher) leadsSomewhere(n *dom.Node, path []selector.Step) bool {
	// Stopping at the first hit keeps a test of every row of a long list linear.
	if first := &path[0]; len(path) == 1 && first.Axis == selector.Following {
		return slices.ContainsFunc(n.Parent.Children[n.Index+1:], func(later *dom.Node) bool { return m.Passes(later, first) })
	}
	return len(m.Follow([]*dom.Node{n}, path)) > 0
}

// ignoresCase reports whether CSS compares the attribute's value without case, as in HTML it does
// for a few.
func ignoresCase(pred *selector.Pred) bool {
	switch pred.Name {
	case "type", "rel", "method", "lang", "hreflang", "target", "dir", "scope":
		return pred.Op == selector.Equals
	default:
		return false
	}
}

func isAt(position, index, count int) bool {
	return position == index+1 || position == index-count
}

func compare(value string, pred *selector.Pred) bool {
	switch pred.Op {
	case selector.Equals:
		return value == pred.Value
	case selector.Prefix:
		return strings.HasPrefix(value, pred.Value)
	case selector.Suffix:
		return strings.HasSuffix(value, pred.Value)
	case selector.Contains:
		return strings.Contains(value, pred.Value)
	default:
		return true
	}
}

func isNumber(n *dom.Node) bool {
	isDigits := func(text string) bool { return strings.Trim(strings.Replace(text, ".", "", 1), "0123456789") == "" }
	return isDigits(n.Squashed()) && strings.ContainsAny(n.Squashed(), "123456789") && isDigits(n.XPathText(len(n.Squashed())+1))
}
