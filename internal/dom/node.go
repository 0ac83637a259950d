// Package dom is the engine's index of one document: a tree of elements in document order, with
// posting lists by tag, class and attribute, and a text index. A Builder fills and patches it.
package dom

import "strings"

// ID names an element for as long as its document lives. The document itself is 0.
type ID int32

// Tags of the two kinds of node that are not elements.
const (
	DocumentTag   = "#document"
	ShadowRootTag = "#shadow-root"
)

// Withheld stands for content that the index does not hold: scripts, what a person typed, and the
// end of an over-long value. No selector is built on a string that contains it.
const Withheld = "\uFFFD"

// Attr is an attribute under its qualified name.
type Attr struct{ Name, Value string }

// Style is what the browser computed for an element when it was last asked.
type Style struct {
	Read     bool // false until the browser has been asked
	Hidden   bool // not rendered, or visibility is not "visible"
	Block    bool // display is not "inline"
	Contents bool // display is "contents"
	// Before and After are the text of the pseudo-elements.
	Before, After string
}

// Node is an element, a shadow root or the document. A patch replaces the nodes that moved, so
// keep an ID, not a Node, across one.
type Node struct {
	// What every search reads comes first, to share a cache line.

	// Order is the node's place in Document.Nodes; its descendants, shadow trees included, are
	// the nodes after it and before End.
	Order, End         int32
	Tag                string // the local name
	Parent             *Node  // the host, for a shadow root
	Tree               *Node  // the document or shadow root that holds the node
	proseFrom, proseTo int32
	// Index counts earlier element siblings; TypeIndex those with the same tag, of TypeCount.
	Index, TypeIndex, TypeCount int32
	// inProse says that the text index holds the subtree as it is now, and restated that a patch
	// has replaced the attributes.
	inProse, restated, detached bool

	Depth    int32
	ID       ID
	Attrs    []Attr
	Classes  []string
	Children []*Node
	Shadow   *Node // the open shadow root, if any
	Doc      *Document
	Foreign  bool // outside the HTML namespace
	editable bool
	Style    Style

	// Memo holds a string derived from the subtree, and is cleared when the subtree changes.
	Memo string

	texts []string // texts[i] stands before Children[i]; missing ones are empty
	typed string   // squashed; only ever searched, by MayHaveTyped
}

// IsElement reports whether n is neither the document nor a shadow root.
func (n *Node) IsElement() bool { return n.Tree != n }

// Connected reports whether n is still part of its document.
func (n *Node) Connected() bool { return !n.detached }

// Editable reports whether a person can type into n's content, which is then withheld.
func (n *Node) Editable() bool { return n.editable }

// Lookup returns an attribute's value and whether it is present.
func (n *Node) Lookup(name string) (string, bool) {
	for i := range n.Attrs {
		if n.Attrs[i].Name == name {
			return n.Attrs[i].Value, true
		}
	}
	return "", false
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.Lookup(name)
	return value
}

// Has reports whether the attribute is present.
func (n *Node) Has(name string) bool {
	_, ok := n.Lookup(name)
	return ok
}

// InputType returns the lower-case type of an input, and "" for any other element.
func (n *Node) InputType() string {
	if n.Tag != "input" {
		return ""
	}
	if kind := n.Attr("type"); kind != "" {
		return strings.ToLower(kind)
	}
	return "text"
}

// IsInputButton reports whether n is an input that shows its value as a caption.
func (n *Node) IsInputButton() bool {
	kind := n.InputType()
	return kind == "button" || kind == "submit" || kind == "reset"
}

// IsFrame reports whether n holds a document of its own.
func (n *Node) IsFrame() bool { return n.Tag == "iframe" || n.Tag == "frame" }

// ParentElement returns the parent if it is an element, as the DOM does.
func (n *Node) ParentElement() *Node {
	if n.Parent == nil || !n.Parent.IsElement() {
		return nil
	}
	return n.Parent
}

// ParentOrHost returns the parent element, stepping out of a shadow root to its host.
func (n *Node) ParentOrHost() *Node {
	if n.Parent != nil && n.Parent.Tag == ShadowRootTag {
		return n.Parent.Parent
	}
	return n.ParentElement()
}

// Host returns the host of the shadow root that holds n, or nil in the document's own tree.
func (n *Node) Host() *Node { return n.Tree.Parent }

// Sibling returns the element that stands offset places from n, or nil.
func (n *Node) Sibling(offset int) *Node {
	at := int(n.Index) + offset
	if !n.IsElement() || at < 0 || at >= len(n.Parent.Children) {
		return nil
	}
	return n.Parent.Children[at]
}

// Contains reports whether other is n or lies under it, shadow trees included.
func (n *Node) Contains(other *Node) bool { return n.Order <= other.Order && other.Order < n.End }

// Descendants returns the nodes under n in document order, shadow roots and their trees included.
func (n *Node) Descendants() []*Node { return n.Doc.Nodes[n.Order+1 : n.End] }

// CommonAncestor returns the deepest node that contains all of the nodes.
func CommonAncestor(nodes ...*Node) *Node {
	ancestor := nodes[0]
	for _, n := range nodes[1:] {
		for !ancestor.Contains(n) {
			ancestor = ancestor.Parent
		}
	}
	return ancestor
}

// SetStyle records what the browser computed, and reports whether that is news.
func (n *Node) SetStyle(style Style) bool {
	if n.Style == style {
		return false
	}
	if n.Style.Before != style.Before || n.Style.After != style.After {
		n.forget()
	}
	n.Style = style
	return true
}

func (n *Node) forget() {
	for ; n != nil; n = n.Parent {
		n.Memo = ""
	}
}
