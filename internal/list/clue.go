package list

import (
	"math"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/linear"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// site is the ancestor of the first example that a clue is taken from.
type site struct {
	node   *dom.Node
	height int
	// loose clues hold for an ancestor at any height; the others are joined by child steps.
	loose bool
}

// clue is one condition that every pick meets, on itself or on an ancestor.
type clue struct {
	site
	// path ends in the step that tests the ancestor. A sibling's step may come before that.
	path []selector.Step
	// name is the lasting name that it tests for, if it does.
	name string

	passes   set
	features linear.Features
	cost     float64
	length   int
	isCSS    bool
}

func (c *clue) step() *selector.Step { return &c.path[len(c.path)-1] }

// isLed reports whether a step must come straight before the clue's own, or else the scope.
func (c *clue) isLed() bool { return c.step().Axis != selector.Descendant }

// clueFinder collects a pool's clues, each once.
type clueFinder struct {
	*pool
	// site is where the next clues are taken from.
	site
	seen map[string]bool
	// chains[height][i] is that ancestor of sample[i], or nil if other tags lead there.
	chains [][]*dom.Node
}

const maxHeight = 40

func (p *pool) findClues() {
	f := &clueFinder{pool: p, seen: map[string]bool{}}
	scope := p.matcher.Scope()
	for height, n := 0, p.nodes[0]; n != nil && n != scope && height < maxHeight; height, n = height+1, n.ParentOrHost() {
		if f.site = (site{node: n, height: height}); height < len(p.levels) {
			f.climb()
			f.addShared()
		}
		if f.loose = true; height > 0 && n.Tag != "html" {
			f.addShared()
		}
	}
	f.addDistinctions()
}

func (f *clueFinder) climb() {
	chain := f.sample
	if f.height > 0 {
		chain = make([]*dom.Node, len(chain))
		for i, n := range f.chains[f.height-1] {
			if n == nil {
				continue
			}
			if parent := n.ParentOrHost(); parent != nil && parent != f.matcher.Scope() && parent.Tag == f.node.Tag {
				chain[i] = parent
			}
		}
	}
	f.chains = append(f.chains, chain)
}

// add tries the clue that the site's element has its tag and passes the predicates.
func (f *clueFinder) add(marks signs, preds ...selector.Pred) {
	f.addPath(marks, "", selector.Tagged(f.node, preds...))
}

// addPath keeps a clue if the settings allow it and all picks meet it.
func (f *clueFinder) addPath(marks signs, name string, path ...selector.Step) {
	c := &clue{site: f.site, path: path, name: name}
	if !c.loose && len(f.picks) > 1 {
		for _, example := range f.levels[c.height].nodes {
			if !f.matcher.Passes(example, c.step()) {
				return
			}
		}
	}
	s := selector.Of(path...)
	text, isCSS := dialect.Print(selector.CSS, s)
	if !isCSS {
		text, _ = dialect.Print(selector.XPath, s)
	}
	key := text
	if c.length, c.isCSS = len(text), isCSS; !c.loose {
		key, c.length = string(rune(c.height))+text, c.length-len(c.step().Tag)
	}
	if text == "" || f.seen[key] || !f.settings.AllowsSelector(s) {
		return
	}
	f.seen[key] = true
	if c.passes = f.evaluate(c); !f.wanted.within(c.passes) {
		return
	}
	c.features = when(c.height > 0, ofAncestor).appendTo(marks.appendTo(nil, 1), math.Log(float64(c.height+1)))
	c.cost = max(0.1, -formPrior.Sum(c.features)) + float64(c.length)/150
	f.clues = append(f.clues, c)
}

// evaluate returns the part of the sample that meets a clue.
func (f *clueFinder) evaluate(c *clue) set {
	var found []*dom.Node
	step, led := c.step(), c.isLed()
	if c.loose || led {
		found = f.matcher.All(selector.Of(c.path...))
	}
	if c.loose {
		return f.inside(found...)
	}
	passes := newSet(len(f.sample))
	var last *dom.Node
	var passed bool
	for i, n := range f.chains[c.height] {
		if n != last {
			last, passed = n, n != nil && (led && dom.Holds(found, n) || !led && f.matcher.Passes(n, step))
		}
		if passed {
			passes.add(i)
		}
	}
	return passes
}
