package rank

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/propose"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// Evidence is what the models see of one draft.
type Evidence struct {
	Selector selector.Selector
	Features linear.Features
	// quotesContent is set if it rests on the target's own text or link.
	quotesContent bool
	// onTestIDs is set if it rests on lasting test ids alone.
	onTestIDs bool
	// testIDRank adds up the places of its test ids in the settings.
	testIDRank int
	anchor     string
	// positional is set if it counts siblings or matches.
	positional bool
	// basis is the feature of what it tests in the target itself.
	basis feature
}

// describer turns selectors into features, by their form and by what the page shows of them.
type describer struct {
	m                  *match.Matcher
	target             *dom.Node
	isButton, isInMenu bool
	settings           *settings.Settings
	caption            string
	forms              map[*selector.Pred]volatile.Form

	*Evidence
	slab linear.Features
}

func newDescriber(m *match.Matcher, target *dom.Node, s *settings.Settings) *describer {
	return &describer{
		m: m, target: target, settings: s, isButton: aria.Role(target) == "button", isInMenu: isInside(target, "nav") || isInside(target, "header"),
		caption: propose.LeadingCaption(target), forms: map[*selector.Pred]volatile.Form{},
	}
}

func (d *describer) describe(draft propose.Draft, into *Evidence) {
	const roomy = 32
	if cap(d.slab) < roomy {
		d.slab = make(linear.Features, 0, 16*roomy)
	}
	*into = Evidence{Selector: draft.Selector, Features: d.slab, onTestIDs: draft.Selector.Nth == 0, positional: draft.Selector.Nth != 0}
	d.Evidence = into
	d.add(bias)
	d.addIf(d.target.Tag == "a", onLink)
	d.addIf(d.isInMenu, inMenu)
	for _, path := range draft.Selector.Paths() {
		for i := range path {
			d.step(&path[i], i == len(path)-1)
			d.addIf(path[i].Axis == selector.NextAlike && i > 0 && path[i].Tag == path[i-1].Tag, likeLabel)
		}
	}
	d.shape(draft)
	d.slab, into.Features = into.Features[len(into.Features):], slices.Clip(into.Features)
}

func (d *describer) add(f feature) { d.addValue(f, 1) }

func (d *describer) addIf(condition bool, f feature) {
	if condition {
		d.add(f)
	}
}

func (d *describer) addValue(f feature, value float64) {
	if value != 0 {
		d.Features = append(d.Features, linear.Feature{Index: f, Value: float32(value)})
	}
}

func (d *describer) addTest(f feature, own bool) {
	d.add(f)
	if own {
		d.add(f + 1)
		d.basis = f
	}
	d.onTestIDs = d.onTestIDs && f == testID
}

// anchorName gives one name to all the ways to spell the target's text, its link or its position.
func (e *Evidence) anchorName() string {
	switch e.basis {
	case text, accessible, label, caption:
		return "its text"
	case link, source:
		return "its address"
	default:
		if e.positional || e.anchor == "" {
			return "its position"
		}
		return e.anchor
	}
}

// isVague reports whether the last step would fit any new element of the target's kind.
func (e *Evidence) isVague() bool {
	return e.basis == genericTag || e.basis == otherTag || e.basis == kindAttr || e.basis == roleAlone
}

func log(count int) float64 { return math.Log(float64(max(count, 1))) }

func (d *describer) shape(draft propose.Draft) {
	steps := draft.Selector.Steps
	switch draft.Selector.Nth {
	case 0:
		d.addValue(twins, log(draft.LastMatches))
	case 1:
		d.add(firstMatch)
	case -1:
		d.add(lastMatch)
	default:
		d.add(nthMatch)
	}
	if draft.Selector.Nth != 0 {
		d.addValue(amongTwins, log(draft.LastMatches))
	}
	if last := steps[len(steps)-1]; len(last.Preds) == 0 {
		d.addValue(kin, log(len(d.target.Doc.WithTag(last.Tag))))
	}
	d.addIf(len(steps) == 1 && d.isVague() && !d.positional, kindAlone)
	d.addIf(len(steps) == 1 && d.isVague() && d.positional, placeAlone)
	d.anchor = d.anchorName()
	if len(steps) > 1 {
		d.addValue(sharedAnchor, log(draft.FirstMatches))
		d.addValue(reach, log(draft.Reach))
		d.addIf(draft.LastMatches == 1, needless)
		if last := steps[len(steps)-1]; len(last.Preds) == 0 && last.Tag != "h1" {
			d.addValue(bareSubject, log(draft.Reach))
		}
	}
}

func (d *describer) step(step *selector.Step, own bool) {
	switch step.Axis {
	case selector.Descendant:
	case selector.Child:
		d.add(childAxis)
	case selector.Next:
		d.add(adjacent)
		d.positional = true
	case selector.NextInPage:
		d.add(afterHeading)
	default:
		d.add(siblingAxis)
	}
	tested := false
	for i := range step.Preds {
		tested = d.pred(&step.Preds[i], own) || tested
	}
	d.addIf(d.countsRecords(step), amongRecords)
	switch {
	case tested:
		d.addIf(step.Tag != "", withTag)
	case propose.IsLandmark(step.Tag) || step.Tag == "body" || step.Tag == "html":
		d.addTest(landmarkTag, own)
	case step.Tag == "h1":
		d.addTest(titleTag, own)
	case strings.Contains(step.Tag, "-"):
		d.addTest(customTag, own)
	case step.Tag == "div" || step.Tag == "span" || step.Tag == "":
		d.addTest(genericTag, own)
	default:
		d.addTest(otherTag, own)
	}
	if own && !tested && len(step.Preds) > 0 && step.Preds[0].Kind == selector.Has {
		d.basis = holding
	}
}

// countsRecords reports whether the step picks one of several rows or cards by its position.
func (d *describer) countsRecords(step *selector.Step) bool {
	if !slices.ContainsFunc(step.Preds, func(pred selector.Pred) bool { return pred.Kind == selector.NthOfType }) {
		return false
	}
	for n := d.target; n != nil; n = n.ParentElement() {
		if d.m.Passes(n, step) {
			isTwin := func(other *dom.Node) bool { return other != nil && propose.AreRecords(n, other) }
			return isTwin(n.Sibling(-1)) || isTwin(n.Sibling(1))
		}
	}
	return false
}
