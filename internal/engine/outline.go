//go:build !inpage

package engine

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// OutlineRequest asks for the accessibility outline of a page.
type OutlineRequest struct {
	// Root limits it to the first match of this selector. With no match the outline is empty.
	Root     string            `json:"root,omitempty"`
	Settings settings.Settings `json:"settings,omitzero"`
}

// Outline lists what can be acted on, through shadow roots and frames, each with an exact selector.
func (e *Engine) Outline(ctx context.Context, request OutlineRequest) (outline.Outline, error) {
	if err := request.Settings.Validate(); err != nil {
		return outline.Outline{}, err
	}
	builder := outline.Builder{
		Settings: &request.Settings,
		Search: func(ctx context.Context, element page.Element) (selector.Candidate, error) {
			return (&picked{settings: &request.Settings}).cssFor(ctx, element.Frame, element.Node, nil)
		},
	}
	return Retry(func() (outline.Outline, error) {
		if request.Root == "" {
			return builder.Build(ctx, e.Top, 0)
		}
		_, roots, err := e.Top.Find(ctx, page.Typed(request.Root, nil))
		if err != nil || len(roots) == 0 {
			return outline.Outline{Nodes: []outline.Node{}}, err
		}
		return builder.Build(ctx, e.Top, roots[0].ID)
	})
}
