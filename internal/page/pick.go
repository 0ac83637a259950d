package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Pick names one element, in exactly one of three ways.
type Pick struct {
	Path Path `json:"path,omitempty"`
	// Selector is CSS, XPath, a chain or a Playwright selector with one match, inside Frames.
	Selector string   `json:"selector,omitempty"`
	Frames   []string `json:"frames,omitempty"`
	// Element is a handle, as Frame.Handle returns it.
	Element string `json:"element,omitempty"`
}

// Path holds element-child indexes from the top document, with Shadow and IntoFrame steps.
type Path []Step

// Step is an index among element children, or one of the two steps inward.
type Step int

// The steps inward, written "shadow" and "frame".
const (
	Shadow    Step = -1
	IntoFrame Step = -2
)

func (s Step) String() string {
	switch s {
	case Shadow:
		return `"shadow"`
	case IntoFrame:
		return `"frame"`
	default:
		return strconv.Itoa(int(s))
	}
}

// MarshalJSON writes the path as the bridge has it.
func (p Path) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, step := range p {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, step.String()...)
	}
	return append(out, ']'), nil
}

// UnmarshalJSON reads an index or the name of a step inward.
func (s *Step) UnmarshalJSON(data []byte) error {
	for _, inward := range []Step{Shadow, IntoFrame} {
		if string(data) == inward.String() {
			*s = inward
			return nil
		}
	}
	index, err := strconv.Atoi(string(data))
	if err != nil || index < 0 {
		return fault.New(fault.InvalidPayload, `a path holds child indexes from 0, "shadow" and "frame", not %s`, data)
	}
	*s = Step(index)
	return nil
}

// Element is a node together with its frame.
type Element struct {
	Frame *Frame
	Node  *dom.Node
}

// Path returns the element's address from the top document.
func (e Element) Path() Path {
	path := make(Path, 0, e.Node.Depth+1)
	for frame, n := e.Frame, e.Node; n != nil; {
		switch {
		case n.IsElement():
			path, n = append(path, Step(n.Index)), n.Parent
		case n.Parent != nil:
			path, n = append(path, Shadow), n.Parent
		case frame.Parent != nil:
			path, n, frame = append(path, IntoFrame), frame.Parent.Doc.Node(frame.Owner), frame.Parent
		default:
			n = nil
		}
	}
	slices.Reverse(path)
	return path
}

const handlePrefix = "el-"

// Handle returns a name for the element that never comes to mean another one: it holds while the
// element stays in its document, and is stale afterwards. It is the script's handleOf for each
// frame element on the way and for the element, joined by "/", after "el-".
func (f *Frame) Handle(id dom.ID) string {
	own := f.epoch + "." + strconv.Itoa(int(id))
	if f.Parent == nil {
		return handlePrefix + own
	}
	return f.Parent.Handle(f.Owner) + "/" + own
}

// Local returns the element that the frame's own script means by a handle, or nil.
func (f *Frame) Local(handle string) *dom.Node {
	epoch, number, _ := strings.Cut(handle, ".")
	if id, err := strconv.ParseInt(number, 10, 32); err == nil && id > 0 && epoch == f.epoch {
		return f.Doc.Node(dom.ID(id))
	}
	return nil
}

// Handle returns the element's handle.
func (e Element) Handle() string { return e.Frame.Handle(e.Node.ID) }
