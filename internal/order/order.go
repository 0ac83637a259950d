// Package order sorts by a number. Each element type given to package slices' sorts adds about
// 25 KB to a WebAssembly module, and this shares one.
package order

import (
	"cmp"
	"slices"
)

// Number is what an element can be sorted by.
type Number interface {
	~int | ~int32 | ~uint8 | ~float32 | ~float64
}

// Rising sorts by a key that is asked for once for each element. Ties keep their order.
func Rising[T any, Key Number](list []T, key func(T) Key) {
	places := make([]place, len(list))
	for i, element := range list {
		places[i] = place{float64(key(element)), i}
	}
	sorted := inOrder(places)
	// Each cycle of the permutation turns in place, since the elements may be large.
	for start := range sorted {
		for at := start; sorted[at].index != at; {
			from := sorted[at].index
			if sorted[at].index = at; from != start {
				list[at], list[from] = list[from], list[at]
				at = from
			}
		}
	}
}

// Falling is Rising with the greatest key first.
func Falling[T any, Key Number](list []T, key func(T) Key) {
	Rising(list, func(element T) float64 { return -float64(key(element)) })
}

type place struct {
	key   float64
	index int
}

// inOrder sorts pointers, because all sorts of pointers are one piece of code.
func inOrder(places []place) []*place {
	sorted := make([]*place, len(places))
	for i := range places {
		sorted[i] = &places[i]
	}
	slices.SortFunc(sorted, func(a, b *place) int { return cmp.Or(cmp.Compare(a.key, b.key), a.index-b.index) })
	return sorted
}
