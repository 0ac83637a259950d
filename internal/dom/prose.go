package dom

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// The text index is the document's whole text, squashed, in which each node owns a range. A
// search of it is a superset of any exact comparison, so only its few hits need their real text.

// Squashed returns n's text in the form of Squash, at no cost after the first call.
func (n *Node) Squashed() string {
	return n.Doc.squashed()[n.proseFrom:n.proseTo]
}

// Spelling returns the elements whose whole text is text, ignoring case and spaces.
func (d *Document) Spelling(text string) []*Node {
	prose, needle := d.squashed(), Squash(text)
	var found []*Node
	for order, size := range d.proseSizes {
		if int(size) != len(needle) {
			continue
		}
		if n := d.Nodes[order]; prose[n.proseFrom:n.proseTo] == needle && n.IsElement() {
			found = append(found, n)
		}
	}
	return found
}

// Mentioning returns, for each place where text occurs, the deepest node that holds all of it,
// ignoring case and spaces.
func (d *Document) Mentioning(text string) []*Node {
	prose, needle := d.squashed(), Squash(text)
	var found []*Node
	near := d.Root
	for at := range occurrences(prose, needle) {
		from, to := int32(at), int32(at+len(needle))
		for near.proseFrom > from || near.proseTo < to {
			near = near.Parent
		}
		near = near.deepestAround(from, to)
		found = append(found, near)
	}
	return Sort(found)
}

// occurrences is Horspool's search. In WebAssembly strings.Index reads every byte, and this skips most.
func occurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		if needle == "" {
			return
		}
		last := len(needle) - 1
		var skip [256]int32
		for i := range skip {
			skip[i] = int32(len(needle))
		}
		for i := range last {
			skip[needle[i]] = int32(last - i)
		}
		for end := last; end < len(text); end += int(skip[text[end]]) {
			if text[end] == needle[last] && text[end-last] == needle[0] && text[end-last:end] == needle[:last] && !yield(end-last) {
				return
			}
		}
	}
}

func (n *Node) deepestAround(from, to int32) *Node {
	for {
		inner := n.Shadow
		if at := sort.Search(len(n.Children), func(i int) bool { return n.Children[i].proseTo >= to }); at < len(n.Children) {
			inner = n.Children[at]
		}
		if inner == nil || inner.proseFrom > from || inner.proseTo < to {
			return n
		}
		n = inner
	}
}

func (d *Document) squashed() string {
	if !d.Root.inProse {
		d.writeProse()
	}
	return d.prose
}

func (d *Document) writeProse() {
	d.proseSizes = slices.Grow(d.proseSizes[:0], len(d.Nodes))[:len(d.Nodes)]
	room := cmp.Or(len(d.prose)+len(d.prose)/16, 16*len(d.Nodes))
	d.prose = frozen(d.Root.appendProse(make([]byte, 0, room)))
}

// moveProse copies the text of a subtree that no patch has touched from the last index.
func (n *Node) moveProse(out []byte) []byte {
	d, shift := n.Doc, int32(len(out))-n.proseFrom
	out = append(out, d.prose[n.proseFrom:n.proseTo]...)
	for i, inner := range d.Nodes[n.Order:n.End] {
		inner.proseFrom, inner.proseTo = inner.proseFrom+shift, inner.proseTo+shift
		d.proseSizes[int(n.Order)+i] = inner.proseTo - inner.proseFrom
	}
	return out
}

func (n *Node) appendProse(out []byte) []byte {
	if n.inProse {
		return n.moveProse(out)
	}
	n.inProse = true
	n.proseFrom = int32(len(out))
	if n.IsInputButton() {
		out = AppendSquashed(out, n.Attr("value"))
	}
	for i, child := range n.Children {
		out = child.appendProse(AppendSquashed(out, n.TextBefore(i)))
	}
	if last := n.TextBefore(len(n.Children)); last != "" && !n.isCode() {
		out = AppendSquashed(out, last)
	}
	if n.Shadow != nil {
		out = n.Shadow.appendProse(out)
	}
	n.proseTo = int32(len(out))
	n.Doc.proseSizes[n.Order] = n.proseTo - n.proseFrom
	return out
}
