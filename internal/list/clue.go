package list

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// clue is one condition that every pick meets, on itself or on an ancestor.
type clue struct {
	// step tests the ancestor at height; before leads to that ancestor.
	step   selector.Step
	before []selector.Step
	height int
	// loose clues hold for an ancestor at any height; the others are joined by child steps.
	loose bool
	// node is the first example's ancestor that it was taken from.
	node *dom.Node
	// name is the lasting name that it tests for, if it does.
	name string

	passes   set
	features linear.Features
	cost     float64
	length   int
	isCSS    bool
}

// clueFinder collects a pool's clues, each once.
type clueFinder struct {
	*pool
	seen map[string]bool
	// chains[height][i] is that ancestor of sample[i], or nil if other tags lead there.
	chains [][]*dom.Node
}

func (p *pool) findClues() {
	f := clueFinder{pool: p, seen: map[string]bool{}, chains: [][]*dom.Node{p.sample}}
	scope := p.matcher.Scope()
	for height, n := 0, p.nodes[0]; n != nil && n != scope && height < maxHeight; height, n = height+1, n.ParentOrHost() {
		if height < len(p.levels) {
			f.climb(height)
			f.addShared(clue{height: height, node: n})
		}
		if height > 0 && n.Tag != "html" {
			f.addShared(clue{height: height, node: n, loose: true})
		}
	}
	f.addDistinctions()
}

func (f *clueFinder) climb(height int) {
	if height == 0 {
		return
	}
	parents := make([]*dom.Node, len(f.sample))
	for i, n := range f.chains[height-1] {
		if n != nil && n.ParentOrHost() != nil && n.ParentOrHost() != f.matcher.Scope() && n.ParentOrHost().Tag == f.levels[height].nodes[0].Tag {
			parents[i] = n.ParentOrHost()
		}
	}
	f.chains = append(f.chains, parents)
}

// add keeps a clue if the settings allow it and all picks meet it.
func (f *clueFinder) add(c clue, step selector.Step, features ...uint16) {
	c.step = step
	path := selector.Of(append(slices.Clip(c.before), step)...)
	text, isCSS := dialect.Print(selector.CSS, path)
	if !isCSS {
		text, _ = dialect.Print(selector.XPath, path)
	}
	key := strconv.Itoa(c.height) + text
	if c.loose {
		key = text
	}
	if text == "" || f.seen[key] || !f.settings.AllowsSelector(path) {
		return
	}
	f.seen[key] = true
	if c.passes = f.evaluate(&c, path); c.passes == nil || !f.wanted.within(c.passes) {
		return
	}
	for _, index := range features {
		c.features = append(c.features, feature(index, 1))
	}
	if c.height > 0 {
		c.features = append(c.features, feature(ofAncestor, math.Log1p(float64(c.height))))
	}
	c.length, c.isCSS = len(text), isCSS
	if !c.loose {
		c.length -= len(step.Tag)
	}
	c.cost = max(0.1, -FormSchema.Prior.Sum(c.features)) + float64(c.length)/150
	f.clues = append(f.clues, &c)
}

func (f *clueFinder) evaluate(c *clue, path selector.Selector) set {
	if c.loose {
		return f.inside(f.matcher.All(path))
	}
	test := func(n *dom.Node) bool { return f.matcher.Passes(n, &c.step) }
	if slices.ContainsFunc(f.levels[c.height].nodes, func(n *dom.Node) bool { return !test(n) }) && len(f.picks) > 1 {
		return nil
	}
	if c.step.Axis != selector.Descendant {
		found := f.matcher.All(path)
		test = func(n *dom.Node) bool { return dom.Holds(found, n) }
	}
	passes := newSet(len(f.sample))
	var last *dom.Node
	var passed bool
	for i, n := range f.chains[c.height] {
		if n != last {
			last, passed = n, n != nil && test(n)
		}
		if passed {
			passes.add(i)
		}
	}
	return passes
}

const (
	maxHeight = 40
	// nearby is the height up to which weak traits are worth trying.
	nearby    = 4
	maxTraits = 8
	maxText   = 40
)

// addShared adds what the first example's ancestor has, in case the others' have it too.
func (f *clueFinder) addShared(c clue) {
	n, aboveGroup := c.node, c.height-f.groupHeight()
	tagged := func(preds ...selector.Pred) selector.Step { return selector.Tagged(n, preds...) }
	switch {
	case c.height == 0 || c.loose && (n.Tag == "html" || n.Tag == "body"):
	case isHeading(n):
		f.add(c, tagged(), ofTitle)
	case strings.Contains(n.Tag, "-"):
		named := c
		named.name = n.Tag
		f.add(named, tagged(), ofRegion)
	case slices.Contains(regions, n.Tag):
		f.add(c, tagged(), ofRegion)
	case !c.loose || n.Tag != "div" && n.Tag != "span":
		f.add(c, tagged(), ofTag)
	}
	if !c.loose && n.Parent == f.scope && f.scope.IsElement() {
		f.add(c, tagged().Via(selector.Child), ofTag)
	}
	traits := trait.Of(n, f.settings)
	for _, t := range traits[:min(len(traits), maxTraits+maxTraits*max(0, 1-c.height))] {
		if t.Kind <= trait.Stem || aboveGroup <= nearby {
			f.addTrait(c, t)
		}
	}
	if classed := selector.WithAttr("class", selector.Exists, ""); c.height == 0 && isLineOfText(n) {
		f.add(c, tagged(selector.Unless(selector.Any(classed))), ofPlainness)
	}
	switch {
	case isCell(n) && aboveGroup < 0:
		f.add(c, tagged(selector.AtPosition(n)), ofColumn)
		f.add(c, tagged(selector.Pred{Kind: selector.NthChild, N: int(n.Index) - len(n.Parent.Children)}), ofColumn, ofTag)
	case aboveGroup < 0:
		f.add(c, tagged(selector.AtTypePosition(n)), ofSlot)
		f.add(c, tagged(selector.Pred{Kind: selector.NthOfType, N: -1}), ofSlot)
	case n.Tag != "body" && n.Tag != "html" && (n.TypeCount > 1 || aboveGroup <= nearby):
		f.add(c, tagged(selector.AtTypePosition(n)), ofPlace)
	}
	if aboveGroup <= 2 {
		f.addNeighbours(c)
	}
	if c.loose && aboveGroup >= 0 {
		f.addNamedParent(c)
	}
	if !c.loose && aboveGroup <= 0 || c.loose && n.Tag == "table" && aboveGroup <= 1 {
		f.addParts(c)
	}
}

// isLineOfText reports whether n is a bare item, as among which sites put headings that only a
// class tells apart. On rows with links, a class more often marks a special member.
func isLineOfText(n *dom.Node) bool {
	return n.Tag == "li" && !slices.ContainsFunc(partsOf(n), func(part *dom.Node) bool { return part.Tag == "a" || part.Tag == "li" })
}

var regions = strings.Fields(`main article nav aside header footer form table tbody dl ol`)

func (f *clueFinder) addTrait(c clue, t trait.Trait) {
	step := selector.Tagged(c.node, t.Pred)
	if t.Pred.Kind == selector.Class && t.Kind == trait.Class && isStripe(c.node, t.Pred.Value) {
		t.Kind = trait.State
	}
	features := []uint16{ofTrait[t.Kind]}
	if t.Kind <= trait.Stem {
		if c.name = t.Pred.Value; c.loose {
			step = selector.Any(t.Pred)
		}
		if volatile.IsLayoutName(c.name) {
			features = append(features, layoutName)
		} else if strings.ContainsAny(c.name, "-_") {
			features = append(features, compoundName)
		}
	}
	f.add(c, step, features...)
}

// addNamedParent adds "#main > div:nth-of-type(2)", for a box that has no name of its own.
func (f *clueFinder) addNamedParent(c clue) {
	parent := c.node.ParentElement()
	if parent == nil || parent == f.matcher.Scope() || trait.Named(c.node) != "" {
		return
	}
	if traits := trait.Of(parent, f.settings); len(traits) > 0 && traits[0].Kind <= trait.Stem {
		c.before = []selector.Step{selector.Any(traits[0].Pred)}
		step := selector.Tagged(c.node).Via(selector.Child)
		f.add(c, step, ofTrait[traits[0].Kind], ofTag)
		f.add(c, step.With(selector.AtTypePosition(c.node)), ofTrait[traits[0].Kind], ofPlace)
	}
}

// addParts adds what the ancestor holds.
func (f *clueFinder) addParts(c clue) {
	n := c.node
	has := func(part selector.Step, features ...uint16) {
		f.add(c, selector.Tagged(n, selector.Having(part)), features...)
	}
	for _, part := range partsOf(n)[:min(len(partsOf(n)), maxParts/2)] {
		if part.Tree != n.Tree || part.Contains(f.nodes[0]) {
			continue
		}
		if c.height >= f.groupHeight() {
			if text := part.XPathText(2 * maxText); (part.Tag == "th" || part.Tag == "caption" || isHeading(part)) && text != "" && len(text) <= maxText {
				has(selector.Tagged(part, selector.Pred{Kind: selector.Text, Value: text}), ofHeading, ofPart)
			}
			continue
		}
		has(selector.Tagged(part), ofPart)
		if part.Parent == n {
			has(selector.Tagged(part).Via(selector.Child), ofPart)
		}
		if traits := trait.Of(part, f.settings); len(traits) > 0 && traits[0].Kind <= trait.LinkShape {
			has(selector.Any(traits[0].Pred), ofPart, ofTrait[traits[0].Kind])
		}
	}
	if n.Tag == "tr" && len(n.Children) > 1 {
		for _, cell := range []*dom.Node{n.Children[1], n.Children[len(n.Children)-1]} {
			has(selector.Tagged(cell, selector.AtPosition(cell)), ofPart, ofColumn)
		}
	}
	if c.height == 0 && f.usual.all.number {
		f.add(c, selector.Tagged(n, selector.Pred{Kind: selector.Number}), ofNumber)
	}
}
