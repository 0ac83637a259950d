// Package page holds the indexes of a tab's frames, and finds the elements that callers name.
package page

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// Frame is one document of a tab. It is not safe for concurrent use.
type Frame struct {
	// Doc is nil until the first Read.
	Doc     *dom.Document
	BaseURL string
	// CrossOrigin is set if the scripts of Parent cannot enter it.
	CrossOrigin bool
	// Parent is the frame whose element Owner holds this one, and nil for the top frame.
	Parent *Frame
	Owner  dom.ID

	port  port.Port
	epoch string
	// calm is set while the last Read found no change, and assumed while a Sync is to be skipped.
	calm, assumed bool
	// momentary is set during AsOneMoment, and current once that has read the page.
	momentary, current bool
	children           map[*dom.Node]*Frame
}

// Top returns a tab's top frame. Nothing is read until it is needed.
func Top(p port.Port) *Frame { return &Frame{port: p} }

// Version identifies a state of a frame's index; any change to the page gives another.
type Version struct {
	doc      *dom.Document
	revision int
}

// Version returns the state of the index as of the last Read.
func (f *Frame) Version() Version {
	if f.Doc == nil {
		return Version{}
	}
	return Version{f.Doc, f.Doc.Revision}
}

// Read brings the index up to date and answers the request. Nodes from before may be replaced.
func (f *Frame) Read(ctx context.Context, request port.Request) (port.Reply, error) {
	before := f.Version()
	f.calm, f.assumed = false, false
	reply, err := f.port.Read(ctx, request)
	if err != nil {
		return reply, err
	}
	if reply.Doc != f.Doc {
		f.children = nil
	}
	f.Doc, f.BaseURL, f.CrossOrigin, f.epoch = reply.Doc, reply.BaseURL, reply.CrossOrigin, reply.Epoch
	f.calm, f.current = f.Version() == before, f.momentary
	return reply, nil
}

// AsOneMoment runs a short piece of work about some elements of this frame, named as the script
// names them. Only its first Sync goes to the page, and not even that if the index has them all.
// The read that verifies an answer still does, and brings whatever has changed.
func (f *Frame) AsOneMoment(about []string, work func() error) error {
	f.momentary = true
	f.current = f.Doc != nil && !slices.ContainsFunc(about, func(handle string) bool { return f.Local(handle) == nil })
	defer func() { f.momentary, f.current = false, false }()
	return work()
}

// Presuming runs work as if the page were unchanged, which saves the round trip of its first Sync.
// It reports whether a later Read of work's showed that to be so; if not, the outcome is void.
// A page that changed at the last look is likely to have changed again, so work is then not run.
func (f *Frame) Presuming(work func()) bool {
	if !f.calm || f.current {
		return false
	}
	before := f.Version()
	f.calm, f.assumed = false, true
	work()
	f.assumed = false
	return f.calm && f.Version() == before
}

// Sync brings the index up to date. With a new index it also reads, once, the styles that names
// depend on, because a pseudo-element can give any link or button its name.
func (f *Frame) Sync(ctx context.Context) error {
	if f.assumed || f.current {
		return nil
	}
	before := f.Doc
	if _, err := f.Read(ctx, port.Request{}); err != nil || f.Doc == before {
		return err
	}
	var sources []*dom.Node
	for _, role := range []string{"link", "button"} {
		for _, n := range aria.WithRole(f.Doc, role) {
			sources = aria.AppendSources(sources, n)
		}
	}
	_, err := f.Read(ctx, port.Request{Styles: IDs(dom.Sort(sources))})
	return err
}

// Enter returns the frame inside a frame element, up to date.
func (f *Frame) Enter(ctx context.Context, element *dom.Node) (*Frame, error) {
	return f.EnterWith(ctx, element, (*Frame).Sync)
}

// Refresh is Sync for a caller that goes on to read the styles itself.
func (f *Frame) Refresh(ctx context.Context) error {
	_, err := f.Read(ctx, port.Request{})
	return err
}

// EnterWith is Enter with a choice of Sync or Refresh.
func (f *Frame) EnterWith(ctx context.Context, element *dom.Node, update func(*Frame, context.Context) error) (*Frame, error) {
	if !element.IsFrame() {
		return nil, fault.New(fault.NotFound, "<%s> is not a frame, so it has no document to enter", element.Tag)
	}
	if known := f.children[element]; known != nil && update(known, ctx) == nil {
		return known, nil
	}
	inner, err := f.port.Frame(ctx, element.ID)
	if err != nil {
		return nil, err
	}
	child := &Frame{port: inner, Parent: f, Owner: element.ID}
	if f.children == nil {
		f.children = map[*dom.Node]*Frame{}
	}
	f.children[element] = child
	return child, update(child, ctx)
}

// Nodes returns the connected elements among these IDs.
func (f *Frame) Nodes(ids []dom.ID) []*dom.Node {
	nodes := make([]*dom.Node, 0, len(ids))
	for _, id := range ids {
		if n := f.Doc.Node(id); n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// IDs returns the nodes' IDs.
func IDs(nodes []*dom.Node) []dom.ID {
	ids := make([]dom.ID, len(nodes))
	for i, n := range nodes {
		ids[i] = n.ID
	}
	return ids
}
