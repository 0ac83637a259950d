package picker

import (
	"cmp"
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// preview is the list as the person sees it.
type preview struct {
	members  []string
	ids      []dom.ID
	isMember map[string]bool
	readings []engine.Reading
	// warned is set if Done has brought this preview in place of an answer.
	warned bool
	// newest is the highest ID in the list's frame at that time.
	newest dom.ID
}

// stands reports whether members are the preview, or, once the person has been warned, differ from
// it only by what the page has added and removed since. A feed would never stand still for them.
func (v preview) stands(members []page.Element) bool {
	if !v.warned {
		return slices.Equal(handles(members), v.members)
	}
	known := slices.DeleteFunc(ids(members), func(id dom.ID) bool { return id > v.newest })
	doc := members[0].Frame.Doc
	return slices.Equal(known, slices.DeleteFunc(slices.Clone(v.ids), func(id dom.ID) bool { return doc.Node(id) == nil }))
}

// around returns the member that holds an element, so that a click anywhere on a row means the row.
func (v preview) around(e page.Element) page.Element {
	for n := e.Node; n != nil && len(v.members) > 1; n = n.ParentOrHost() {
		if v.isMember[e.Frame.Handle(n.ID)] {
			return page.Element{Frame: e.Frame, Node: n}
		}
	}
	return e
}

func (p *Picker) showPreview(ctx context.Context, result engine.Result) error {
	p.preview = preview{members: handles(result.Members), ids: ids(result.Members), isMember: map[string]bool{}, readings: result.Readings}
	for _, handle := range p.preview.members {
		p.preview.isMember[handle] = true
	}
	frameID, marks := frames.Top, blank()
	if len(result.Members) > 0 {
		frame := result.Members[0].Frame
		frameID = p.Top.To(frame).ID
		for _, n := range frame.Doc.Nodes {
			p.preview.newest = max(p.preview.newest, n.ID)
		}
		marks = []overlay.Marks{
			{Kind: overlay.Member, Elements: p.preview.ids},
			{Kind: overlay.Example, Elements: p.idsIn(ctx, frame, p.State.Request.Picks)},
			{Kind: overlay.Excluded, Elements: p.idsIn(ctx, frame, p.State.Request.Exclude)},
		}
	}
	if err := p.Screen.Draw(ctx, frameID, marks...); err != nil {
		return err
	}
	return p.showBar(ctx)
}

func (p *Picker) idsIn(ctx context.Context, frame *page.Frame, picks []page.Pick) []dom.ID {
	elements, _ := p.Engine.Top.Resolve(ctx, picks...) // one that has just gone needs no box
	return ids(slices.DeleteFunc(elements, func(e page.Element) bool { return e.Frame != frame }))
}

// finishList delivers the list that is previewed, or else previews the one that the page has now.
func (p *Picker) finishList(ctx context.Context) error {
	request := p.withoutGone(ctx, p.State.Request)
	if len(request.Picks) == 0 {
		return cmp.Or(p.revise(ctx, request), fault.New(fault.Stale, "the list has left the page; pick it again"))
	}
	result, err := p.Engine.Generate(ctx, request)
	if err != nil {
		return err
	}
	if p.preview.stands(result.Members) {
		return p.submit(ctx, request, result)
	}
	if err := p.revise(ctx, request); err != nil {
		return err
	}
	p.preview.warned = true
	return fault.New(fault.PageChanged, "the list has changed in the page; check the preview, then choose Done")
}
