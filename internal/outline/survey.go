package outline

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// textLength is the number of characters of a passage that an entry keeps.
const textLength = 60

// survey holds what the browser said about one document, and the entries made of it.
type survey struct {
	frame    *page.Frame
	settings *settings.Settings
	in       map[stateOf]bool
	hasModal bool
	closed   map[dom.ID]bool
	// shown holds each element of the whole document that has a listed role and is not hidden.
	shown   map[*dom.Node]label
	entries []Node
}

type label struct{ role, name string }

// takeSurvey starts from an index that is up to date. It reads the styles in two steps, so that
// nothing inside a hidden entry is measured.
func takeSurvey(ctx context.Context, frame *page.Frame, allowed *settings.Settings) (*survey, error) {
	s := &survey{frame: frame, settings: allowed, in: map[stateOf]bool{}, closed: map[dom.ID]bool{}, shown: map[*dom.Node]label{}}
	first := port.Request{Queries: stateQueries(frame.Doc)}
	for n := range listed(frame.Doc) {
		first.Styles = append(first.Styles, n.ID)
	}
	for _, n := range frame.Doc.Nodes {
		if n.Shadow == nil && mayHost(n) {
			first.Closed = append(first.Closed, n.ID)
		}
	}
	reply, err := frame.Read(ctx, first)
	if err != nil {
		return nil, err
	}
	s.noteStates(first.Queries, reply.Matches)
	for _, id := range reply.Closed {
		s.closed[id] = true
	}
	sources := frame.Nodes(reply.Closed)
	for n, role := range listed(frame.Doc) {
		// Whether an element without a box is hidden depends on what is in it.
		if n.Style.Contents || !aria.Hidden(n) {
			sources = AppendSources(sources, n, role)
			if kindOf(role) == passage {
				eachWord(n, func(holder *dom.Node, _ string) { sources = append(sources, holder) })
			}
		}
	}
	sources = slices.DeleteFunc(sources, func(n *dom.Node) bool { return n.Style.Read && kindOf(RoleOf(n)) != unlisted })
	if len(sources) > 0 {
		if _, err := frame.Read(ctx, port.Request{Styles: page.IDs(dom.Sort(sources))}); err != nil {
			return nil, err
		}
	}
	for n, role := range listed(frame.Doc) {
		if !aria.Hidden(n) {
			s.shown[n] = label{role, NameOf(n, role)}
		}
	}
	return s, nil
}

// listed yields the elements that have a listed role, hidden ones too, with that role.
func listed(doc *dom.Document) iter.Seq2[*dom.Node, string] {
	return func(yield func(*dom.Node, string) bool) {
		for _, n := range doc.Nodes[1:] {
			if role := RoleOf(n); kindOf(role) != unlisted && !yield(n, role) {
				return
			}
		}
	}
}

// eachWord visits the first runs of text in a passage that belong to no entry inside it.
func eachWord(passage *dom.Node, visit func(holder *dom.Node, text string)) {
	room := 4 * textLength
	var walk func(*dom.Node)
	walk = func(n *dom.Node) {
		aria.Content(n, func(text string) {
			if words := len(strings.TrimSpace(text)); room > 0 && words > 0 {
				room -= words
				visit(n, text)
			}
		}, func(child *dom.Node) {
			if room > 0 && kindOf(RoleOf(child)) == unlisted {
				walk(child)
			}
		})
	}
	walk(passage)
}

func textOf(passage *dom.Node) string {
	var parts []string
	eachWord(passage, func(holder *dom.Node, text string) {
		if !holder.Style.Hidden && !strings.Contains(text, dom.Withheld) {
			parts = append(parts, text)
		}
	})
	return clip(dom.Normalize(strings.Join(parts, " ")), textLength)
}

func clip(text string, length int) string {
	if characters := []rune(text); len(characters) > length {
		return string(characters[:length-1]) + "…"
	}
	return text
}

// place is what an element takes over from those around it.
type place struct {
	outer              Node
	inert, behindModal bool
}

// list makes the entries for start and what is rendered in it.
func (s *survey) list(start *dom.Node, outer Node) {
	at := place{outer: outer, inert: outer.Inert, behindModal: s.hasModal}
	for n := start.Parent; n != nil; n = n.Parent {
		at = s.within(n, at)
	}
	s.visit(start, at)
}

func (s *survey) within(n *dom.Node, at place) place {
	at.inert = at.inert || n.Has("inert")
	at.behindModal = at.behindModal && !s.in[stateOf{n.ID, modal}]
	return at
}

func (s *survey) visit(n *dom.Node, at place) {
	at = s.within(n, at)
	if known, shown := s.shown[n]; shown {
		at.outer = s.entry(n, known, at)
		s.entries = append(s.entries, at.outer)
	}
	if s.closed[n.ID] && !aria.Hidden(n) {
		closed := barrier(at.outer, page.Element{Frame: s.frame, Node: n}.Path(), page.Shadow, ClosedRoot)
		closed.Frame, closed.Text = s.frame, "<"+n.Tag+">"
		s.entries = append(s.entries, closed)
	}
	aria.Content(n, func(string) {}, func(child *dom.Node) { s.visit(child, at) })
}

func (s *survey) entry(n *dom.Node, known label, at place) Node {
	node := Node{
		Role: known.role, Name: known.name, States: s.statesOf(n, known.role), Depth: at.outer.Depth + 1, Context: at.outer.Context,
		Path: page.Element{Frame: s.frame, Node: n}.Path(), Frame: s.frame, ID: n.ID,
	}
	node.Inert = at.inert || at.behindModal
	for _, attribute := range slices.Backward(s.settings.TestIDs()) {
		if n.Has(attribute) {
			node.TestID = n.Attr(attribute)
		}
	}
	if kindOf(known.role) == passage {
		node.Text = textOf(n)
	}
	if role := strings.TrimPrefix(known.role, "alert"); role == "dialog" || role == "heading" {
		node.Context = append(slices.Clip(node.Context), role+":"+known.name)
	}
	return node
}
