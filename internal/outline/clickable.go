package outline

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
)

// isBareButton reports whether an entry is listed because it takes clicks, and so needs its words as a name.
func isBareButton(n *dom.Node, role string) bool { return role == generic && isClickable(n) }

// isClickable reports whether the markup says that the element takes clicks of its own. A listener
// that a script added cannot be seen from outside the page's world.
func isClickable(n *dom.Node) bool {
	if !slices.ContainsFunc(n.Attrs, invitesClicks) || n.Tag == "html" || n.Tag == "body" || n.Tag == "label" {
		return false
	}
	for outer := n.ParentOrHost(); outer != nil; outer = outer.ParentOrHost() {
		if role := aria.Role(outer); kindOf(role) == control && role != "heading" {
			return false
		}
	}
	return true
}

func invitesClicks(attr dom.Attr) bool {
	switch attr.Name {
	case "class":
		return strings.Contains(attr.Value, "cursor-pointer") && slices.Contains(strings.Fields(attr.Value), "cursor-pointer")
	case "style":
		return strings.Contains(attr.Value, "pointer") && strings.Contains(dom.Squash(attr.Value), "cursor:pointer")
	case "data-action":
		return strings.Contains(attr.Value, "click->")
	case "onclick", "ondblclick", "onmousedown", "onmouseup", "onpointerdown", "onpointerup":
		return true
	default:
		// These are the directives that frameworks leave in the page, such as ng-click and x-on:click.
		return strings.HasSuffix(attr.Name, "ng-click") || strings.HasSuffix(attr.Name, ":click") || attr.Name == "@click"
	}
}
