// Package remembered keeps a document as JSON after its tab has moved on, and serves it again as a
// page whose CSS and XPath the index runs.
package remembered

import (
	"context"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snapshot"
)

// MaxBytes lets two remembered documents fit in a browser's session storage.
const MaxBytes = 3 << 20

// Keep returns the document in the form of package snapshot. Like the index that it is made from,
// it holds nothing that a person typed.
func Keep(doc *dom.Document) (string, error) {
	var w writer
	w.field("~0")
	if w.content(doc.Root); w.Len() > MaxBytes {
		return "", fault.New(fault.TooLarge, "this page holds over %d MB, too much to remember; start from a shorter page of the site", MaxBytes>>20)
	}
	return w.String(), nil
}

type writer struct{ strings.Builder }

func (w *writer) field(text string) {
	w.WriteString(strings.ReplaceAll(text, "\x7f", dom.Withheld))
	w.WriteByte(0x7f)
}

func (w *writer) content(n *dom.Node) {
	if n.Shadow != nil {
		w.field("#")
		w.content(n.Shadow)
	}
	for i := 0; i <= len(n.Children); i++ {
		if text := n.TextBefore(i); text != "" {
			w.field("'" + text)
		}
		if i < len(n.Children) {
			w.element(n.Children[i])
		}
	}
	w.field(">")
}

func (w *writer) element(n *dom.Node) {
	opening := "<"
	if n.Foreign {
		opening = "{"
	}
	w.field(opening + strconv.Itoa(int(n.ID)) + " " + n.Tag)
	for _, attr := range n.Attrs {
		w.field("@" + attr.Name)
		w.field(attr.Value)
	}
	w.content(n)
}

// Open returns the port of a document that Keep wrote.
func Open(kept string) (port.Port, error) {
	doc := dom.NewDocument(false)
	return page{doc}, snapshot.Apply(doc, kept)
}

type page struct{ doc *dom.Document }

func (p page) Frame(context.Context, dom.ID) (port.Port, error) {
	return nil, fault.New(fault.Unreachable, "only the document that held the pick is remembered, not its frames")
}

func (p page) Read(_ context.Context, request port.Request) (port.Reply, error) {
	reply, matcher := port.Reply{Doc: p.doc}, match.Native(p.doc.Root)
	for _, query := range request.Queries {
		reply.Matches = append(reply.Matches, p.run(matcher, query))
	}
	return reply, nil
}

func (p page) run(matcher *match.Matcher, query port.Query) (matches port.Matches) {
	kind, steps := selector.CSS, query.CSS
	if query.XPath != "" {
		kind, steps = selector.XPath, []string{query.XPath}
	}
	found := []*dom.Node{p.doc.Node(query.Within)}
	for i, step := range steps {
		parsed, err := parse.Selector(kind, step)
		if err != nil || len(parsed.Unmodelled) > 0 {
			return port.Matches{Invalid: "only a browser can run it, and the first page is no longer open"}
		}
		if i > 0 && (len(found) != 1 || found[0].Shadow == nil) {
			return port.Matches{}
		}
		scope := found[0]
		if i > 0 {
			scope, matcher = scope.Shadow, match.Native(scope.Shadow)
		}
		found = matcher.From(scope, parsed.Stages[0].Selector)
	}
	for _, n := range found {
		matches.IDs = append(matches.IDs, n.ID)
	}
	return matches
}
