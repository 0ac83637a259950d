package dom

import "strings"

// withholdTyped keeps what a person typed or chose out of the index, so that nothing built from
// the index can store or send it. Frameworks mirror a field's value into its attributes.
func withholdTyped(n *Node) {
	editable, stated := n.Lookup("contenteditable")
	n.editable = n.Parent.editable || stated && !strings.EqualFold(editable, "false")
	field := n.Tag == "textarea" || n.Tag == "input" && !hasFixedValue(n) || n.editable || strings.Contains(n.Tag, "-")
	for i, attr := range n.Attrs {
		switch attr.Name {
		case "value", "data-value", "data-initial-value", "aria-valuetext", "aria-valuenow", "ng-reflect-model", "ng-reflect-value":
			if field && attr.Value != "" {
				n.Attrs[i].Value = Withheld
			}
		case "href", "src", "alt", "title":
			if n.Parent.editable {
				n.Attrs[i].Value = Withheld
			}
		}
	}
}

func hasFixedValue(input *Node) bool {
	kind := input.InputType()
	return input.IsInputButton() || kind == "checkbox" || kind == "radio" || kind == "image"
}

func withholdsText(n *Node) bool {
	return n.editable || n.Tag == "textarea" || n.isCode()
}

func (n *Node) isCode() bool { return n.Tag == "script" || n.Tag == "style" || n.Tag == "noscript" }

// MayHaveTyped returns the nodes that hold typed text if that text may contain this one, so that a
// selector by text is not taken for unique while an editor shows the same words.
func (d *Document) MayHaveTyped(text string) []*Node {
	if len(d.typists) == 0 {
		return nil
	}
	var typed strings.Builder
	for _, n := range d.typists {
		typed.WriteString(n.typed)
	}
	// Words are looked for one by one, since markup inside an editor may split the phrase.
	for word := range strings.FieldsSeq(text) {
		if !strings.Contains(typed.String(), Squash(word)) {
			return nil
		}
	}
	return d.typists
}
