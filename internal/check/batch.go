package check

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// batch is a port that asks the browser about all of a page's selectors at once, and gives the
// answers again until the page is seen to change.
type batch struct {
	port.Port
	// rehearsal collects the styles that are asked for, while it is not nil.
	rehearsal *[]dom.ID
	last      port.Reply
	revision  int
	matches   map[string]port.Matches
	styled    map[dom.ID]bool
}

// prepare reads the page afresh, with all that it takes to run the selectors in the top frame.
func (b *batch) prepare(ctx context.Context, top *page.Frame, selectors []selector.Candidate) error {
	var native port.Request
	var onIndex []selector.Candidate
	for _, c := range selectors {
		switch {
		case len(c.Frames) > 0:
		case c.Kind == selector.Playwright:
			onIndex = append(onIndex, c)
		default:
			native.Queries = append(native.Queries, page.Query(c, 0))
		}
	}
	b.last = port.Reply{}
	if _, err := b.ask(ctx, native); err != nil || len(onIndex) == 0 {
		return err
	}
	// Which styles a Playwright selector depends on shows only when it is run.
	var styles []dom.ID
	b.rehearsal = &styles
	for _, c := range onIndex {
		_, _ = top.Run(ctx, c, 0) // it fails again when it counts
	}
	b.rehearsal = nil
	slices.Sort(styles)
	_, err := b.Read(ctx, port.Request{Styles: slices.Compact(styles)})
	return err
}

// Read implements port.Port.
func (b *batch) Read(ctx context.Context, request port.Request) (port.Reply, error) {
	reply := b.last
	known := reply.Doc != nil && len(request.Closed)+len(request.Rendered)+len(request.Visibility) == 0 &&
		!slices.ContainsFunc(request.Styles, func(id dom.ID) bool { return !b.styled[id] })
	for _, query := range request.Queries {
		matches, answered := b.matches[keyOf(query)]
		reply.Matches, known = append(reply.Matches, matches), known && answered
	}
	switch {
	case b.rehearsal != nil:
		*b.rehearsal = append(*b.rehearsal, request.Styles...)
	case !known:
		return b.ask(ctx, request)
	}
	return reply, nil
}

func (b *batch) ask(ctx context.Context, request port.Request) (port.Reply, error) {
	reply, err := b.Port.Read(ctx, request)
	if err != nil {
		b.last = port.Reply{}
		return reply, err
	}
	if reply.Doc != b.last.Doc || reply.Doc.Revision != b.revision {
		b.matches, b.styled = map[string]port.Matches{}, map[dom.ID]bool{}
	}
	b.last, b.revision = port.Reply{Doc: reply.Doc, Epoch: reply.Epoch, BaseURL: reply.BaseURL}, reply.Doc.Revision
	for i, query := range request.Queries {
		b.matches[keyOf(query)] = reply.Matches[i]
	}
	for _, id := range request.Styles {
		b.styled[id] = true
	}
	return reply, nil
}

func keyOf(query port.Query) string {
	return strconv.Itoa(int(query.Within)) + "\x00" + query.XPath + "\x00" + strings.Join(query.CSS, "\x00")
}
