// Package view writes the inspection view: the part of a page that a backend is shown. It is
// trimmed around the targets, and redacted.
package view

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/wire"
	"github.com/holdfast-dev/holdfast/internal/words"
)

const (
	// MaxLength bounds a view, in bytes and so in characters.
	MaxLength = 250_000
	// maxValue is the number of characters at which a value is cut, and a closed text left out.
	maxValue = 200
	// maxExcerpt is the number of characters at which one element's HTML is cut.
	maxExcerpt = 1200
	ellipsis   = "…"
)

// detail says how much stands around the targets and their ancestors, which are always written.
type detail struct {
	// open siblings on either side show their children; closed ones beyond them only themselves.
	open, closed int
	clipText     bool
	bare         bool
}

// details are tried in turn until a view fits. A plain cut could lose a target.
var details = []detail{
	{open: 3, closed: dom.MaxElements},
	{open: 3, closed: 200, clipText: true},
	{open: 3, closed: 20, clipText: true},
	{open: 1, closed: 3, clipText: true},
	{clipText: true},
	{bare: true},
}

var (
	droppedTags = []string{"script", "style", "noscript", "link", "meta"}
	voidTags    = []string{"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
	// A part of a drawing's geometry says nothing.
	geometry = []string{"d", "points", "transform", "viewBox", "preserveAspectRatio", "gradientTransform", "patternTransform"}
	escaper  = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// Build returns the view of the document or shadow root that holds all the targets, each marked
// with its element id.
func Build(targets map[*dom.Node]string) (string, error) {
	w := writer{targets: targets, spine: map[*dom.Node]bool{}, limit: MaxLength}
	var marked []*dom.Node
	for target := range targets {
		marked = append(marked, target)
		for n := target; n != nil && !w.spine[n]; n = n.Parent {
			w.spine[n] = true
		}
	}
	root := dom.CommonAncestor(marked...)
	for root.Tag != "body" && root.IsElement() && root.Parent.Tag != dom.DocumentTag {
		root = root.Parent
	}
	for _, w.detail = range details {
		w.out.Reset()
		if root.IsElement() {
			w.element(root, 1)
		} else {
			w.write("<body>")
			w.content(root, 1)
			w.write("</body>")
		}
		if !w.full() {
			return w.out.String(), nil
		}
	}
	return "", fault.New(fault.TooLarge, "the picked elements alone are more than a backend is shown (%d characters); pick fewer", MaxLength)
}

// Excerpt returns the start of one element's HTML, redacted as a view is.
func Excerpt(n *dom.Node) string {
	w := writer{detail: detail{closed: dom.MaxElements, clipText: true}, limit: 4 * maxExcerpt}
	if !dropped(n) {
		w.element(n, dom.MaxDepth)
	}
	return words.Clip(w.out.String(), maxExcerpt, " "+ellipsis)
}

type writer struct {
	detail
	targets map[*dom.Node]string
	// spine holds the targets and their ancestors.
	spine map[*dom.Node]bool
	out   strings.Builder
	limit int
}

func (w *writer) full() bool { return w.out.Len() > w.limit }

func (w *writer) write(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
}

// element writes n with that many levels of elements under it.
func (w *writer) element(n *dom.Node, levels int) {
	w.write("<", n.Tag)
	if id, isTarget := w.targets[n]; isTarget {
		w.write(" ", wire.TargetAttribute, `="`, id, `"`)
	}
	for _, attr := range n.Attrs {
		if value, shown := shownValue(n, attr); shown && !w.bare {
			w.write(" ", attr.Name, `="`, escaper.Replace(trimValue(attr.Name, value)), `"`)
		}
	}
	w.write(">")
	if !n.Foreign && slices.Contains(voidTags, n.Tag) {
		return
	}
	switch text := n.TextBefore(0); {
	case w.spine[n]:
		w.content(n, levels)
	case len(n.Children) == 0 && text == "":
	case holdsInput(n):
		w.write(ellipsis)
	case levels > 0:
		w.content(n, levels)
	case len(n.Children) == 0 && words.Clip(text, maxValue, "") == text:
		w.text(text)
	default:
		w.write(ellipsis)
	}
	w.write("</", n.Tag, ">")
}

func (w *writer) content(n *dom.Node, levels int) {
	if holdsInput(n) || w.bare {
		for _, child := range n.Children {
			if w.spine[child] {
				w.element(child, 1)
			}
		}
		return
	}
	distances, besideSpine := w.distances(n.Children)
	for i, child := range n.Children {
		if w.full() {
			return
		}
		distance := distances[i]
		if distance > w.open+w.closed {
			continue
		}
		w.text(n.TextBefore(i))
		switch {
		case w.spine[child]:
			w.element(child, 1)
		case dropped(child):
		case besideSpine && distance <= w.open:
			w.element(child, 1)
		default:
			w.element(child, levels-1)
		}
	}
	w.text(n.TextBefore(len(n.Children)))
}

// distances says how far each sibling is from the nearest one on the spine. Where there is none
// it counts from 1 at the start, so that a long list keeps its head.
func (w *writer) distances(siblings []*dom.Node) (distances []int, besideSpine bool) {
	distances = make([]int, len(siblings))
	last := -1
	for i, n := range siblings {
		if w.spine[n] {
			for back := i - 1; back > last && (last < 0 || i-back < distances[back]); back-- {
				distances[back] = i - back
			}
			last = i
		}
		distances[i] = i - last
	}
	return distances, last >= 0
}

func (w *writer) text(text string) {
	if text = redactText(text); w.clipText {
		text = words.Clip(text, maxValue, ellipsis)
	}
	w.write(escaper.Replace(text))
}

func dropped(n *dom.Node) bool {
	return slices.Contains(droppedTags, n.Tag) || n.InputType() == "hidden"
}

func trimValue(name, value string) string {
	trimmed := words.Clip(value, maxValue, ellipsis)
	if trimmed != value && slices.Contains(geometry, name) {
		return ""
	}
	return trimmed
}
