package match

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func searchFor(kind selector.Kind, op selector.Op, name, value string) dom.Search {
	return dom.Search{Kind: uint8(kind), Op: uint8(op), Name: name, Value: value}
}

// search returns every element of the document that satisfies a predicate without a posting list.
func (m *Matcher) search(pred *selector.Pred) []*dom.Node {
	doc, key := m.scope.Doc, searchFor(pred.Kind, pred.Op, pred.Name, pred.Value)
	if pred.Kind == selector.Role {
		return m.remember(key, func() []*dom.Node {
			return dom.Keep(m.namesakes(pred), func(n *dom.Node) bool { return mayBeCalled(n, pred) && !aria.Hidden(n) })
		})
	}
	return doc.Remember(key, func() []*dom.Node {
		switch pred.Kind {
		case selector.Attr:
			pool := doc.WithAttr(pred.Name)
			if pred.Op != selector.Equals && pred.Value != "" {
				pool = doc.WithAttrPart(pred.Name, pred.Value)
			}
			return dom.Keep(pool, func(n *dom.Node) bool { return m.satisfies(n, pred) })
		case selector.Text:
			return withXPathText(doc, pred)
		case selector.HasText:
			return dom.Keep(m.withText(pred), (*dom.Node).IsElement)
		case selector.Wording:
			return smallest(m.withText(pred))
		default:
			return dom.Keep(aria.Labelled(doc), func(n *dom.Node) bool {
				return slices.ContainsFunc(aria.LabelTexts(n), func(text string) bool { return reads(text, pred) })
			})
		}
	})
}

// Keys of searches that are not a predicate's own.
const (
	textHolders selector.Kind = math.MaxUint8 - iota
	roleHolders
	nameHolders
	textHits
)

// remember keeps a search that depends on styles, which change under a document without a patch.
func (m *Matcher) remember(key dom.Search, find func() []*dom.Node) []*dom.Node {
	found, known := m.searches[key]
	if !known {
		found = find()
		if m.searches == nil {
			m.searches = map[dom.Search][]*dom.Node{}
		}
		m.searches[key] = found
	}
	return found
}

// reads is Playwright's comparison: the whole text, or a part of it in any case.
func reads(text string, pred *selector.Pred) bool {
	if pred.Op == selector.Equals {
		return text == pred.Value
	}
	return strings.Contains(text, pred.Value) || strings.Contains(strings.ToLower(text), strings.ToLower(pred.Value))
}

// mayBeCalled counts an element whose name is in doubt as a match, so that no selector that
// might find it too passes for exact.
func mayBeCalled(n *dom.Node, pred *selector.Pred) bool {
	if pred.Op == selector.Exists {
		return true
	}
	name := aria.Name(n)
	return reads(name, pred) || strings.Contains(name, dom.Withheld)
}

func (m *Matcher) withRole(role string) []*dom.Node {
	return m.scope.Doc.Remember(searchFor(roleHolders, 0, role, ""), func() []*dom.Node { return aria.WithRole(m.scope.Doc, role) })
}

// namesakes returns the elements that a role predicate could match under some styles.
func (m *Matcher) namesakes(pred *selector.Pred) []*dom.Node {
	return m.remember(searchFor(nameHolders, 0, pred.Name, pred.Value), func() []*dom.Node {
		squashed, typed := dom.Squash(pred.Value), m.scope.Doc.MayHaveTyped(pred.Value)
		return dom.Keep(m.withRole(pred.Name), func(n *dom.Node) bool {
			return squashed == "" || aria.MightBeNamed(n, squashed) || typed != nil && n.Editable()
		})
	})
}

// AppendStyleSources appends the elements whose styles must be fresh for the selector's matches
// to be right.
func (m *Matcher) AppendStyleSources(sources []*dom.Node, s selector.Selector) []*dom.Node {
	selector.Walk(s.Steps, func(pred *selector.Pred) {
		if pred.Kind != selector.Role {
			return
		}
		namesakes := m.namesakes(pred)
		for _, n := range m.withRole(pred.Name) {
			if pred.Op == selector.Exists && !n.Style.Contents {
				sources = append(sources, n)
			} else if !n.Style.Read || dom.Holds(namesakes, n) {
				sources = aria.AppendSources(sources, n)
			}
		}
	})
	return sources
}

// withText returns the nodes, shadow roots too, whose text Playwright would accept.
func (m *Matcher) withText(pred *selector.Pred) []*dom.Node {
	return m.scope.Doc.Remember(searchFor(textHolders, pred.Op, "", pred.Value), func() []*dom.Node {
		doc := m.scope.Doc
		head := headOf(doc)
		accepts := func(n *dom.Node) bool { return reads(n.Text(), pred) && (head == nil || !head.Contains(n)) }
		typed := doc.MayHaveTyped(pred.Value)
		if pred.Op != selector.Equals {
			found := dom.Sort(append(dom.Keep(hits(doc, selector.Contains, pred.Value), accepts), typed...))
			return withAncestors(found, func(n *dom.Node) *dom.Node { return n.Parent })
		}
		found := append(dom.Keep(hits(doc, selector.Equals, pred.Value), accepts), typed...)
		for _, host := range found {
			if host.Shadow != nil && accepts(host.Shadow) {
				found = append(found, host.Shadow)
			}
		}
		return dom.Sort(found)
	})
}

// hits asks the text index, once for all the predicates that quote the same text.
func hits(doc *dom.Document, op selector.Op, text string) []*dom.Node {
	return doc.Remember(searchFor(textHits, op, "", text), func() []*dom.Node {
		if op == selector.Equals {
			return doc.Spelling(text)
		}
		return doc.Mentioning(text)
	})
}

func headOf(doc *dom.Document) *dom.Node {
	if heads := doc.WithTag("head"); len(heads) > 0 && heads[0].Depth == 2 {
		return heads[0]
	}
	return nil
}

// smallest returns the elements of the set that have no child or shadow root in it.
func smallest(set []*dom.Node) []*dom.Node {
	var found []*dom.Node
	for i, n := range set {
		if n.IsElement() && (i+1 == len(set) || set[i+1].Parent != n) {
			found = append(found, n)
		}
	}
	return found
}

func withXPathText(doc *dom.Document, pred *selector.Pred) []*dom.Node {
	if pred.Op == selector.Equals {
		return dom.Keep(hits(doc, selector.Equals, pred.Value), func(n *dom.Node) bool { return n.XPathText(math.MaxInt) == pred.Value })
	}
	deepest := dom.Keep(hits(doc, selector.Contains, pred.Value), func(n *dom.Node) bool {
		return n.IsElement() && strings.Contains(n.XPathText(math.MaxInt), pred.Value)
	})
	containing := withAncestors(deepest, (*dom.Node).ParentElement)
	switch pred.Op {
	case selector.Prefix:
		return dom.Keep(containing, func(n *dom.Node) bool { return compare(n.XPathText(len(pred.Value)), pred) })
	case selector.Suffix:
		return dom.Keep(containing, func(n *dom.Node) bool { return compare(n.XPathText(math.MaxInt), pred) })
	default:
		return containing
	}
}

// withAncestors relies on document order: an ancestor that holds the previous node is already there.
func withAncestors(nodes []*dom.Node, up func(*dom.Node) *dom.Node) []*dom.Node {
	var all []*dom.Node
	for i, n := range nodes {
		from := len(all)
		for ; n != nil; n = up(n) {
			if i > 0 && n.Contains(nodes[i-1]) && n.Tree == nodes[i-1].Tree {
				break
			}
			all = append(all, n)
		}
		slices.Reverse(all[from:])
	}
	return dom.Sort(all)
}
