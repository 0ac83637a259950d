package fingerprint

import (
	"errors"
	"slices"
	"strings"
)

// Digest stands for a text in 18 bits: enough to recognise it on one page, far too few to give
// back a name, a token or an address. Zero stands for no text.
type Digest uint32

// Digests is a short list of them. It is written as three characters each.
type Digests []Digest

const (
	alphabet    = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	digestChars = 3
	digestMask  = 1<<(6*digestChars) - 1
	// digestSpan is how many bytes of a text count, so that a long one costs no more than a short one.
	digestSpan = 96
)

// digestOf ignores white space and the case of ASCII letters.
func digestOf(text string) Digest { return Digest(0).with(text) }

// with returns the digest of what d stands for, followed by text.
func (d Digest) with(text string) Digest {
	hash, counted := 2166136261^uint32(d), 0
	for i := 0; i < len(text) && counted < digestSpan; i++ {
		c := text[i]
		if c == 0xC2 && i+1 < len(text) && text[i+1] == 0xA0 { // a no-break space
			i++
		} else if c > ' ' {
			hash = (hash ^ uint32(c|0x20)) * 16777619
			counted++
		}
	}
	if counted == 0 {
		return d
	}
	return max(1, Digest(hash^hash>>15)&digestMask)
}

// add appends d unless it is zero or there already.
func (list Digests) add(d Digest) Digests {
	if d == 0 || slices.Contains(list, d) {
		return list
	}
	return append(list, d)
}

// Among counts those that the others have too.
func (list Digests) Among(others Digests) (count int) {
	for _, d := range list {
		if slices.Contains(others, d) {
			count++
		}
	}
	return count
}

// Only returns those that the others have too or, if shared is false, have not.
func (list Digests) Only(others Digests, shared bool) (kept Digests) {
	for _, d := range list {
		if slices.Contains(others, d) == shared {
			kept = append(kept, d)
		}
	}
	return kept
}

// At returns the i-th digest, or zero past the end.
func (list Digests) At(i int) Digest {
	if i < len(list) {
		return list[i]
	}
	return 0
}

// MarshalText implements encoding.TextMarshaler.
func (list Digests) MarshalText() ([]byte, error) {
	out := make([]byte, 0, digestChars*len(list))
	for _, d := range list {
		out = append(out, alphabet[d>>12&63], alphabet[d>>6&63], alphabet[d&63])
	}
	return out, nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (list *Digests) UnmarshalText(text []byte) error {
	if len(text)%digestChars != 0 || strings.Trim(string(text), alphabet) != "" {
		return errors.New("a list of digests is cut short or holds a stray character")
	}
	*list = nil
	for ; len(text) > 0; text = text[digestChars:] {
		var d Digest
		for _, c := range text[:digestChars] {
			d = d<<6 | Digest(strings.IndexByte(alphabet, c))
		}
		*list = append(*list, d)
	}
	return nil
}
