// Package ref remembers the elements of an outline, so that a ref leads to its own element or fails.
// A ref holds the element's handle, which never comes to mean another node, and a digest of its
// row, because a list can keep a node and show other content in it.
package ref

import (
	"context"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/words"
)

// Unknown names the failure of a ref that the last snapshot did not give.
const Unknown fault.Name = "UnknownRef"

// Table holds the refs of one outline; the first is e1.
type Table []Ref

// Ref is what is remembered of one entry.
type Ref struct {
	Handle      string              `json:"handle,omitempty"`
	Role        string              `json:"role"`
	Name        string              `json:"name,omitempty"`
	Link        digest              `json:"link,omitempty"`
	Row         Row                 `json:"row,omitzero"`
	Digest      digest              `json:"digest,omitempty"`
	Candidate   *selector.Candidate `json:"candidate,omitempty"`
	Unreachable string              `json:"unreachable,omitempty"`
}

// Is reports whether the text has the form of a ref.
func Is(text string) bool {
	digits, marked := strings.CutPrefix(text, "e")
	return marked && words.IsDigits(digits)
}

// Remember returns the table for an outline that has just been made.
func Remember(o outline.Outline) Table {
	type label struct {
		frame      *page.Frame
		role, name string
	}
	namesakes := map[label][]*dom.Node{}
	for _, entry := range o.Nodes {
		if n := entry.Frame.Doc.Node(entry.ID); n != nil {
			key := label{entry.Frame, entry.Role, entry.Name}
			namesakes[key] = append(namesakes[key], n)
		}
	}
	for _, group := range namesakes {
		dom.Sort(group)
	}
	table, known := make(Table, len(o.Nodes)), digests{}
	for i, entry := range o.Nodes {
		r := Ref{Handle: entry.Frame.Handle(entry.ID), Role: entry.Role, Name: entry.Name, Candidate: entry.Candidate, Unreachable: entry.Unreachable}
		if n := entry.Frame.Doc.Node(entry.ID); n != nil {
			r.Link, r.Row = linkOf(n), rowOf(n, entry.Role, namesakes[label{entry.Frame, entry.Role, entry.Name}])
			r.Digest = known.of(n.Doc, r.Row)
		}
		table[i] = r
	}
	return table
}

// Lookup returns a ref that can be acted on.
func (t Table) Lookup(name string) (Ref, error) {
	number, _ := strconv.Atoi(strings.TrimPrefix(name, "e"))
	switch {
	case len(t) == 0:
		return Ref{}, fault.New(Unknown, "%s is not a ref, because no snapshot of this page has given any; take a snapshot", name)
	case number < 1 || number > len(t):
		return Ref{}, fault.New(Unknown, "%s is not a ref: the last snapshot gave e1 to e%d; use one of those, or take a new snapshot", name, len(t))
	case t[number-1].Unreachable == outline.ClosedRoot:
		return Ref{}, fault.New(fault.Unreachable, "%s stands for a closed shadow root, which nothing can target; act on its host instead", name)
	case t[number-1].Unreachable != "":
		return Ref{}, fault.New(fault.Unreachable, "%s stands for a frame that could not be read; take a new snapshot when it has loaded", name)
	default:
		return t[number-1], nil
	}
}

// Resolve returns the ref's own element, if it is still in the page and still shows the same thing.
func (t Table) Resolve(ctx context.Context, top *page.Frame, name string) (page.Element, error) {
	r, err := t.Lookup(name)
	if err != nil {
		return page.Element{}, err
	}
	stale := func(why string) (page.Element, error) {
		return page.Element{}, fault.New(fault.Stale, "%s (%s %q) %s; take a new snapshot", name, r.Role, r.Name, why)
	}
	const gone = "is no longer in the page"
	found, err := top.Resolve(ctx, page.Pick{Element: r.Handle})
	if fault.Is(err, fault.Stale) {
		return stale(gone)
	}
	if err != nil {
		return page.Element{}, err
	}
	frame, n := found[0].Frame, found[0].Node
	if _, err := frame.Read(ctx, port.Request{Styles: page.IDs(outline.AppendSources(nil, n, r.Role))}); err != nil {
		return page.Element{}, err
	}
	n = frame.Doc.Node(n.ID)
	switch {
	case n == nil || frame.Handle(n.ID) != r.Handle:
		return stale(gone)
	// A hidden element has no name, and nothing acts on it until it shows again.
	case outline.RoleOf(n) != r.Role || !n.Style.Hidden && outline.NameOf(n, r.Role) != r.Name:
		return stale("is now " + outline.RoleOf(n) + " " + strconv.Quote(outline.NameOf(n, r.Role)))
	case linkOf(n) != r.Link:
		return stale("now leads somewhere else")
	case !r.Row.holds(n) || (digests{}).of(n.Doc, r.Row) != r.Digest:
		return stale("is in a row that now shows other content")
	default:
		return page.Element{Frame: frame, Node: n}, nil
	}
}
