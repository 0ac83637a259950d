package main

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/corpus"
	"github.com/holdfast-dev/holdfast/internal/dom"
)

// staging is a change to make while a document is copied. Elements keep their IDs.
type staging struct {
	*dom.Builder
	// cut is left out. If there is a target, the first of cut goes to the start of it.
	cut    []*dom.Node
	target *dom.Node
	// reworded gets other text.
	reworded *dom.Node
}

func withStandIns(nodes ...*dom.Node) (all []*dom.Node) {
	for _, n := range nodes {
		all = append(all, corpus.StandIns(n)...)
	}
	return dom.Sort(all)
}

func removed(nodes []*dom.Node) *dom.Document {
	return staging{cut: withStandIns(nodes...)}.copyOf(nodes[0].Doc)
}

func moved(n *dom.Node) *dom.Document {
	const levels = 2
	outer := withStandIns(n)[:1]
	target := outer[0].Parent
	for range levels {
		if above := target.ParentElement(); above != nil && above.Tag != "html" {
			target = above
		}
	}
	return staging{cut: outer, target: target}.copyOf(n.Doc)
}

func renamed(n *dom.Node) *dom.Document { return staging{reworded: n}.copyOf(n.Doc) }

func (s staging) copyOf(original *dom.Document) *dom.Document {
	doc := dom.NewDocument(false)
	s.Builder = doc.Edit()
	s.Reopen(doc.Root)
	s.fill(original.Root)
	s.Finish()
	return doc
}

func (s staging) add(n *dom.Node) {
	s.Open(n.ID, n.Tag, n.Foreign, n.Attrs)
	s.fill(n)
}

func (s staging) fill(n *dom.Node) {
	if n.Shadow != nil && s.OpenShadow() {
		s.fill(n.Shadow)
	}
	if n == s.target {
		s.add(s.cut[0])
	}
	for i := 0; i <= len(n.Children); i++ {
		text := n.TextBefore(i)
		if s.reworded != nil && s.reworded.Contains(n) && strings.TrimSpace(text) != "" {
			text = "Other words"
		}
		if s.Text(text); i < len(n.Children) && !dom.Holds(s.cut, n.Children[i]) {
			s.add(n.Children[i])
		}
	}
	s.Close()
}
