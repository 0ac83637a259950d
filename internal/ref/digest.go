package ref

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
)

// digests remembers the elements that have been hashed, since many refs share each row.
type digests map[*dom.Node]digest

// digest is an FNV-1a hash. It is stored, so it must be the same in every process.
type digest uint64

const blank digest = 14695981039346656037

func (d digest) mix(value uint64) digest { return (d ^ digest(value)) * 1099511628211 }

// with adds the text without its white space, and so adds nothing for a blank one.
func (d digest) with(text string) digest {
	before := d
	for i := range len(text) {
		if text[i] > ' ' {
			d = d.mix(uint64(text[i]))
		}
	}
	if d == before {
		return d
	}
	return d.mix(0)
}

func (known digests) of(doc *dom.Document, row Row) digest {
	if row.ID == 0 {
		return 0
	}
	n, sum := doc.Node(row.ID), blank
	for offset := -row.Reach; offset <= row.Reach; offset++ {
		if part := n.Sibling(offset); part != nil {
			if _, done := known[part]; !done {
				known[part] = blank.withContent(part)
			}
			if sum = sum.mix(uint64(known[part])); row.Flat {
				sum = sum.with(n.Parent.TextBefore(int(part.Index))).with(n.Parent.TextBefore(int(part.Index) + 1))
			}
		}
	}
	return sum
}

// withContent adds the words and keys of a subtree, without what changes of its own accord or by typing.
func (d digest) withContent(n *dom.Node) digest {
	for _, attr := range n.Attrs {
		if isKey(attr.Name) {
			d = d.with(attr.Value)
		}
	}
	if n.Editable() || n.Tag == "textarea" {
		return d
	}
	aria.Content(n, func(text string) { d = d.with(text) }, func(child *dom.Node) {
		if !isLive(child) {
			d = d.withContent(child)
		}
	})
	return d
}

func isLive(n *dom.Node) bool {
	return (n.Tag == "output" || n.Has("role")) && slices.Contains([]string{"status", "timer"}, aria.Role(n))
}

func isKey(attribute string) bool {
	return slices.Contains([]string{"href", "alt", "aria-label", "aria-rowindex", "aria-posinset"}, attribute) ||
		strings.HasSuffix(attribute, "id") && !strings.HasSuffix(attribute, "valid") ||
		strings.HasSuffix(attribute, "key") || strings.HasPrefix(attribute, "data-") && strings.HasSuffix(attribute, "index")
}

// linkOf digests where a link leads, which may hold a token. It is 0 for no link.
func linkOf(n *dom.Node) digest { return blank ^ blank.with(n.Attr("href")) }
