package dom

import (
	"slices"
	"strings"
)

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
	list := d.byAttr[name]
	if list == nil {
		return nil
	}
	if list.byValue == nil {
		all := d.WithAttr(name)
		list.byValue = make(postings, len(all))
		for _, n := range all {
			list.byValue.add(n.Attr(name), n, false)
		}
	}
	return list.byValue[value].current(func(n *Node) bool {
		now, present := n.Lookup(name)
		return present && now == value
	})
}

// WithAttrPart returns the elements whose attribute contains part, which is not empty. It searches
// a copy of all the values in one piece, which is many times quicker than visiting each element.
func (d *Document) WithAttrPart(name, part string) []*Node {
	all := d.WithAttr(name)
	if len(all) == 0 {
		return nil
	}
	list := d.byAttr[name]
	if list.values == nil {
		list.values = joinValues(all, name)
	}
	var found []*Node
	ends, last := list.values.ends, -1
	for at := range occurrences(list.values.text, part) {
		if i, _ := slices.BinarySearch(ends, int32(at+1)); i != last && at+len(part) <= int(ends[i]) {
			found, last = append(found, all[i]), i
		}
	}
	return found
}

type joinedValues struct {
	text string
	ends []int32
}

func joinValues(nodes []*Node, name string) *joinedValues {
	values, ends, end := make([]string, len(nodes)), make([]int32, len(nodes)), 0
	for i, n := range nodes {
		values[i] = n.Attr(name)
		end += len(values[i])
		ends[i] = int32(end)
	}
	return &joinedValues{strings.Join(values, ""), ends}
}

type postings map[string]*posting

// A patch only appends to a posting list or marks it. The list is put right when it is next read.
type posting struct {
	nodes []*Node
	// byValue splits an attribute's list, from the first time that a value is asked for.
	byValue postings
	values  *joinedValues
	// unplaced counts the nodes at the end that patches have added.
	unplaced int32
	// thinned says that some nodes may no longer belong.
	thinned bool
	// tally is where the builder counts siblings of one tag.
	tally int32
}

func (p postings) add(key string, n *Node, patching bool) *posting {
	list := p[key]
	if list == nil {
		list = &posting{}
		p[key] = list
	}
	list.nodes = append(list.nodes, n)
	if patching {
		list.unplaced++
	}
	return list
}

func (p postings) thin(key string) *posting {
	list := p[key]
	if list != nil {
		list.thinned = true
	}
	return list
}

func (list *posting) current(belongs func(*Node) bool) []*Node {
	if list == nil {
		return nil
	}
	if list.thinned || list.unplaced > 0 {
		list.repair(belongs)
	}
	return slices.Clip(list.nodes)
}

func (list *posting) repair(belongs func(*Node) bool) {
	cut := len(list.nodes) - int(list.unplaced)
	placed, added := list.nodes[:cut], list.nodes[cut:]
	if list.thinned {
		isGone := func(n *Node) bool { return n.detached || n.restated && !belongs(n) }
		placed, added = slices.DeleteFunc(placed, isGone), slices.DeleteFunc(added, isGone)
	}
	*list = posting{nodes: Merge(placed, Sort(added)), byValue: list.byValue}
}
