package main

import (
	"context"
	"fmt"
	"io"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/outline"
	"github.com/holdfast-dev/holdfast/internal/ref"
)

type snapshotInput struct {
	Root   string `placeholder:"CSS" json:"root,omitempty" help:"Outline only the first match of this selector."`
	Source `embed:""`
}

var snapshotOperation = operation[snapshotInput, outline.Outline]{
	name: "snapshot", summary: "Print the page's accessibility outline, with a ref for each entry.",
	details:  "Refs (e1, e2, ...) replace those of the last snapshot. Each hits its own element or fails.",
	examples: []string{"snapshot", "snapshot --root dialog --json", "snapshot --html saved.html"},
	readOnly: true, textOnly: true, run: snapshot,
	text: func(w io.Writer, out outline.Outline) { fmt.Fprint(w, out.String()) },
}

func snapshot(ctx context.Context, e *env, in snapshotInput) (outline.Outline, error) {
	limited, cancel := in.Timeout.limit(ctx)
	defer cancel()
	s, err := e.subject(limited, in.Source)
	if err != nil {
		return outline.Outline{}, err
	}
	result := outline.Outline{Nodes: []outline.Node{}}
	if s.Tab != nil && in.Root != "" {
		err = s.Attached(limited, in.Root)
	}
	if s.Tab != nil && err == nil {
		s.Tab.ExpectOutline()
	}
	if err == nil {
		result, err = s.Outline(limited, engine.OutlineRequest{Root: in.Root, Settings: e.settings})
	}
	if err != nil && !fault.Is(err, fault.NotFound) {
		return result, err
	}
	if len(result.Nodes) == 0 && in.Root != "" {
		e.note("the outline is empty: %s matches nothing, or shows nothing to act on", in.Root)
	} else if len(result.Nodes) == 0 {
		e.note("the outline is empty: the page shows nothing to act on")
	}
	if s.Tab == nil {
		// The caller would take the open page's refs for those of the file.
		return result, e.session.ForgetRefs()
	}
	return result, e.session.SetRefs(ctx, ref.Remember(result))
}
