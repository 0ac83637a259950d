package dom

import (
	"slices"
	"strings"
)

// Limits on a document, each well above what real pages need.
const (
	MaxElements = 500_000
	MaxDepth    = 2_000
	// MaxValue is the length at which an attribute's value is clipped and marked as Withheld.
	MaxValue = 8_192
)

const slabSize = 256

// Builder writes a document, or a patch to one, as a stream of open, text and close calls.
type Builder struct {
	doc      *Document
	patching bool
	open     []level
	// Children and texts of the open nodes, innermost last, so that each gets one exact slice.
	children []*Node
	// kin holds the posting list of each of those children's tags.
	kin      []*posting
	texts    []string
	slab     []Node
	replaced []*Node
	// contentChanged is false while the change touches only attributes that are not text.
	contentChanged bool
}

type level struct {
	node            *Node
	children, texts int
}

// Edit starts a change to the document. Finish ends it.
func (d *Document) Edit() *Builder { return &Builder{doc: d, patching: d.Revision > 0} }

// Depth returns the number of open nodes.
func (b *Builder) Depth() int { return len(b.open) }

// Reopen discards the content of an existing node, which the calls up to Close state again.
func (b *Builder) Reopen(n *Node) {
	b.replaced = append(b.replaced, n.Children...)
	for _, child := range n.Children {
		child.detached = true
	}
	n.typed = ""
	b.reword(n)
	b.push(n)
}

// Keep restates a child that the reopened node had before, with all that is under it.
// It reports whether child is one.
func (b *Builder) Keep(child *Node) bool {
	if child.Parent != b.top() || !child.detached {
		return false
	}
	child.detached = false
	b.adopt(child, b.doc.byTag[child.Tag])
	return true
}

// Open starts a new element. The builder takes over attrs.
func (b *Builder) Open(id ID, tag string, foreign bool, attrs []Attr) *Node {
	if len(b.slab) == 0 {
		b.slab = make([]Node, slabSize)
	}
	n, parent := &b.slab[0], b.top()
	b.slab = b.slab[1:]
	n.ID, n.Tag, n.Foreign, n.Parent, n.Tree, n.Doc = id, tag, foreign, parent, parent.Tree, b.doc
	b.doc.byID[id] = n
	b.setAttrs(n, attrs)
	b.adopt(n, b.doc.byTag.add(tag, n, b.patching))
	b.push(n)
	return n
}

// OpenShadow starts, or restates, the open element's shadow root. It comes before any child.
// It reports whether an element is open.
func (b *Builder) OpenShadow() bool {
	host := b.top()
	if !host.IsElement() {
		return false
	}
	if host.Shadow == nil {
		host.Shadow = &Node{ID: -1, Tag: ShadowRootTag, Parent: host, Doc: b.doc, editable: host.editable}
		host.Shadow.Tree = host.Shadow
	}
	b.Reopen(host.Shadow)
	return true
}

// Text adds text to the open node.
func (b *Builder) Text(text string) {
	if n := b.top(); withholdsText(n) {
		if !n.isCode() {
			n.typed += Squash(text)
		}
		b.texts[len(b.texts)-1] = Withheld
		return
	}
	b.texts[len(b.texts)-1] += text
}

// Close ends the open node.
func (b *Builder) Close() {
	at := b.open[len(b.open)-1]
	n, texts := at.node, b.texts[at.texts:]
	for len(texts) > 0 && texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	n.Children = append([]*Node(nil), b.children[at.children:]...)
	n.texts = append([]string(nil), texts...)
	numberSiblings(n.Children, b.kin[at.children:])
	b.open, b.children, b.kin, b.texts = b.open[:len(b.open)-1], b.children[:at.children], b.kin[:at.children], b.texts[:at.texts]
}

// SetAttrs replaces the attributes of an existing element.
func (b *Builder) SetAttrs(n *Node, attrs []Attr) {
	before := n.Classes
	b.thinPostings(n)
	b.setAttrs(n, attrs)
	b.doc.noteDropped(before, n.Classes)
	n.restated = true
	if n.forget(); n.Tag == "input" {
		b.reword(n)
	}
}

// reword notes that the text under n may have changed.
func (b *Builder) reword(n *Node) {
	b.contentChanged = true
	for ; n != nil; n = n.Parent {
		n.Memo, n.inProse = "", false
	}
}

// Finish drops what the change removed and numbers the document again.
func (b *Builder) Finish() {
	for _, n := range b.replaced {
		if n.detached {
			b.detach(n)
		}
	}
	d := b.doc
	d.Revision++
	d.searches = nil
	if !b.contentChanged {
		return
	}
	clear(d.Nodes)
	d.Nodes, d.HasShadow, d.typists = slices.Grow(d.Nodes[:0], len(d.byID)), false, nil
	d.number(d.Root, 0)
}

func (b *Builder) top() *Node { return b.open[len(b.open)-1].node }

func (b *Builder) push(n *Node) {
	b.open = append(b.open, level{n, len(b.children), len(b.texts)})
	b.texts = append(b.texts, "")
}

func (b *Builder) adopt(child *Node, kin *posting) {
	b.children, b.kin = append(b.children, child), append(b.kin, kin)
	b.texts = append(b.texts, "")
}

func (b *Builder) setAttrs(n *Node, attrs []Attr) {
	n.Attrs, n.Classes = attrs, nil
	withholdTyped(n)
	for _, attr := range n.Attrs {
		if byValue := b.doc.byAttr.add(attr.Name, n, b.patching).byValue; byValue != nil {
			byValue.add(attr.Value, n, b.patching)
		}
		if attr.Name == "class" {
			n.Classes = splitClasses(attr.Value)
		}
	}
	for _, class := range n.Classes {
		b.doc.byClass.add(class, n, b.patching)
	}
}

func splitClasses(value string) []string {
	classes := make([]string, 0, strings.Count(value, " ")+1)
	start := 0
	for i := 0; i <= len(value); i++ {
		if i < len(value) && !isMarkupSpace(value[i]) && value[i] != '\f' {
			continue
		}
		if class := value[start:i]; class != "" && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
		start = i + 1
	}
	return classes
}

func (b *Builder) thinPostings(n *Node) {
	for _, attr := range n.Attrs {
		b.doc.byAttr.thin(attr.Name).byValue.thin(attr.Value)
	}
	for _, class := range n.Classes {
		b.doc.byClass.thin(class)
	}
}

func (b *Builder) detach(n *Node) {
	n.detached = true
	if n.IsElement() {
		b.doc.byTag.thin(n.Tag)
		b.thinPostings(n)
		// An element that moved is already back under the same ID.
		if b.doc.byID[n.ID] == n {
			delete(b.doc.byID, n.ID)
		}
	}
	if n.Shadow != nil {
		b.detach(n.Shadow)
	}
	for _, child := range n.Children {
		b.detach(child)
	}
}

func (d *Document) number(n *Node, depth int32) {
	n.Order, n.Depth = int32(len(d.Nodes)), depth
	d.Nodes = append(d.Nodes, n)
	if n.typed != "" {
		d.typists = append(d.typists, n)
	}
	if n.Shadow != nil {
		d.HasShadow = true
		d.number(n.Shadow, depth+1)
	}
	for _, child := range n.Children {
		d.number(child, depth+1)
	}
	n.End = int32(len(d.Nodes))
}

func numberSiblings(siblings []*Node, kin []*posting) {
	for _, list := range kin {
		list.tally = 0
	}
	for i, n := range siblings {
		n.Index, n.TypeIndex = int32(i), kin[i].tally
		kin[i].tally++
	}
	for i, n := range siblings {
		n.TypeCount = kin[i].tally
	}
}
