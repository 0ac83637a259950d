package page

import (
	"context"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/words"
)

// Resolve brings the frames on the way up to date and returns the element of each pick.
func (f *Frame) Resolve(ctx context.Context, picks ...Pick) ([]Element, error) {
	if err := f.Sync(ctx); err != nil {
		return nil, err
	}
	r := resolver{top: f, entered: map[*dom.Node]*Frame{}}
	elements := make([]Element, len(picks))
	for i, pick := range picks {
		var err error
		if elements[i], err = r.resolve(ctx, pick); err != nil {
			return nil, err
		}
	}
	// A later pick's read may have replaced an earlier pick's node.
	for i, element := range elements {
		if elements[i].Node = element.Frame.Doc.Node(element.Node.ID); elements[i].Node == nil {
			return nil, ErrStale
		}
	}
	return elements, nil
}

// ErrStale is the refusal of an element that has left its page.
var ErrStale = fault.New(fault.Stale, "the element is no longer in the page; pick it again")

type resolver struct {
	top     *Frame
	entered map[*dom.Node]*Frame
}

func (r resolver) resolve(ctx context.Context, pick Pick) (Element, error) {
	switch path, typed, handle := len(pick.Path) > 0, pick.Selector != "", pick.Element != ""; {
	case path && !typed && !handle:
		return r.byPath(ctx, pick.Path)
	case typed && !path && !handle:
		return r.bySelector(ctx, pick)
	case handle && !path && !typed:
		return r.byHandle(ctx, pick.Element)
	default:
		return Element{}, fault.New(fault.InvalidPayload, "a pick needs exactly one of a path, a selector or an element")
	}
}

func (r resolver) enter(ctx context.Context, at Element) (Element, error) {
	frame := r.entered[at.Node]
	if frame == nil {
		var err error
		if frame, err = at.Frame.Enter(ctx, at.Node); err != nil {
			return at, err
		}
		r.entered[at.Node] = frame
	}
	return Element{frame, frame.Doc.Root}, nil
}

func (r resolver) byPath(ctx context.Context, path Path) (at Element, err error) {
	at = Element{r.top, r.top.Doc.Root}
	for i, step := range path {
		switch {
		case step == IntoFrame:
			at, err = r.enter(ctx, at)
		case step == Shadow && at.Node.Shadow == nil:
			err = at.whyNoShadow(ctx)
		case step == Shadow:
			at.Node = at.Node.Shadow
		case int(step) >= len(at.Node.Children):
			err = fault.New(fault.NotFound, "the path leads nowhere: step %d asks for child %d of <%s>, which has %d; count element children from 0",
				i+1, step, at.Node.Tag, len(at.Node.Children))
		default:
			at.Node = at.Node.Children[step]
		}
		if err != nil {
			return at, err
		}
	}
	if !at.Node.IsElement() {
		return at, fault.New(fault.NotFound, "the path ends in %s; add the index of an element", path[len(path)-1])
	}
	return at, nil
}

// ClosedRoot returns the refusal for anything inside the closed shadow root of a host with this tag.
func ClosedRoot(hostTag string) error {
	return fault.New(fault.Unreachable, "the element is inside the closed shadow root of <%s>, which no selector can enter; pick <%[1]s> itself", hostTag)
}

func (e Element) whyNoShadow(ctx context.Context) error {
	reply, err := e.Frame.Read(ctx, port.Request{Closed: []dom.ID{e.Node.ID}})
	switch {
	case err != nil:
		return err
	case len(reply.Closed) > 0:
		return ClosedRoot(e.Node.Tag)
	default:
		return fault.New(fault.NotFound, `the path leads nowhere: <%s> has no shadow root; leave out "shadow"`, e.Node.Tag)
	}
}

func (r resolver) byHandle(ctx context.Context, handle string) (at Element, err error) {
	at.Frame = r.top
	for i, part := range strings.Split(strings.TrimPrefix(handle, handlePrefix), "/") {
		if i > 0 {
			if at, err = r.enter(ctx, at); err != nil {
				return at, err
			}
		}
		if _, number, _ := strings.Cut(part, "."); !words.IsDigits(number) {
			return at, fault.New(fault.InvalidPayload, "%q is not an element handle", handle)
		}
		if at.Node = at.Frame.Local(part); at.Node == nil {
			return at, ErrStale
		}
	}
	return at, nil
}
