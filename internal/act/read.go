package act

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
)

func visible(ctx context.Context, find Finder) (page.Element, error) {
	element, err := find(ctx)
	if err != nil {
		return element, err
	}
	return Shown(ctx, element, "the element")
}

// Wait returns when the element is visible.
func Wait(ctx context.Context, find Finder) error {
	return until(ctx, func() error {
		_, err := visible(ctx, find)
		return err
	})
}

// WaitGone returns when the element is hidden, absent or stale.
func WaitGone(ctx context.Context, find Finder) error {
	return until(ctx, func() error {
		switch _, err := visible(ctx, find); {
		case err == nil:
			return waiting(cdp.Timeout, "the element is still visible")
		case fault.Is(err, fault.NotFound) || fault.Is(err, fault.Stale) || fault.Is(err, NotActionable):
			return nil
		default:
			return err
		}
	})
}

// Text returns the words that the element shows, with a line for each block. It comes from the
// index, so it never holds what was typed into a field.
func Text(ctx context.Context, find Finder) (text string, err error) {
	err = until(ctx, func() error {
		element, err := visible(ctx, find)
		if err != nil {
			return err
		}
		frame, n := element.Frame, element.Node
		if n.Editable() || n.Tag == "textarea" || n.Tag == "input" && !n.IsInputButton() {
			return fault.New(NotActionable, "the element is a field, whose content Holdfast never reads; a snapshot shows its name and state")
		}
		var parts []dom.ID
		eachRendered(n, func(part *dom.Node) { parts = append(parts, part.ID) })
		if _, err := frame.Read(ctx, port.Request{Styles: parts}); err != nil {
			return err
		}
		if !n.Connected() {
			return waiting(NotActionable, "the element keeps being replaced")
		}
		text = render(n)
		return nil
	})
	return text, err
}

func eachRendered(n *dom.Node, visit func(*dom.Node)) {
	visit(n)
	aria.Content(n, func(string) {}, func(child *dom.Node) { eachRendered(child, visit) })
}

func render(n *dom.Node) string {
	const lineBreak = "\x00" // which no parser leaves in a text
	var out strings.Builder
	var walk func(*dom.Node)
	walk = func(n *dom.Node) {
		gap := ""
		switch {
		case n.Style.Hidden:
		case n.Tag == "td" || n.Tag == "th":
			gap = " "
		case n.Style.Block && !n.Style.Contents || n.Tag == "br":
			gap = lineBreak
		}
		out.WriteString(gap)
		if n.IsInputButton() && !n.Style.Hidden {
			out.WriteString(n.Attr("value"))
		}
		aria.Content(n, func(text string) {
			if n.Tag == "pre" {
				text = strings.ReplaceAll(text, "\n", lineBreak)
			}
			if !n.Style.Hidden && text != dom.Withheld {
				out.WriteString(text)
			}
		}, walk)
		out.WriteString(gap)
	}
	walk(n)
	lines := strings.Split(out.String(), lineBreak)
	for i, line := range lines {
		lines[i] = dom.Normalize(line)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
