// Package selector defines a selector as a small syntax tree with one meaning. Package match
// evaluates the tree and package dialect prints it in each language that can say it.
package selector

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Selector finds elements under a scope: a document, a shadow root or an element.
type Selector struct {
	Steps []Step
	// Nth keeps only that match, counted from 1, or the last for -1. XPath and Playwright only.
	Nth int
	// Or lists further paths whose matches are added. It is not combined with Nth.
	Or [][]Step
}

// Of returns the selector made of these steps.
func Of(steps ...Step) Selector { return Selector{Steps: steps} }

// Paths returns Steps and the paths of Or.
func (s Selector) Paths() [][]Step { return append([][]Step{s.Steps}, s.Or...) }

// Axis leads from the previous step's element, or from the scope, to a step's elements.
type Axis uint8

// The axes.
const (
	Descendant Axis = iota
	Child
	Next       // the adjacent sibling
	Following  // any later sibling
	NextAlike  // the first later sibling that passes the step; XPath only
	NextInPage // the first element after the subtree that passes the step; XPath only
)

// Step tests one element.
type Step struct {
	Axis Axis
	// Tag is a local name, or "" for any.
	Tag string
	// Foreign marks a tag outside the HTML namespace, which XPath spells differently.
	Foreign bool
	Preds   []Pred
}

// Tagged returns the step for descendants that have n's tag and pass the predicates.
func Tagged(n *dom.Node, preds ...Pred) Step {
	return Step{Tag: n.Tag, Foreign: n.Foreign, Preds: preds}
}

// Any returns the step for descendants of any tag that pass the predicates.
func Any(preds ...Pred) Step { return Step{Preds: preds} }

// Via returns the step on another axis.
func (s Step) Via(axis Axis) Step {
	s.Axis = axis
	return s
}

// With returns the step with more predicates.
func (s Step) With(preds ...Pred) Step {
	s.Preds = slices.Concat(s.Preds, preds)
	return s
}

// Kind says what a predicate tests, and which of its fields count.
type Kind uint8

// The kinds of predicate.
const (
	Class     Kind = iota // has the class Value
	Attr                  // attribute Name, by Op, against Value
	NthOfType             // is the N'th sibling with its tag; negative counts from the end
	NthChild              // is the N'th element sibling; negative counts from the end
	Root                  // is the document's root element
	TopChild              // is the N'th top-level child of a shadow root; CSS only
	UnderHost             // is a child of the scope's own shadow root, not of a nested one; CSS only
	Has                   // the path Sub leads from it to something
	Not                   // does not pass the one step of Sub
	Number                // its text is a number above zero; XPath only
	Text                  // its normalize-space(), by Op, against Value; XPath only

	// Playwright only. Op is Equals, or Contains, which ignores case.

	HasText // its text against Value, as filter({hasText})
	Wording // is the smallest element with the text Value, as getByText
	Label   // has the label Value, as getByLabel
	Role    // is not hidden, has the role Name and, unless Op is Exists, the accessible name Value
)

// Op compares a string of the page with a predicate's Value.
type Op uint8

// The comparisons.
const (
	Equals Op = iota
	Exists
	Prefix
	Suffix
	Contains
)

// Pred is one condition on an element.
type Pred struct {
	Kind        Kind
	Op          Op
	Name, Value string
	N           int
	Sub         []Step
}

// WithClass tests for a class.
func WithClass(class string) Pred { return Pred{Kind: Class, Value: class} }

// WithAttr tests an attribute.
func WithAttr(name string, op Op, value string) Pred {
	return Pred{Kind: Attr, Name: name, Op: op, Value: value}
}

// Having tests that a relative path leads somewhere.
func Having(path ...Step) Pred { return Pred{Kind: Has, Sub: path} }

// Unless tests that the element does not pass a step.
func Unless(step Step) Pred { return Pred{Kind: Not, Sub: []Step{step}} }

// AtTypePosition tests for n's position among the siblings with its tag.
func AtTypePosition(n *dom.Node) Pred { return Pred{Kind: NthOfType, N: int(n.TypeIndex) + 1} }

// AtPosition tests for n's position among its element siblings.
func AtPosition(n *dom.Node) Pred { return Pred{Kind: NthChild, N: int(n.Index) + 1} }

// Walk calls visit for every predicate of the steps, nested ones included.
func Walk(steps []Step, visit func(*Pred)) {
	for _, step := range steps {
		for i := range step.Preds {
			visit(&step.Preds[i])
			Walk(step.Preds[i].Sub, visit)
		}
	}
}

// Rewrite returns a copy of the selector in which change has replaced every predicate.
func (s Selector) Rewrite(change func(Pred) Pred) Selector {
	out := Selector{Steps: rewrite(s.Steps, change), Nth: s.Nth}
	for _, path := range s.Or {
		out.Or = append(out.Or, rewrite(path, change))
	}
	return out
}

func rewrite(steps []Step, change func(Pred) Pred) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		preds := slices.Clone(steps[i].Preds)
		for j, pred := range preds {
			pred.Sub = rewrite(pred.Sub, change)
			preds[j] = change(pred)
		}
		steps[i].Preds = preds
	}
	return steps
}
