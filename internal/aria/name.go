package aria

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/words"
)

var (
	namelessRoles = words.SetOf(`caption code definition deletion emphasis generic insertion mark paragraph presentation
		strong subscript superscript term time`)
	namedByContent = words.SetOf(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
		menuitemradio option radio row rowheader switch tab tooltip treeitem`)
	// Roles whose content counts towards the name of an element around them.
	transparentRoles = words.SetOf(`caption code contentinfo definition deletion emphasis insertion list listitem mark none
		paragraph presentation region rowgroup strong subscript superscript table term time`)
	valueRoles = words.SetOf(`textbox searchbox combobox listbox progressbar scrollbar slider spinbutton meter`)
	// Any other type is a kind of text, which an unknown one falls back on.
	typesWithoutPlaceholder = words.SetOf(`checkbox radio range color date datetime-local month time week hidden`)
	captionTag              = map[string]string{"fieldset": "legend", "figure": "figcaption", "table": "caption"}
)

// Name returns n's accessible name, normalised. It contains dom.Withheld if it depends on what the
// index does not hold, such as the value of a field inside a label.
func Name(n *dom.Node) string {
	if namelessRoles[Role(n)] {
		return ""
	}
	naming := namer{seen: map[*dom.Node]bool{}}
	return dom.Normalize(naming.text(n, asTarget, false))
}

// approach is how the computation reached an element.
type approach uint8

const (
	asTarget    approach = iota
	inTarget             // through the target's content
	inLabel              // through a label or caption
	inReference          // through aria-labelledby
)

type namer struct{ seen map[*dom.Node]bool }

// text follows the accessible name computation. Inside a hidden label, hidden content counts.
func (m namer) text(n *dom.Node, via approach, inHidden bool) string {
	if m.seen[n] || isInert(n) || !inHidden && hidesItself(n) {
		return ""
	}
	referenced := references(n, "aria-labelledby")
	if via != inReference {
		if name := m.joined(referenced, inReference); name != "" {
			return name
		}
	}
	m.seen[n] = true
	role := Role(n)
	switch {
	case via != asTarget && valueRoles[role] && !slices.Contains(referenced, n):
		return dom.Withheld
	case via != asTarget && role == "menu":
		return ""
	case !isBlank(n.Attr("aria-label")):
		return n.Attr("aria-label")
	}
	if !isPresentational(role) {
		if name, final := m.native(n, via, len(referenced) > 0); final {
			return name
		}
	}
	readsContent := via >= inLabel || namedByContent[role] || n.Tag == "summary" && !isPresentational(role) ||
		via == inTarget && (role == "" || transparentRoles[role])
	if readsContent {
		if name := m.content(n, max(via, inTarget), inHidden); name != "" && (via != asTarget || !isBlank(name)) {
			return name
		}
	}
	if isPresentational(role) && !n.IsFrame() {
		return ""
	}
	return firstStated(n.Attr("title"))
}

func (m namer) joined(labels []*dom.Node, via approach) string {
	var parts []string
	for _, label := range labels {
		if part := m.text(label, via, Hidden(label)); part != "" || via == inReference {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

// native returns the name that HTML or SVG gives n, and whether the computation ends there.
func (m namer) native(n *dom.Node, via approach, referenced bool) (string, bool) {
	switch {
	case n.IsInputButton():
		return firstStated(n.Attr("value"), defaultCaption(n), n.Attr("title")), true
	case isLabelable(n):
		return m.control(n, via, referenced)
	case n.Tag == "img" || n.Tag == "area":
		return firstStated(n.Attr("alt"), n.Attr("title")), true
	case n.Tag == "option" || n.Tag == "optgroup":
		return n.Attr("label"), !isBlank(n.Attr("label"))
	case n.Foreign:
		if title := childWithTag(n, "title"); title != nil {
			return m.text(title, inReference, true), true
		}
		return n.Attr("xlink:title"), n.Tag == "a" && !isBlank(n.Attr("xlink:title"))
	case captionTag[n.Tag] != "" && (!referenced || n.Tag == "table"):
		if caption := childWithTag(n, captionTag[n.Tag]); caption != nil {
			return m.text(caption, max(via, inLabel), Hidden(caption)), true
		}
		if n.Tag == "table" {
			return n.Attr("summary"), n.Attr("summary") != ""
		}
		return n.Attr("title"), true
	default:
		return "", false
	}
}

func (m namer) control(n *dom.Node, via approach, referenced bool) (string, bool) {
	kind, labels := n.InputType(), Labels(n)
	switch {
	case kind == "file" || kind == "image":
		if len(labels) > 0 && via != inReference {
			return m.joined(labels, inLabel), true
		}
		if kind == "file" {
			return defaultCaption(n), true
		}
		return firstStated(n.Attr("alt"), n.Attr("title"), defaultCaption(n)), true
	case referenced:
		return "", false
	case len(labels) > 0:
		return m.joined(labels, inLabel), true
	case n.Attr("title") == "" && (n.Tag == "textarea" || takesPlaceholder(kind)):
		return n.Attr("placeholder"), true
	default:
		return n.Attr("title"), n.Tag != "button"
	}
}

func takesPlaceholder(inputType string) bool {
	return inputType != "" && !typesWithoutPlaceholder[inputType]
}

func defaultCaption(n *dom.Node) string {
	switch n.InputType() {
	case "submit", "image":
		return "Submit"
	case "reset":
		return "Reset"
	case "file":
		return "Choose File"
	default:
		return ""
	}
}

func (m namer) content(n *dom.Node, via approach, inHidden bool) string {
	out := []byte(n.Style.Before)
	showsText := inHidden || n.Tag != "details" || n.Has("open")
	element := func(child *dom.Node) {
		part := m.text(child, via, inHidden)
		if child.Style.Block || child.Tag == "br" {
			part = " " + part + " "
		}
		out = append(out, part...)
	}
	Content(n, func(text string) {
		if showsText {
			out = append(out, text...)
		}
	}, element)
	for _, owned := range Owned(n) {
		element(owned)
	}
	return string(out) + n.Style.After
}

func childWithTag(n *dom.Node, tag string) *dom.Node {
	if at := slices.IndexFunc(n.Children, func(child *dom.Node) bool { return child.Tag == tag }); at >= 0 {
		return n.Children[at]
	}
	return nil
}

func firstStated(values ...string) string {
	for _, value := range values {
		if !isBlank(value) {
			return value
		}
	}
	return ""
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
