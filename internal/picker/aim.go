package picker

import (
	"context"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// iconSize is the longest side, in pixels, of a picture that only decorates its link.
const iconSize = 48

// aim is what a pointer is on.
type aim struct {
	// meant is what a click picks, and hit the element at or under it that the pointer touches.
	meant, hit page.Element
	closed     bool
}

type layer struct {
	overlay.Layer
	node *dom.Node
}

func (p *Picker) aimOf(ctx context.Context, event overlay.Event) (aim, error) {
	frame, err := p.Top.Locate(ctx, p.Engine.Top, event.Frame, event.Layers[0].Handle)
	if err != nil {
		return aim{}, err
	}
	var layers []layer
	for _, reported := range event.Layers {
		if n := frame.Local(reported.Handle); n != nil {
			layers = append(layers, layer{reported, n})
		} else if len(layers) == 0 {
			// What lies behind an element that has gone is not what the person saw.
			return aim{}, page.ErrStale
		}
	}
	seen := visible(layers)
	return aim{page.Element{Frame: frame, Node: control(seen)}, page.Element{Frame: frame, Node: seen.node}, seen.Closed}, nil
}

// visible looks through transparent covers: a layer that shows nothing gives way to one behind it
// that does, unless that is merely its own container. A link that is stretched over a card is such a cover.
func visible(layers []layer) layer {
	front := layers[0]
	for _, l := range layers {
		if l.Stretched && aria.Role(l.node) == "link" {
			continue
		}
		if l.Paints || l.Closed || isControl(l.node) {
			if l.node.Contains(front.node) {
				break
			}
			return l
		}
	}
	return front
}

// control returns the button that an element is part of, or the link that it is the icon of, or
// else the element.
func control(l layer) *dom.Node {
	icon := l.Size <= iconSize && l.node.TextUpTo(1) == ""
	for at := l.node; at != nil && !l.Closed; at = at.ParentOrHost() {
		switch {
		case aria.Role(at) == "button" && at.End-at.Order <= buttonNodes, icon && isControl(at):
			return at
		case isControl(at):
			return l.node
		}
	}
	return l.node
}

// buttonNodes is the most nodes in a button whose parts are not worth picking. Whole cards are
// given the role too.
const buttonNodes = 12

var controls = []string{
	"button", "link", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "slider", "spinbutton", "tab", "option",
	"menuitem", "menuitemcheckbox", "menuitemradio",
}

func isControl(n *dom.Node) bool {
	return n.Tag == "input" || n.Tag == "summary" || slices.Contains(controls, aria.Role(n))
}
