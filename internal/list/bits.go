package list

import (
	"math/bits"
	"slices"
)

// set is a subset of a pool's sample.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s set) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s set) and(other set) set {
	out := slices.Clone(s)
	for i := range out {
		out[i] &= other[i]
	}
	return out
}

func (s set) without(other set) set {
	out := slices.Clone(s)
	for i := range out {
		out[i] &^= other[i]
	}
	return out
}

func (s set) include(other set) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s set) within(other set) bool {
	for i := range s {
		if s[i]&^other[i] != 0 {
			return false
		}
	}
	return true
}

// common counts the elements that are in both sets.
func (s set) common(other set) (count int) {
	for i := range s {
		count += bits.OnesCount64(s[i] & other[i])
	}
	return count
}

// first returns the least element of a set, or -1.
func (s set) first() int {
	for i, word := range s {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// key is the same for equal sets, and all but surely differs for others.
func (s set) key() (key uint64) {
	for _, word := range s {
		key = mix(key + word)
	}
	return key
}

func mix(x uint64) uint64 {
	x = (x + 1) * 0x9E3779B97F4A7C15
	return (x ^ x>>29) * 0xBF58476D1CE4E5B9
}
