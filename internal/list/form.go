package list

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// draft is a selector made of clues, which describes a set exactly on the sample.
type draft struct {
	clues    []*clue
	features linear.Features
	logOdds  float64
	// anchor is the nearest name that it rests on.
	anchor string
}

func (p *pool) draftOf(clues []*clue, hasSpare bool) *draft {
	d := &draft{clues: clues, features: make(linear.Features, 0, 24), anchor: "structure"}
	group, tag := p.groupHeight(), p.nodes[0].Tag
	length, lowest, nearest, groupNamed := len(tag), maxHeight, maxHeight, false
	var outermost *clue
	for _, c := range clues {
		d.features, length, lowest = append(d.features, c.features...), length+c.length, min(lowest, c.height)
		if c.name != "" && c.height < nearest {
			d.anchor, nearest = c.name, c.height
		}
		groupNamed = groupNamed || c.name != "" && c.height >= group
		if outermost == nil || c.node.Depth < outermost.node.Depth {
			outermost = c
		}
	}
	named, chain := nearest < maxHeight, chainHeight(clues...)
	add := func(condition bool, s signs, value float64) {
		if condition && value > 0 {
			d.features = s.appendTo(d.features, value)
		}
	}
	add(true, formBias|when(hasSpare, spare)|when(nearest == 0, ownName)|when(named, someName)|when(groupNamed, groupName), 1)
	add(named, nameHeight, math.Log(float64(nearest+1)))
	add(lowest > 1, bareSubject, math.Log(float64(min(lowest, group+1))))
	add(!named && (outermost == nil || outermost.height < group), adrift, 1)
	add(chain == 0 && nearest > 0 && slices.Contains(nestingTags, tag), nestable, 1)
	add(true, childSteps, float64(chain))
	add(true, throughList, float64(chain-group))
	add(true, long, float64(length+6*chain)/40)
	if outermost != nil {
		add(true, roomy, math.Log(float64(len(outermost.node.Squashed())+1)/float64(len(p.group.Squashed())+1)))
	}
	d.logOdds = p.model.Form.Sum(d.features)
	return d
}

var nestingTags = []string{"div", "span", "li"}

// groupHeight is the number of levels from an example up to the examples' group.
func (p *pool) groupHeight() int { return int(p.nodes[0].Depth - p.group.Depth) }

// selector joins the clues: those of the chain by child steps, and the loose ones before them.
// A lean one leaves out the tags that a name makes needless.
func (p *pool) selector(d *draft, lean bool) selector.Selector {
	clues := slices.Clone(d.clues)
	order.Falling(clues, func(each *clue) float64 { return float64(each.height) })
	var steps []selector.Step
	for ; len(clues) > 0 && clues[0].loose; clues = clues[1:] {
		steps = append(steps, clues[0].path...)
	}
	top := chainHeight(clues...)
	for height := top; height >= 0; height-- {
		step, named := selector.Tagged(p.levels[height].nodes[0]), false
		if height < top {
			step.Axis = selector.Child
		}
		for ; len(clues) > 0 && clues[0].height == height; clues = clues[1:] {
			c := clues[0]
			step.Preds, named = append(step.Preds, c.step().Preds...), named || c.name != ""
			if c.isLed() {
				steps, step.Axis = append(steps, c.path[:len(c.path)-1]...), c.step().Axis
			}
		}
		if len(step.Preds) > 1 {
			order.Rising(step.Preds, func(each selector.Pred) selector.Kind { return each.Kind })
		} else if lean && named && len(step.Preds) == 1 && step.Axis <= selector.Child {
			step.Tag = ""
		}
		steps = append(steps, step)
	}
	return selector.Of(steps...)
}

// Form is a selector for a reading, with what the form model saw of it.
type Form struct {
	selector.Ranked
	Features linear.Features
}

func (d *draft) form(s selector.Selector) *Form {
	var reasons []string
	for _, f := range d.features {
		reasons = withNew(reasons, FormSchema.reason(f.Index))
	}
	if reasons == nil {
		reasons = []string{"tag name"}
	}
	return &Form{selector.Ranked{Selector: s, Score: linear.Chance(d.logOdds), Reasons: reasons, Anchor: strings.ToLower(d.anchor)}, d.features}
}

// withNew appends a text unless it is empty or there already.
func withNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}
