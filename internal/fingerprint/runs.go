package fingerprint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// A page reads as a sequence of runs: the stretches of text between tags, and the names of the
// images and fields that stand among them. The runs beside an element outlast most changes of markup.

// Run is one of them, at the Order of a node that it touches.
type Run struct {
	Digest Digest
	Order  int32
	// counter marks a number of up to three digits.
	counter bool
}

// reach is how many nodes are passed in search of an element's neighbours.
const reach = 120

// walk collects runs in one direction, until it has enough or has passed too many nodes.
type walk struct {
	runs        []Run
	want, nodes int
	backward    bool
	skip        *dom.Node
}

// Runs returns all runs of a document, in order.
func Runs(doc *dom.Document) []Run {
	w := walk{runs: make([]Run, 0, len(doc.Nodes)), want: 3 * len(doc.Nodes), nodes: len(doc.Nodes) + 1}
	w.inside(doc.Root)
	return w.runs
}

// FirstRun returns the first run inside n, or zero.
func FirstRun(n *dom.Node) Digest {
	w := walk{want: 1, nodes: reach}
	w.inside(n)
	return w.digests().At(0)
}

// beside returns the runs on one side of n, nearest first.
func beside(n *dom.Node, backward bool) Digests {
	w := walk{runs: make([]Run, 0, neighbours), want: neighbours, nodes: reach, backward: backward}
	for ; n.Parent != nil && !w.done(); n = n.Parent {
		slot := 2*int(n.Index) + 1
		if !n.IsElement() {
			slot = -1
		}
		w.slots(n.Parent, slot+w.step())
	}
	return w.digests()
}

func (w *walk) digests() (list Digests) {
	if len(w.runs) > 0 {
		list = make(Digests, len(w.runs))
	}
	for i, run := range w.runs {
		list[i] = run.Digest
	}
	return list
}

func (w *walk) done() bool { return len(w.runs) >= w.want || w.nodes <= 0 }

func (w *walk) step() int {
	if w.backward {
		return -1
	}
	return 1
}

var (
	silentTags = []string{"head", "script", "style", "noscript", "svg"}
	// namedTags are a run each, by their name.
	namedTags = []string{"img", "input", "textarea", "select", "iframe"}
)

func (w *walk) inside(n *dom.Node) {
	if w.nodes--; n == w.skip {
		return
	}
	switch {
	case slices.Contains(silentTags, n.Tag):
	case slices.Contains(namedTags, n.Tag):
		if n.InputType() != "hidden" {
			w.add(cmp.Or(WordingOf(n), digestOf(cmp.Or(StatedLabel(n), n.Attr("name"))), LeafOf(Address(n))), n.Order)
		}
	default:
		before := len(w.runs)
		if w.backward {
			w.slots(n, 2*len(n.Children))
		} else {
			w.slots(n, -1)
		}
		if len(w.runs) == before && (n.Tag == "a" || n.Tag == "button") && !w.done() {
			w.add(cmp.Or(digestOf(StatedLabel(n)), LeafOf(Address(n))), n.Order)
		}
	}
}

// slots visits the content of n from a slot on. Slot -1 is the shadow root, odd slots are the
// children, and even ones the texts around them.
func (w *walk) slots(n *dom.Node, slot int) {
	for ; slot >= -1 && slot <= 2*len(n.Children) && !w.done(); slot += w.step() {
		switch {
		case slot < 0:
			if n.Shadow != nil {
				w.inside(n.Shadow)
			}
		case slot%2 == 1:
			w.inside(n.Children[slot/2])
		default:
			if text := n.TextBefore(slot / 2); text != "" && text != dom.Withheld {
				order := n.Order
				if slot > 0 {
					order = n.Children[slot/2-1].End - 1
				}
				if d := digestOf(text); d != 0 {
					w.runs = append(w.runs, Run{d, order, isCounter(text)})
				}
			}
		}
	}
}

func (w *walk) add(d Digest, order int32) {
	if d != 0 {
		w.runs = append(w.runs, Run{Digest: d, Order: order})
	}
}

func isCounter(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) <= 4 && strings.Trim(text, "0123456789.#") == ""
}
