package outline

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// survey holds what the browser said about one document.
type survey struct {
	frame    *page.Frame
	in       map[stateOf]bool
	hasModal bool
	closed   map[dom.ID]bool
	// shown holds each element of the whole document that has a listed role and is not hidden.
	shown map[*dom.Node]label
}

type label struct{ role, name string }

// listing is an element that has a listed role, though it may be hidden.
type listing struct {
	*dom.Node
	role string
}

// takeSurvey starts from an index that is up to date, and nearly always needs one read.
func takeSurvey(ctx context.Context, frame *page.Frame) (*survey, error) {
	all, before := listed(frame.Doc), frame.Version()
	request := stylesFor(all)
	request.Queries = stateQueries(frame.Doc)
	for _, n := range frame.Doc.Nodes {
		if n.Shadow == nil && mayHost(n) {
			request.Closed = append(request.Closed, n.ID)
		}
	}
	reply, err := frame.Read(ctx, request)
	if err != nil {
		return nil, err
	}
	s := &survey{frame: frame, in: map[stateOf]bool{}, closed: map[dom.ID]bool{}, shown: make(map[*dom.Node]label, len(all))}
	s.noteStates(request.Queries, reply.Matches)
	for _, id := range reply.Closed {
		s.closed[id] = true
	}
	rest := reply.Closed
	if frame.Version() != before {
		all = listed(frame.Doc)
		rest = append(rest, beyond(request, stylesFor(all))...)
	}
	for _, each := range all {
		// Whether an element without a box is hidden depends on what is in it.
		if each.Style.Contents {
			rest = append(rest, page.IDs(aria.AppendSources(nil, each.Node))...)
		}
	}
	if len(rest) > 0 {
		if _, err := frame.Read(ctx, port.Request{Styles: rest}); err != nil {
			return nil, err
		}
		all = listed(frame.Doc)
	}
	for _, each := range all {
		if !aria.Hidden(each.Node) {
			s.shown[each.Node] = label{each.role, NameOf(each.Node, each.role)}
		}
	}
	return s, nil
}

func listed(doc *dom.Document) (all []listing) {
	for _, n := range doc.Nodes[1:] {
		if role := RoleOf(n); kindOf(role) != unlisted {
			all = append(all, listing{n, role})
		}
	}
	return all
}

// stylesFor asks for no more than the entries need: reading styles is most of an outline's time.
func stylesFor(all []listing) port.Request {
	var thorough, rendered, brief, sources []*dom.Node
	for _, each := range all {
		if kindOf(each.role) == passage || isBareButton(each.Node, each.role) {
			brief = appendWordHolders(brief, each.Node)
		}
		if !isNamedByContent(each.Node, each.role) {
			brief = append(brief, each.Node)
			continue
		}
		// What a label or a reference gives to a name counts even if it is hidden.
		sources = aria.AppendSources(sources[:0], each.Node)
		if slices.ContainsFunc(sources, func(n *dom.Node) bool { return !each.Contains(n) || n.Has("aria-labelledby") }) {
			thorough = append(thorough, sources...)
		} else {
			rendered = append(rendered, sources...)
		}
	}
	return port.Request{Styles: page.IDs(dom.Sort(thorough)), Rendered: page.IDs(dom.Sort(rendered)), Visibility: page.IDs(brief)}
}

// beyond returns the elements whose styles the later request wants and the earlier did not.
func beyond(earlier, later port.Request) []dom.ID {
	asked := map[dom.ID]bool{}
	for _, id := range slices.Concat(earlier.Styles, earlier.Rendered, earlier.Visibility) {
		asked[id] = true
	}
	return slices.DeleteFunc(slices.Concat(later.Styles, later.Rendered, later.Visibility), func(id dom.ID) bool { return asked[id] })
}
