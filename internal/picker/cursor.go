package picker

import (
	"cmp"
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// cursor is the element that would be picked now, by handle. The page keeps a copy with its box, so
// that a picker which takes over from a stopped one picks what the person sees.
type cursor struct {
	At string
	// Pointed is what the pointer meant, which the arrow keys may since have left.
	Pointed string
	// Trail is the element that the way down leads back to.
	Trail  string
	Closed bool
}

// hover never ends a session: what is wrong with an element is said when it is picked.
func (p *Picker) hover(ctx context.Context, event overlay.Event) error {
	if event.Time < p.lastHover {
		return nil
	}
	p.lastHover = event.Time
	err := p.Engine.Top.AsOneMoment(event.Handles(), func() error { return p.follow(ctx, event) })
	if err == nil || fault.Is(err, fault.Internal) || fault.Is(err, fault.TooLarge) {
		return err
	}
	p.cursor = cursor{}
	return p.Screen.Draw(ctx, frames.Top, overlay.Marks{Kind: overlay.Cursor})
}

func (p *Picker) follow(ctx context.Context, event overlay.Event) error {
	if len(event.Layers) == 0 {
		// The pointer has yet to reach the page, which is the time to read it.
		return cmp.Or(p.Engine.Top.Sync(ctx), fault.New(fault.NotFound, "the pointer is on no element"))
	}
	before := p.cursor
	if _, err := p.point(ctx, event); err != nil || p.cursor.At == before.At && p.cursor.Closed == before.Closed {
		return err
	}
	return p.drawCursor(ctx, false)
}

// point moves the cursor to what the pointer means, unless it has not left what it meant before.
func (p *Picker) point(ctx context.Context, event overlay.Event) (aim, error) {
	aim, err := p.aimOf(ctx, event)
	if err != nil {
		return aim, err
	}
	if meant := p.preview.around(aim.meant).Handle(); meant != p.cursor.Pointed || aim.closed != p.cursor.Closed {
		p.cursor = cursor{At: meant, Pointed: meant, Closed: aim.closed}
	}
	if p.cursor.At == p.cursor.Pointed {
		p.cursor.Trail = aim.hit.Handle()
	}
	return aim, nil
}

// chosen returns the element that a click or key picks, and whether there is one.
func (p *Picker) chosen(ctx context.Context, event overlay.Event) (page.Element, bool, error) {
	if len(event.Layers) > 0 {
		aim, err := p.point(ctx, event)
		if err == nil && aim.closed && p.cursor.At == p.cursor.Pointed {
			err = page.ClosedRoot(aim.hit.Node.Tag)
		}
		if err != nil {
			return page.Element{}, false, err
		}
	}
	if p.cursor.At == "" {
		return page.Element{}, false, nil
	}
	element, err := p.resolve(ctx, p.cursor.At)
	return element, err == nil, err
}

func (p *Picker) resolve(ctx context.Context, handle string) (page.Element, error) {
	elements, err := p.Engine.Top.Resolve(ctx, page.Pick{Element: handle})
	if err != nil {
		return page.Element{}, err
	}
	return elements[0], nil
}

// walk moves the cursor through the tree. Without one, it starts at the body.
func (p *Picker) walk(ctx context.Context, direction overlay.Action) error {
	to, err := p.resolve(ctx, p.cursor.At)
	if err == nil {
		to, err = p.neighbour(ctx, to, direction)
	} else {
		to, err = p.start(ctx)
	}
	if err != nil {
		return err
	}
	if direction != overlay.Parent && direction != overlay.Child || p.cursor.Trail == "" {
		p.cursor.Trail = to.Handle()
	}
	p.cursor.At = to.Handle()
	return p.drawCursor(ctx, true)
}

// start returns the body, or the root element of a document without one.
func (p *Picker) start(ctx context.Context) (page.Element, error) {
	root, err := p.Engine.Top.Resolve(ctx, page.Pick{Path: page.Path{0}})
	if err != nil {
		return page.Element{}, err
	}
	for _, child := range root[0].Node.Children {
		if child.Tag == "body" {
			root[0].Node = child
		}
	}
	return root[0], nil
}

// neighbour returns the next element in a direction that takes up room, or from if there is none.
func (p *Picker) neighbour(ctx context.Context, from page.Element, direction overlay.Action) (page.Element, error) {
	n := from.Node
	switch direction {
	case overlay.Parent:
		return outward(from), nil
	case overlay.Next:
		return firstShown(ctx, from, from.Frame, n.Parent.Children[n.Index+1:])
	case overlay.Previous:
		earlier := slices.Clone(n.Parent.Children[:n.Index])
		slices.Reverse(earlier)
		return firstShown(ctx, from, from.Frame, earlier)
	}
	if below, err := p.resolve(ctx, p.cursor.Trail); err == nil {
		for above := outward(below); above != below; below, above = above, outward(above) {
			if above.Frame == from.Frame && above.Node.ID == n.ID {
				return below, nil
			}
		}
	}
	p.cursor.Trail = ""
	if n.IsFrame() {
		inner, err := from.Frame.Enter(ctx, n)
		if err != nil {
			return from, err
		}
		return firstShown(ctx, from, inner, inner.Doc.Root.Children)
	}
	if n.Shadow != nil {
		return firstShown(ctx, from, from.Frame, slices.Concat(n.Shadow.Children, n.Children))
	}
	return firstShown(ctx, from, from.Frame, n.Children)
}

// outward returns the element's parent, shadow host or frame element, or itself at the very top.
func outward(e page.Element) page.Element {
	if parent := e.Node.ParentOrHost(); parent != nil {
		return page.Element{Frame: e.Frame, Node: parent}
	}
	if outer := e.Frame.Parent; outer != nil && outer.Doc.Node(e.Frame.Owner) != nil {
		return page.Element{Frame: outer, Node: outer.Doc.Node(e.Frame.Owner)}
	}
	return e
}

// styleBatch is how many siblings are asked about at once.
const styleBatch = 64

func firstShown(ctx context.Context, fallback page.Element, frame *page.Frame, nodes []*dom.Node) (page.Element, error) {
	for batch := range slices.Chunk(page.IDs(nodes), styleBatch) {
		if _, err := frame.Read(ctx, port.Request{Styles: batch}); err != nil {
			return fallback, err
		}
		for _, n := range frame.Nodes(batch) {
			if !n.Style.Hidden {
				return page.Element{Frame: frame, Node: n}, nil
			}
		}
	}
	return fallback, nil
}

// drawCursor boxes the cursor's element, and says what picking it would give.
func (p *Picker) drawCursor(ctx context.Context, reveal bool) error {
	if p.cursor.At == "" {
		return nil
	}
	element, err := p.resolve(ctx, p.cursor.At)
	if err != nil {
		return err
	}
	marks := overlay.Marks{Kind: overlay.Cursor, Elements: []dom.ID{element.Node.ID}, Label: "<" + element.Node.Tag + ">", Reveal: reveal, Memo: p.cursor}
	switch {
	case p.cursor.Closed && p.cursor.At == p.cursor.Pointed:
		marks.Note = "closed shadow root: Enter picks its host"
	case p.State.Request.Mode == agent.List:
		marks.Note = corrections[p.correctionFor(p.cursor.At)]
	default:
		request := p.State.Request
		request.Picks = []page.Pick{{Element: p.cursor.At}}
		choose := func(all []selector.Candidate) selector.Candidate { return Best(all, p.State).Candidate }
		if chosen, err := p.Engine.PreviewSingle(ctx, request, choose); err != nil {
			marks.Note = err.Error()
		} else {
			best := Best([]selector.Candidate{chosen}, p.State)
			marks.Label, marks.Note = best.Shown, matches(best.Count)
		}
	}
	return p.Screen.Draw(ctx, p.Top.To(element.Frame).ID, marks)
}
