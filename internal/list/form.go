package list

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

// The features of the form model. Those of a clue count once for each clue in a selector.
var (
	formBias = FormSchema.define("bias", 2)

	ofTrait = [trait.Kinds]uint16{
		trait.TestID:    FormSchema.explained("test id", "test id", -0.1),
		trait.Meaning:   FormSchema.explained("microdata or role", "semantic attribute", -0.3),
		trait.Class:     FormSchema.explained("class", "class name", -0.45),
		trait.ID:        FormSchema.explained("id", "id", -0.4),
		trait.Stem:      FormSchema.explained("stem of a name", "stable part of a name", -0.7),
		trait.Value:     FormSchema.explained("attribute value", "attribute", -1.1),
		trait.Presence:  FormSchema.explained("attribute presence", "attribute", -1),
		trait.LinkShape: FormSchema.explained("shape of a link", "kind of link", -1.3),
		trait.Looks:     FormSchema.explained("styling", "styling class", -1.3),
		trait.Numbered:  FormSchema.explained("numbered name", "has a number that may change", -2.6),
		trait.Generated: FormSchema.explained("generated name", "looks generated", -2.8),
		trait.State:     FormSchema.explained("state", "changes with state", -3.2),
	}
	ofTag         = FormSchema.define("tag of an ancestor", -0.5)
	ofRegion      = FormSchema.explained("landmark or component", "page region", -0.5)
	ofTitle       = FormSchema.explained("inside a heading", "inside a heading", -0.05)
	ofColumn      = FormSchema.explained("column", "table column", -0.4)
	ofSlot        = FormSchema.explained("position in a row", "depends on position", -1.5)
	ofPlace       = FormSchema.explained("position in the page", "depends on position", -2.4)
	ofEdge        = FormSchema.explained("not first or last", "skips the first or last", -1.4)
	ofException   = FormSchema.explained("not that one", "leaves out one element", -3.5)
	ofNumber      = FormSchema.explained("is a number", "numbered links only", 0.5)
	ofPlainness   = FormSchema.explained("has no class", "leaves out marked lines", 0.2)
	ofFilled      = FormSchema.explained("has text", "skips empty ones", -0.8)
	ofWords       = FormSchema.explained("wording", "text", -1.8)
	ofHeading     = FormSchema.explained("after a caption", "follows its heading", -1.2)
	ofLabel       = FormSchema.explained("after its caption in a row", "follows its caption", -0.2)
	ofSibling     = FormSchema.explained("after a sibling", "follows a sibling", -0.9)
	ofPart        = FormSchema.explained("has a part", "told apart by its content", -0.9)
	negated       = FormSchema.explained("negated", "leaves out look-alikes", -0.5)
	negatedIntent = FormSchema.define("negates an advert, heading or control", 0.5)
	compoundName  = FormSchema.define("compound name", 0.1)
	layoutName    = FormSchema.define("layout name", -0.15)
	ofAncestor    = FormSchema.define("log height of a clue", -0.1)

	ownName     = FormSchema.define("members are named", 0.9)
	someName    = FormSchema.define("rests on a name", 0.8)
	nameHeight  = FormSchema.define("log height of the nearest name", -0.25)
	groupName   = FormSchema.define("group is named", 0.6)
	bareSubject = FormSchema.define("log height of the nearest clue", -0.5)
	nestable    = FormSchema.define("bare tag that nests, at any depth", -0.4)
	adrift      = FormSchema.define("no name, and no clue to the group", -1.2)
	childSteps  = FormSchema.define("child steps", -0.14)
	throughList = FormSchema.define("child steps above the group", -0.25)
	roomy       = FormSchema.define("log of text around the members", -0.1)
	spare       = FormSchema.define("has a spare clue", -0.1)
	long        = FormSchema.define("length, in 40s", -0.3)
)

// draft is a selector made of clues, which describes a set exactly on the sample.
type draft struct {
	clues    []*clue
	features linear.Features
	logOdds  float64
}

func (p *pool) draftOf(clues []*clue, hasSpare bool, m *Model) draft {
	features := append(make(linear.Features, 0, 16), feature(formBias, 1))
	chain, length, nearest, groupNamed := 0, len(p.nodes[0].Tag), math.MaxInt, false
	lowest := maxHeight
	var outermost *clue
	for _, c := range clues {
		features, length = append(features, c.features...), length+c.length
		if lowest = min(lowest, c.height); !c.loose {
			chain = max(chain, c.height)
		}
		if c.name != "" {
			nearest, groupNamed = min(nearest, c.height), groupNamed || c.height >= p.groupHeight()
		}
		if outermost == nil || c.node.Depth < outermost.node.Depth {
			outermost = c
		}
	}
	add := func(condition bool, index uint16, value float64) {
		if condition && value != 0 {
			features = append(features, feature(index, value))
		}
	}
	add(nearest == 0, ownName, 1)
	add(nearest < math.MaxInt, someName, 1)
	add(nearest < math.MaxInt, nameHeight, math.Log1p(float64(nearest)))
	add(groupNamed, groupName, 1)
	add(lowest > 1, bareSubject, math.Log(float64(min(lowest, p.groupHeight()+1))))
	add(nearest == math.MaxInt && (outermost == nil || outermost.height < p.groupHeight()), adrift, 1)
	add(chain == 0 && nearest > 0 && slices.Contains([]string{"div", "span", "li"}, p.nodes[0].Tag), nestable, 1)
	add(true, childSteps, float64(chain))
	add(chain > p.groupHeight(), throughList, float64(chain-p.groupHeight()))
	add(hasSpare, spare, 1)
	add(true, long, float64(length+6*chain)/40)
	if outermost != nil {
		add(true, roomy, max(0, math.Log(float64(len(outermost.node.Squashed())+1)/float64(len(p.group.Squashed())+1))))
	}
	return draft{clues, features, m.Form.Sum(features)}
}

// groupHeight is the number of levels from an example up to the examples' group.
func (p *pool) groupHeight() int { return int(p.nodes[0].Depth - p.group.Depth) }

// selector joins the clues: those of the chain by child steps, and the loose ones before them.
// A lean one leaves out the tags that a name makes needless.
func (p *pool) selector(d draft, lean bool) selector.Selector {
	clues := slices.Clone(d.clues)
	order.Falling(clues, func(each *clue) int { return each.height })
	var steps []selector.Step
	for ; len(clues) > 0 && clues[0].loose; clues = clues[1:] {
		steps = append(append(steps, clues[0].before...), clues[0].step)
	}
	top := 0
	if len(clues) > 0 {
		top = clues[0].height
	}
	for height := top; height >= 0; height-- {
		step, named := selector.Tagged(p.levels[height].nodes[0]), false
		if height < top {
			step.Axis = selector.Child
		}
		for ; len(clues) > 0 && clues[0].height == height; clues = clues[1:] {
			step, named = step.With(clues[0].step.Preds...), named || clues[0].name != ""
			if clues[0].step.Axis != selector.Descendant {
				steps, step.Axis = append(steps, clues[0].before...), clues[0].step.Axis
			}
		}
		order.Rising(step.Preds, func(each selector.Pred) selector.Kind { return each.Kind })
		if lean && named && len(step.Preds) == 1 && step.Axis <= selector.Child {
			step.Tag = ""
		}
		steps = append(steps, step)
	}
	return selector.Of(steps...)
}

func (d draft) ranked(s selector.Selector) selector.Ranked {
	r := selector.Ranked{Selector: s, Score: linear.Chance(d.logOdds), Anchor: "structure"}
	for _, f := range d.features {
		if reason := FormSchema.reasons[f.Index]; reason != "" && !slices.Contains(r.Reasons, reason) {
			r.Reasons = append(r.Reasons, reason)
		}
	}
	if len(r.Reasons) == 0 {
		r.Reasons = []string{"tag name"}
	}
	nearest := math.MaxInt
	for _, c := range d.clues {
		if c.name != "" && c.height < nearest {
			r.Anchor, nearest = strings.ToLower(c.name), c.height
		}
	}
	return r
}
