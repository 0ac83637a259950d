package dom

import "slices"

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

// Keep returns a new list of the nodes that are wanted.
func Keep(nodes []*Node, wanted func(*Node) bool) []*Node {
	var kept []*Node
	for _, n := range nodes {
		if wanted(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// Merge returns the nodes of two lists in document order, each once. It may return one of them.
func Merge(a, b []*Node) []*Node {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 {
		return a
	}
	merged := make([]*Node, 0, len(a)+len(b))
	for _, n := range b {
		at := Seek(a, n.Order)
		if merged, a = append(merged, a[:at]...), a[at:]; len(a) == 0 || a[0] != n {
			merged = append(merged, n)
		}
	}
	return append(merged, a...)
}
