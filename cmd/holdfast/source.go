package main

import (
	"context"
	"io"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/act"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/ref"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

// Live holds the flags of the operations that work in the open page.
type Live struct {
	Tab     string   `placeholder:"TEXT" json:"tab,omitempty" help:"Change to the tab whose URL contains this."`
	Timeout duration `default:"15s" json:"timeout,omitempty" help:"How long to go on trying, such as 500ms or 30s."`
}

// Encoded holds the flag of the operations that read saved HTML.
type Encoded struct {
	Encoding string `placeholder:"NAME" json:"encoding,omitempty" help:"The encoding of saved HTML, in place of the one that it declares."`
}

// Source holds the flags of the operations that read either the open page or saved HTML.
type Source struct {
	HTML    string `placeholder:"FILE" json:"html,omitempty" help:"Read this saved HTML file (- for standard input), with no browser."`
	Encoded `embed:""`
	Live    `embed:""`
}

// subject is the page that an operation works on. For saved HTML its actor has no Tab.
type subject struct {
	*engine.Engine
	act.Actor
}

// live opens the current tab. The targets are what the operation will look up in it.
func (e *env) live(ctx context.Context, flags Live, targets ...string) (subject, error) {
	current, err := e.session.Page(ctx, flags.Tab)
	if err != nil {
		return subject{}, err
	}
	s := subject{current.Engine, act.Actor{Tab: current.Tab, Top: current.Engine.Top, Settings: &e.settings}}
	if slices.ContainsFunc(targets, ref.Is) {
		s.Refs, err = e.session.Refs()
	}
	return s, err
}

// subject is live for a source that may be saved HTML.
func (e *env) subject(ctx context.Context, source Source, targets ...string) (subject, error) {
	if source.HTML == "" {
		return e.live(ctx, source.Live, targets...)
	}
	parsed, err := e.readSaved(source.HTML, source.Encoding)
	if err != nil {
		return subject{}, err
	}
	s := subject{Engine: engine.New(parsed)}
	s.Actor = act.Actor{Top: s.Engine.Top, Settings: &e.settings}
	if !slices.ContainsFunc(targets, ref.Is) {
		return s, nil
	}
	// A file gives the same refs each time, so none need be kept.
	whole, err := s.Outline(ctx, engine.OutlineRequest{Settings: e.settings})
	s.Refs = ref.Remember(whole)
	return s, err
}

func (e *env) readSaved(path, encoding string) (*saved.Page, error) {
	return readFile(e, path, func(file io.Reader) (*saved.Page, error) { return saved.Decode(file, encoding) })
}
