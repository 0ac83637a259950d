package dom

import (
	"slices"
	"strings"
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
	prose                  string
	dropped                []string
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

const maxDropped = 256

func (d *Document) noteDropped(before, after []string) {
	for _, class := range before {
		if len(d.dropped) < maxDropped && !slices.Contains(after, class) && !d.Drops(class) {
			d.dropped = append(d.dropped, strings.Clone(class))
		}
	}
}

// Drops reports whether a patch has taken the class off an element, which shows it to be a state.
func (d *Document) Drops(class string) bool { return slices.Contains(d.dropped, class) }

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
