package dom

import (
	"slices"
)

// Document is the index of one frame's document. Slices that it returns are in document order,
// belong to it, and hold until the next patch.
type Document struct {
	Root *Node
	// Nodes lists every node, the document and shadow roots too. A host's shadow tree comes
	// before its children.
	Nodes []*Node
	// Revision grows with each patch.
	Revision int
	// HasShadow reports whether any element has an open shadow root.
	HasShadow bool

	byID                   map[ID]*Node
	byTag, byClass, byAttr postings
	typists                []*Node // the nodes that hold typed text
	proseSizes             []int32 // by Order
	searches               map[Search][]*Node
	prose                  *string
}

// NewDocument returns an empty document. In an editable one (design mode) all text is withheld.
func NewDocument(editable bool) *Document {
	d := &Document{byID: map[ID]*Node{}, byTag: postings{}, byClass: postings{}, byAttr: postings{}}
	d.Root = &Node{Tag: DocumentTag, Doc: d, End: 1, editable: editable}
	d.Root.Tree = d.Root
	d.Nodes = []*Node{d.Root}
	d.byID[0] = d.Root
	return d
}

// Node returns the connected element with this ID, or nil.
func (d *Document) Node(id ID) *Node { return d.byID[id] }

// WithTag returns the elements with this local name.
func (d *Document) WithTag(tag string) []*Node {
	return d.byTag[tag].current(func(*Node) bool { return true })
}

// WithClass returns the elements that have the class.
func (d *Document) WithClass(class string) []*Node {
	return d.byClass[class].current(func(n *Node) bool { return slices.Contains(n.Classes, class) })
}

// WithAttr returns the elements that have the attribute.
func (d *Document) WithAttr(name string) []*Node {
	return d.byAttr[name].current(func(n *Node) bool { return n.Has(name) })
}

// WithAttrValue returns the elements whose attribute has exactly this value.
func (d *Document) WithAttrValue(name, value string) []*Node {
	all := d.WithAttr(name)
	if len(all) == 0 {
		return nil
	}
	list := d.byAttr[name]
	if list.byValue == nil {
		list.byValue = make(map[string][]*Node, len(all))
		for _, n := range all {
			key := n.Attr(name)
			list.byValue[key] = append(list.byValue[key], n)
		}
	}
	return list.byValue[value]
}

// Search identifies a search of the document whose result depends on nothing else, styles least of all.
type Search struct {
	Kind, Op    uint8
	Name, Value string
}

const maxSearches = 256

// Remember returns what find returned for the same search since the last patch, or calls it.
func (d *Document) Remember(search Search, find func() []*Node) []*Node {
	found, known := d.searches[search]
	if !known {
		found = slices.Clip(find())
		if d.searches == nil || len(d.searches) == maxSearches {
			d.searches = map[Search][]*Node{}
		}
		d.searches[search] = found
	}
	return found
}

// ElementByID returns the first element of n's tree whose id attribute is id, or nil.
func (n *Node) ElementByID(id string) *Node {
	for _, found := range n.Doc.WithAttrValue("id", id) {
		if found.Tree == n.Tree {
			return found
		}
	}
	return nil
}

// Under returns the part of a list in document order that lies strictly under n.
func (n *Node) Under(sorted []*Node) []*Node {
	sorted = sorted[FirstFrom(sorted, n.Order+1):]
	return sorted[:FirstFrom(sorted, n.End)]
}

// FirstFrom returns the index of the first node whose Order is at least order.
func FirstFrom(sorted []*Node, order int32) int {
	low, high := 0, len(sorted)
	for low < high {
		if middle := (low + high) / 2; sorted[middle].Order < order {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Seek is FirstFrom for a walk through the list, in which the answer tends to be near its start.
func Seek(sorted []*Node, order int32) int {
	low, stride := 0, 1
	for low+stride <= len(sorted) && sorted[low+stride-1].Order < order {
		low, stride = low+stride, 2*stride
	}
	return low + FirstFrom(sorted[low:min(low+stride-1, len(sorted))], order)
}

// Holds reports whether a list in document order contains n.
func Holds(sorted []*Node, n *Node) bool {
	at := FirstFrom(sorted, n.Order)
	return at < len(sorted) && sorted[at] == n
}

// Sort puts nodes in document order and drops repeats, in place.
func Sort(nodes []*Node) []*Node {
	slices.SortFunc(nodes, func(a, b *Node) int { return int(a.Order - b.Order) })
	return slices.Compact(nodes)
}

type postings map[string]*posting

// A posting list is only marked by a patch, and is put right when it is next read.
type posting struct {
	nodes   []*Node
	byValue map[string][]*Node
	patched bool
}

func (p postings) add(key string, n *Node, patching bool) {
	list := p[key]
	if list == nil {
		list = &posting{}
		p[key] = list
	}
	list.nodes = append(list.nodes, n)
	list.patched = list.patched || patching
}

func (p postings) mark(key string) { p[key].patched = true }

func (list *posting) current(belongs func(*Node) bool) []*Node {
	if list == nil {
		return nil
	}
	if list.patched {
		list.nodes = Sort(slices.DeleteFunc(list.nodes, func(n *Node) bool { return n.detached || !belongs(n) }))
		list.byValue, list.patched = nil, false
	}
	return slices.Clip(list.nodes)
}
