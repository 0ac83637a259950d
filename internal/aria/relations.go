package aria

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Hidden reports whether assistive technology, and a role locator, pass over n.
func Hidden(n *dom.Node) bool {
	for outer := n.ParentOrHost(); outer != nil; outer = outer.ParentOrHost() {
		if isAriaHidden(outer) {
			return true
		}
	}
	return hidesItself(n)
}

func isAriaHidden(n *dom.Node) bool { return strings.EqualFold(n.Attr("aria-hidden"), "true") }

// hidesItself is Hidden for an element whose ancestors are known not to be aria-hidden.
func hidesItself(n *dom.Node) bool {
	if isInert(n) || isAriaHidden(n) || n.Tag == "optgroup" && nativeRole(n.Parent) == "combobox" {
		return true
	}
	if n.Style.Contents && n.Tag != "slot" {
		showsText := !n.Style.Hidden && n.OwnText() != "" && (n.Shadow == nil || hasDefaultSlot(n.Shadow))
		return !showsText && !slices.ContainsFunc(n.Children, func(child *dom.Node) bool { return !hidesItself(child) })
	}
	return n.Style.Hidden
}

func hasDefaultSlot(root *dom.Node) bool {
	return slices.ContainsFunc(root.Under(root.Doc.WithTag("slot")), func(slot *dom.Node) bool { return slot.Tree == root && slot.Attr("name") == "" })
}

func isInert(n *dom.Node) bool {
	return n.Tag == "script" || n.Tag == "style" || n.Tag == "noscript" || n.Tag == "template"
}

// references returns the elements that an attribute names by their ids.
func references(n *dom.Node, attribute string) []*dom.Node {
	var found []*dom.Node
	for id := range strings.FieldsSeq(n.Attr(attribute)) {
		if target := n.ElementByID(id); target != nil && !slices.Contains(found, target) {
			found = append(found, target)
		}
	}
	return found
}

// Labels returns the label elements of a form control, in document order.
func Labels(n *dom.Node) []*dom.Node {
	if !isLabelable(n) {
		return nil
	}
	var labels []*dom.Node
	if id := n.Attr("id"); id != "" && n.ElementByID(id) == n {
		for _, label := range n.Doc.WithAttrValue("for", id) {
			if label.Tag == "label" && label.Tree == n.Tree {
				labels = append(labels, label)
			}
		}
	}
	for outer := n.ParentElement(); outer != nil; outer = outer.ParentElement() {
		if outer.Tag == "label" && !outer.Has("for") && firstLabelable(outer) == n {
			labels = append(labels, outer)
		}
	}
	return dom.Sort(labels)
}

func firstLabelable(label *dom.Node) *dom.Node {
	for _, n := range label.Descendants() {
		if n.Tree == label.Tree && isLabelable(n) {
			return n
		}
	}
	return nil
}

var labelableTags = []string{"input", "select", "textarea", "button", "meter", "output", "progress"}

func isLabelable(n *dom.Node) bool {
	return slices.Contains(labelableTags, n.Tag) && n.InputType() != "hidden"
}

// LabelTexts returns the texts by which getByLabel finds n.
func LabelTexts(n *dom.Node) []string {
	labels := references(n, "aria-labelledby")
	if len(labels) == 0 {
		if stated := dom.Normalize(n.Attr("aria-label")); stated != "" {
			return []string{stated}
		}
		labels = Labels(n)
	}
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = label.Text()
	}
	return texts
}

// Labelled returns the elements that can have LabelTexts, in document order.
func Labelled(doc *dom.Document) []*dom.Node {
	found := slices.Concat(doc.WithAttr("aria-label"), doc.WithAttr("aria-labelledby"))
	if len(doc.WithTag("label")) > 0 {
		for _, tag := range labelableTags {
			found = append(found, doc.WithTag(tag)...)
		}
	}
	return dom.Sort(found)
}

// Content calls text and element for what is rendered inside n, in order: its shadow tree if it
// has one, what is assigned to it if it is a slot, and else its children.
func Content(n *dom.Node, text func(string), element func(*dom.Node)) {
	from, slotName := n, ""
	slotted := n.Tag == "slot" && n.Host() != nil && isFilled(n)
	if slotted {
		from, slotName = n.Host(), n.Attr("name")
	} else if n.Shadow != nil {
		from = n.Shadow
	}
	for i := 0; i <= len(from.Children); i++ {
		if before := from.TextBefore(i); before != "" && slotName == "" {
			text(before)
		}
		if i < len(from.Children) && (!slotted || from.Children[i].Attr("slot") == slotName) {
			element(from.Children[i])
		}
	}
}

// isFilled reports whether the host has content for the slot, which only the first of a name gets.
func isFilled(slot *dom.Node) bool {
	host, name := slot.Host(), slot.Attr("name")
	for _, other := range slot.Tree.Under(slot.Doc.WithTag("slot")) {
		if other.Order < slot.Order && other.Tree == slot.Tree && other.Attr("name") == name {
			return false
		}
	}
	for i := 0; i <= len(host.Children); i++ {
		if name == "" && host.TextBefore(i) != "" || i < len(host.Children) && host.Children[i].Attr("slot") == name {
			return true
		}
	}
	return false
}

// Owned returns the elements that n adopts with aria-owns.
func Owned(n *dom.Node) []*dom.Node { return references(n, "aria-owns") }
