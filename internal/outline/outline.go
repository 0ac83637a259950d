// Package outline lists what a page offers to act on, by role and name, with a ref and an exact
// selector for each entry. It takes three round trips a frame, however many entries there are.
package outline

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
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
	if err := top.Refresh(ctx); err != nil {
		return Outline{}, err
	}
	nodes, err := b.frame(ctx, top, root, nil, place{})
	for i := range nodes {
		nodes[i].Ref = "e" + strconv.Itoa(i+1)
	}
	return Outline{Nodes: nodes}, err
}

// frame outlines one frame, which the selectors in frames lead to.
func (b Builder) frame(ctx context.Context, frame *page.Frame, root dom.ID, frames []string, at place) ([]Node, error) {
	s, err := takeSurvey(ctx, frame)
	if err != nil {
		return nil, err
	}
	start := frame.Doc.Node(root)
	if start == nil {
		return nil, errChanged
	}
	own, err := b.prove(ctx, s, s.list(start, at, b.Settings.TestIDs()), frames)
	if err != nil {
		return nil, err
	}
	var parts [][]Node
	from := 0
	for i, entry := range own {
		if element := frame.Doc.Node(entry.ID); element != nil && element.IsFrame() {
			parts, from = append(parts, own[from:i+1], b.inside(ctx, entry, element)), i+1
		}
	}
	if parts == nil {
		return own, nil
	}
	return slices.Concat(append(parts, own[from:])...), ctx.Err()
}

func (b Builder) inside(ctx context.Context, owner Node, element *dom.Node) []Node {
	limited, cancel := context.WithTimeout(ctx, framePatience)
	defer cancel()
	at := place{depth: owner.Depth + 1, context: owner.Context, inert: owner.Inert}
	if frame, err := owner.Frame.EnterWith(limited, element, (*page.Frame).Refresh); err == nil {
		if nodes, err := b.frame(ctx, frame, 0, append(slices.Clip(owner.Candidate.Frames), owner.Candidate.Selector), at); err == nil {
			return nodes
		}
	}
	return []Node{barrier(page.Element{Frame: owner.Frame, Node: element}, at, page.IntoFrame, UnreadableFrame)}
}

var errChanged = fault.New(fault.PageChanged, "the page kept changing while it was outlined; try again when it has settled")
