package fingerprint

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

const (
	maxRivals = 4
	// maxTwinRivals leaves room among the rivals for other kinds of look-alike.
	maxTwinRivals = 3
	// keyTwins is how many twins on each side a key is tried against.
	keyTwins = 6
)

// Mark describes n and its look-alikes.
func (r Reader) Mark(n *dom.Node) Mark {
	twins := r.Twins(n)
	mark := Mark{Look: r.Look(n), Place: PlaceOf(n, twins), Self: r.Self(n), Twins: len(twins) - 1, Rank: dom.FirstFrom(twins, n.Order)}
	if run := FirstRun(n); run != 0 {
		mark.Run = Digests{run}
	}
	if r.Kind == List {
		return mark
	}
	if r.Kind == Element {
		mark.Key = keyOf(n, mark.Record, twins)
	} else if mark.Twins > 0 && followsCaption(n) {
		mark.Key = Digests{mark.Before.At(0)}
	}
	rivals := appendNearest(nil, twins, n, maxTwinRivals)
	for _, rival := range appendNearest(rivals, r.kin(n), n, maxRivals) {
		mark.Rivals = append(mark.Rivals, Rival{Self: r.Self(rival), Place: PlaceOf(rival, twins)})
	}
	return mark
}

// The places in Mark.Self and Rival.Self.
const (
	SelfText = iota
	SelfTag
	// SelfNames covers what may tell it from a twin without looking around: its link and its plain names.
	SelfNames
)

// Self returns a short form of what n is by itself.
func (r Reader) Self(n *dom.Node) Digests {
	self := Digests{SelfTag: digestOf(n.Tag), SelfNames: 0}
	if r.Kind == Element {
		address := volatile.SplitURL(Address(n))
		self[SelfText], self[SelfNames] = WordingOf(n), digestOf(address.Path).with(address.Rest)
	}
	for _, name := range [...]string{n.Attr("id"), n.Attr("name"), r.TestID(n)} {
		if volatile.Name(name) == volatile.Plain {
			self[SelfNames] = self[SelfNames].with(name)
		}
	}
	if kind := n.InputType(); kind == "radio" || kind == "checkbox" {
		self[SelfNames] = self[SelfNames].with(n.Attr("value"))
	}
	return self
}

// keyOf returns the runs of n's record that those of its nearest twins lack.
func keyOf(n *dom.Node, record Digests, twins []*dom.Node) Digests {
	key := record
	for _, twin := range around(twins, n, keyTwins) {
		if len(key) > 0 && !twin.Contains(n) && !n.Contains(twin) {
			key = key.Only(recordRuns(twin, twins), false)
		}
	}
	return key
}

// followsCaption reports whether the text before n says what n holds, as in a list of facts.
func followsCaption(n *dom.Node) bool {
	for n.Index == 0 && n.ParentElement() != nil && digestOf(n.Parent.TextBefore(0)) == 0 {
		n = n.Parent
	}
	text, previous := n.Parent.TextBefore(int(n.Index)), n.Sibling(-1)
	if digestOf(text) == 0 && previous != nil {
		if text = previous.Squashed(); text != "" && (previous.Tag == "dt" || previous.Tag == "th" || previous.Tag == "label") {
			return true
		}
	}
	return strings.HasSuffix(strings.TrimSpace(text), ":")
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
		name := n.Attr("name")
		return other.InputType() == n.InputType() && (other.Attr("name") == name || volatile.Name(name) != volatile.Plain)
	}
	if class != "" {
		return other.Attr("class") == class
	}
	return other.End-other.Order == n.End-n.Order && Address(other) == Address(n)
}

var wordedTags = []string{"a", "button", "h1", "h2", "h3", "h4", "p", "li", "span"}

// kin returns the elements that share n's text, address or names or that show as little of
// themselves as it does.
func (r Reader) kin(n *dom.Node) (kin []*dom.Node) {
	if r.Kind != Element {
		return nil
	}
	if n.IsFrame() || n.Tag == "input" {
		kin = append(kin, around(n.Doc.WithTag(n.Tag), n, 2*maxRivals)...)
	}
	if text := n.Squashed(); text != "" {
		for _, tag := range wordedTags {
			if tag == n.Tag {
				continue
			}
			for _, other := range n.Doc.WithTag(tag) {
				if other.Squashed() == text {
					kin = append(kin, other)
				}
			}
		}
	}
	for _, name := range append([]string{"href", "src", "name"}, r.Settings.TestIDs()...) {
		if value := n.Attr(name); len(value) > 1 {
			kin = append(kin, around(n.Doc.WithAttrValue(name, value), n, 2*maxRivals)...)
		}
	}
	return dom.Sort(kin)
}

// around returns the part of a pool in document order that is within some places of n.
func around(pool []*dom.Node, n *dom.Node, places int) []*dom.Node {
	at := dom.FirstFrom(pool, n.Order)
	return pool[max(0, at-places):min(len(pool), at+places+1)]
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
