package outline

import (
	"cmp"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Roles of our own, for elements that have none.
const (
	generic   = "generic"
	frameRole = "iframe"
)

// kind says how the entries of a role are described.
type kind uint8

const (
	unlisted kind = iota
	// A control or a heading may be named by its content.
	control
	// A container is named only by its attributes, and is described by the entries in it.
	container
	// A passage is a container whose own words matter.
	passage
)

func kindOf(role string) kind {
	switch role {
	case "button", "link", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "spinbutton", "slider",
		"menuitem", "menuitemcheckbox", "menuitemradio", "option", "tab", "treeitem", "heading":
		return control
	case "menu", "listbox", "tabpanel", "list", "dialog", "alertdialog", frameRole, generic:
		return container
	case "listitem", "row", "alert", "status":
		return passage
	default:
		return unlisted
	}
}

// RoleOf returns the role under which the element is listed, or would be.
func RoleOf(n *dom.Node) string {
	role := aria.Role(n)
	switch plain := role == "" || role == generic; {
	case !plain && kindOf(role) != unlisted:
		return role
	case n.IsFrame():
		return frameRole
	case plain && (n.Tag == "summary" || n.Attr("aria-label") != "" || n.Editable() && !n.Parent.Editable()), isClickable(n):
		return generic
	case plain:
		return ""
	default:
		return role
	}
}

// NameOf returns the name under which an element of this role is listed. The styles of its
// AppendSources must have been read.
func NameOf(n *dom.Node, role string) string {
	// A row's accessible name is all of its text, which its entries say already.
	if role != "row" && (role != generic || n.Tag == "summary") {
		return aria.Name(n)
	}
	if label := dom.Normalize(n.Attr("aria-label")); label != "" || !isBareButton(n, role) {
		return label
	}
	return cmp.Or(textOf(n), dom.Normalize(n.Attr("title")), dom.Normalize(n.Attr("alt")))
}

// AppendSources appends the elements whose styles decide the entry's name and whether it is hidden.
func AppendSources(sources []*dom.Node, n *dom.Node, role string) []*dom.Node {
	if isNamedByContent(n, role) || n.Style.Contents {
		return aria.AppendSources(sources, n)
	}
	if sources = append(sources, n); isBareButton(n, role) {
		return appendWordHolders(sources, n)
	}
	return sources
}

func isNamedByContent(n *dom.Node, role string) bool {
	return kindOf(role) == control || n.Tag == "summary" || n.Tag == "output" || n.Has("aria-labelledby")
}

// mayHost reports whether the element is of a kind that can have a shadow root.
func mayHost(n *dom.Node) bool {
	switch n.Tag {
	case "div", "span", "p", "article", "aside", "blockquote", "body", "footer", "header", "main", "nav", "section", "h1", "h2", "h3", "h4", "h5", "h6":
		return true
	default:
		return n.IsElement() && strings.Contains(n.Tag, "-")
	}
}
