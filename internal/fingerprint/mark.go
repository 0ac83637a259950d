package fingerprint

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

const (
	maxRivals = 4
	// maxTwinRivals leaves room among the rivals for other kinds of look-alike.
	maxTwinRivals = 3
)

// Mark describes n and its look-alikes.
func (r Reader) Mark(n *dom.Node) Mark {
	twins := r.Twins(n)
	mark := Mark{Look: r.Look(n), Place: PlaceOf(n, twins), Twins: len(twins) - 1, Rank: dom.FirstFrom(twins, n.Order)}
	if run := FirstRun(n); run != 0 {
		mark.Run = Digests{run}
	}
	if r.Kind == List {
		return mark
	}
	rivals := appendNearest(nil, twins, n, maxTwinRivals)
	for _, rival := range appendNearest(rivals, r.kin(n), n, maxRivals) {
		mark.Rivals = append(mark.Rivals, Rival{Self: r.self(rival), Place: PlaceOf(rival, twins)})
	}
	return mark
}

// Self returns what a Rival holds of an element itself.
func (l *Look) Self() Digests { return Digests{l.Wording.At(0), digestOf(l.Tag)} }

func (r Reader) self(n *dom.Node) Digests {
	look := Look{Tag: n.Tag}
	if r.Kind == Element {
		look.Wording = Digests{WordingOf(n)}
	}
	return look.Self()
}

// Twins returns the elements that cannot be told from n by looking at them, n among them.
func (r Reader) Twins(n *dom.Node) []*dom.Node {
	var twins []*dom.Node
	text, label, class := n.Squashed(), StatedLabel(n), n.Attr("class")
	for _, other := range n.Doc.WithTag(n.Tag) {
		var same bool
		switch {
		case r.Kind != Element:
			same = len(other.Classes) == len(n.Classes) && other.Parent.Tag == n.Parent.Tag && other.Attr("class") == class &&
				(class != "" || other.Parent.Attr("class") == n.Parent.Attr("class"))
		case text != "":
			same = other.Squashed() == text
		default:
			same = other.Squashed() == "" && sameBlank(n, other, label, class)
		}
		if same {
			twins = append(twins, other)
		}
	}
	return twins
}

// sameBlank compares two elements without text by the best thing that n has.
func sameBlank(n, other *dom.Node, label, class string) bool {
	if label != "" {
		return StatedLabel(other) == label
	}
	if n.Tag == "input" {
		return other.InputType() == n.InputType()
	}
	if class != "" {
		return other.Attr("class") == class
	}
	return other.End-other.Order == n.End-n.Order && Address(other) == Address(n)
}

// kin returns the elements that share n's text or address without being its twins.
func (r Reader) kin(n *dom.Node) (kin []*dom.Node) {
	if r.Kind != Element {
		return nil
	}
	if text := n.Squashed(); text != "" {
		for _, tag := range []string{"a", "button", "h1", "h2", "h3", "h4", "p", "li", "span"} {
			for _, other := range n.Doc.WithTag(tag) {
				if other.Squashed() == text {
					kin = append(kin, other)
				}
			}
		}
	}
	for _, name := range []string{"href", "src"} {
		if value := n.Attr(name); len(value) > 1 {
			kin = append(kin, n.Doc.WithAttrValue(name, value)...)
		}
	}
	return dom.Sort(kin)
}

// appendNearest fills chosen up to limit from a pool in document order, going outward from n. It
// passes over what wraps, or lies in, n or one already chosen.
func appendNearest(chosen, pool []*dom.Node, n *dom.Node, limit int) []*dom.Node {
	at := dom.FirstFrom(pool, n.Order)
	for distance := 0; len(chosen) < limit && distance < 4*maxRivals; distance++ {
		for _, i := range [2]int{at + distance, at - distance - 1} {
			if i < 0 || i >= len(pool) || len(chosen) == limit {
				continue
			}
			nested := func(other *dom.Node) bool { return other.Contains(pool[i]) || pool[i].Contains(other) }
			if !nested(n) && !slices.ContainsFunc(chosen, nested) {
				chosen = append(chosen, pool[i])
			}
		}
	}
	return chosen
}

// Take returns the fingerprint, without frames, of an element or of a list's members in document order.
func (r Reader) Take(members []*dom.Node) *Fingerprint {
	taken := &Fingerprint{Version: Version, Kind: r.Kind, Mark: r.Mark(members[0])}
	if r.Kind == List {
		taken.Members = SetOf(members)
	}
	return taken
}
