package rank

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// A union of two selectors with different anchors holds while either does. If they come to
// disagree it matches two elements, which is loud; so it is never wrong where its parts are not.
const (
	// sharedFate is the chance that the sturdier part is lost too when the other is.
	sharedFate = 0.25
	// leastGain is what a union must add to be worth the reading.
	leastGain  = 0.005
	unionParts = 4
)

// unions returns the best union that each dialect can say. The options are best first.
func unions(options []option) []option {
	var all []option
	for _, dialect := range []syntaxes{inCSS, inPlaywright, inXPath} {
		var parts []*option
		var alone float64
		for i := range options {
			o := &options[i]
			if o.can&dialect == 0 {
				continue
			}
			if alone = max(alone, o.worth()); !o.steady {
				continue
			}
			at := slices.IndexFunc(parts, func(part *option) bool { return part.basis == o.basis && part.anchor == o.anchor })
			if at < 0 && len(parts) < unionParts {
				parts = append(parts, o)
			} else if at >= 0 && o.worthAsPart() > parts[at].worthAsPart() {
				parts[at] = o
			}
		}
		var best option
		for i, a := range parts {
			for _, b := range parts[i+1:] {
				if both := unionOf(a, b); areIndependent(a, b) && both.worth() > alone+leastGain && (best.Evidence == nil || both.worth() > best.worth()) {
					best = both
				}
			}
		}
		if best.Evidence != nil && !slices.ContainsFunc(all, func(o option) bool { return o.parts == best.parts }) {
			all = append(all, best.joined())
		}
	}
	return all
}

// worthAsPart favours the strict over the lenient: the other part makes up for a miss, but not for a clash.
func (o *option) worthAsPart() float64 {
	return -o.clash - sharedFate*(1-o.right-o.clash) - excessCharCost*float64(o.chars)
}

// isSteady reports whether the selector is free of positions and of names that pass from one
// element to another, either of which would make a union ambiguous.
func (e *Evidence) isSteady() bool {
	return !e.positional && !e.isVague() && !e.onTestIDs && !slices.ContainsFunc(e.Features, func(f linear.Feature) bool {
		return slices.Contains([]feature{numbered, generated, utility, figures}, f.Index)
	})
}

func areIndependent(a, b *option) bool {
	return a.basis != b.basis && a.anchor != b.anchor && !covers(a.Selector.Steps, b.Selector.Steps) && !covers(b.Selector.Steps, a.Selector.Steps)
}

// covers reports whether wide is the bare tag that narrow ends in, and so matches all that it ever can.
func covers(wide, narrow []selector.Step) bool {
	return len(wide) == 1 && len(wide[0].Preds) == 0 && wide[0].Tag == narrow[len(narrow)-1].Tag
}

// sharesStart reports whether both paths begin at the same ancestor, and so fall with it.
func sharesStart(a, b []selector.Step) bool {
	return len(a) > 1 && len(b) > 1 && a[0].Tag == b[0].Tag && slices.EqualFunc(a[0].Preds, b[0].Preds, func(x, y selector.Pred) bool { return x.Value == y.Value })
}

func unionOf(a, b *option) option {
	clash := 1 - (1-a.clash)*(1-b.clash)
	lost := sharedFate * min(1-a.right-a.clash, 1-b.right-b.clash)
	if sharesStart(a.Selector.Steps, b.Selector.Steps) {
		lost *= 2
	}
	return option{Evidence: a.Evidence, parts: [2]*Evidence{a.Evidence, b.Evidence}, right: 1 - clash - max(lost, 0), clash: clash, chars: a.chars + b.chars + 2}
}

func (o option) joined() option {
	a, b := o.parts[0], o.parts[1]
	o.Evidence = &Evidence{
		Selector: selector.Selector{Steps: a.Selector.Steps, Or: [][]selector.Step{b.Selector.Steps}},
		Features: slices.Concat(a.Features, b.Features), anchor: "either",
	}
	return o
}
