// Package outline lists what a page offers to act on, by role and name, with a ref and an exact
// selector for each entry. It takes four round trips a frame, however many entries there are.
package outline

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// Why an entry is unreachable.
const (
	ClosedRoot      = "closed-shadow-root"
	UnreadableFrame = "unreadable-frame"
)

// framePatience keeps one frame that hangs from holding up the whole outline.
const framePatience = 10 * time.Second

// Outline holds the entries in reading order.
type Outline struct {
	Nodes []Node `json:"nodes"`
}

// Node is one entry. It has either a Candidate or a reason to be Unreachable.
type Node struct {
	Ref  string `json:"ref"`
	Role string `json:"role"`
	Name string `json:"name"`
	// Text is the start of what a row, an item or a message says besides its own entries.
	Text   string `json:"text,omitempty"`
	TestID string `json:"testId,omitempty"`
	States
	// Depth counts the entries around it, and Context names the dialogs and headings among them
	// and itself, as "dialog:<name>".
	Depth       int                 `json:"depth"`
	Context     []string            `json:"context,omitempty"`
	Path        page.Path           `json:"path"`
	Candidate   *selector.Candidate `json:"candidate,omitempty"`
	Unreachable string              `json:"unreachable,omitempty"`

	Frame *page.Frame `json:"-"`
	ID    dom.ID      `json:"-"`
}

// Builder makes outlines.
type Builder struct {
	Settings *settings.Settings
	// Search finds verified CSS for the rare element whose plain path the browser does not confirm.
	Search func(ctx context.Context, element page.Element) (selector.Candidate, error)
}

// Build outlines the element root of the top frame, or its whole document for 0, and the frames in it.
func (b Builder) Build(ctx context.Context, top *page.Frame, root dom.ID) (Outline, error) {
	if _, err := top.Read(ctx, port.Request{}); err != nil {
		return Outline{}, err
	}
	nodes, err := b.frame(ctx, top, root, nil, Node{Depth: -1})
	for i := range nodes {
		nodes[i].Ref = "e" + strconv.Itoa(i+1)
	}
	return Outline{Nodes: append([]Node{}, nodes...)}, err
}

func (b Builder) frame(ctx context.Context, frame *page.Frame, root dom.ID, frames []string, outer Node) ([]Node, error) {
	s, err := takeSurvey(ctx, frame, b.Settings)
	if err != nil {
		return nil, err
	}
	start := frame.Doc.Node(root)
	if start == nil {
		return nil, errChanged
	}
	s.list(start, outer)
	own, err := b.prove(ctx, s, frames)
	if err != nil {
		return nil, err
	}
	all := make([]Node, 0, len(own))
	for _, node := range own {
		all = append(all, node)
		if element := frame.Doc.Node(node.ID); element != nil && element.IsFrame() {
			inner, err := b.inside(ctx, node, element)
			if err != nil {
				return nil, err
			}
			all = append(all, inner...)
		}
	}
	return all, nil
}

func (b Builder) inside(ctx context.Context, owner Node, element *dom.Node) ([]Node, error) {
	limited, cancel := context.WithTimeout(ctx, framePatience)
	defer cancel()
	frame, err := owner.Frame.Enter(limited, element)
	if err == nil {
		var nodes []Node
		if nodes, err = b.frame(ctx, frame, 0, append(slices.Clip(owner.Candidate.Frames), owner.Candidate.Selector), owner); err == nil {
			return nodes, nil
		}
	}
	return []Node{barrier(owner, owner.Path, page.IntoFrame, UnreadableFrame)}, ctx.Err()
}

// barrier returns the entry that stands for what lies behind a step that cannot be taken.
func barrier(outer Node, path page.Path, step page.Step, why string) Node {
	return Node{Role: generic, Depth: outer.Depth + 1, Context: outer.Context, Path: append(slices.Clip(path), step), Unreachable: why, Frame: outer.Frame, ID: -1}
}

var errChanged = fault.New(fault.PageChanged, "the page kept changing while it was outlined; try again when it has settled")
