package outline

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// place is what an element takes over from those around it.
type place struct {
	depth              int
	context            []string
	inert, behindModal bool
}

// lister makes the entries of a survey, in reading order.
type lister struct {
	*survey
	testIDs []string
	entries []Node
}

// list returns the entries for start and what is rendered in it.
func (s *survey) list(start *dom.Node, at place, testIDs []string) []Node {
	at.behindModal = s.hasModal
	for n := start.Parent; n != nil; n = n.Parent {
		at = s.within(n, at)
	}
	l := lister{s, testIDs, make([]Node, 0, min(len(s.shown), len(start.Descendants())+1))}
	l.visit(start, at)
	return l.entries
}

func (s *survey) within(n *dom.Node, at place) place {
	at.inert = at.inert || n.Has("inert")
	at.behindModal = at.behindModal && !s.in[stateOf{n.ID, modal}]
	return at
}

func (l *lister) visit(n *dom.Node, at place) {
	at = l.within(n, at)
	if known, shown := l.shown[n]; shown {
		if role := strings.TrimPrefix(known.role, "alert"); role == "dialog" || role == "heading" {
			at.context = append(slices.Clip(at.context), role+":"+known.name)
		}
		l.add(n, known, at)
		at.depth++
	}
	if l.closed[n.ID] && !aria.Hidden(n) {
		closed := barrier(page.Element{Frame: l.frame, Node: n}, at, page.Shadow, ClosedRoot)
		closed.Text = "<" + n.Tag + ">"
		l.entries = append(l.entries, closed)
	}
	aria.Content(n, func(string) {}, func(child *dom.Node) { l.visit(child, at) })
}

func (l *lister) add(n *dom.Node, known label, at place) {
	entry := Node{
		Role: known.role, Name: known.name, States: l.statesOf(n, known.role), Depth: at.depth, Context: at.context,
		Path: page.Element{Frame: l.frame, Node: n}.Path(), Frame: l.frame, ID: n.ID,
	}
	entry.Inert = at.inert || at.behindModal
	if first := slices.IndexFunc(l.testIDs, n.Has); first >= 0 {
		entry.TestID = n.Attr(l.testIDs[first])
	}
	if kindOf(known.role) == passage {
		entry.Text = textOf(n)
	}
	l.entries = append(l.entries, entry)
}

// barrier returns the entry that stands for what lies behind a step that cannot be taken.
func barrier(owner page.Element, at place, step page.Step, why string) Node {
	return Node{Role: generic, Depth: at.depth, Context: at.context, Path: append(owner.Path(), step), Unreachable: why, Frame: owner.Frame, ID: -1}
}
