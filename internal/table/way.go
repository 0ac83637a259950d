// Package table finds the fields of a list's rows, the selectors that lead from a row to each, and
// the selector of the link or button that leads to more rows.
package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/order"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/trait"
)

const (
	sampleSize = 100
	maxWays    = 16
)

// Table is a list seen as rows.
type Table struct {
	// Sample holds the rows that fields are judged on: all, or some spread over a long list.
	Sample []*dom.Node

	rows     []*dom.Node
	settings *settings.Settings
	matcher  *match.Matcher
}

// New returns the table of some rows, which are in document order and at least one.
func New(rows []*dom.Node, s *settings.Settings) *Table {
	return &Table{trait.Spread(rows, sampleSize), rows, s, match.Native(rows[0].Doc.Root)}
}

// Way leads from each row to a field.
type Way struct {
	// Selector is as a recipe holds it.
	Selector string
	// Found has the first match, or nil, for each row of the sample.
	Found []*dom.Node

	cost float64
}

// rowOf returns the innermost row that holds n, else the row that n's ancestor follows, as a dd
// follows its dt. It is nil for an element outside the table.
func (t *Table) rowOf(n *dom.Node) *dom.Node {
	for at := n; at != nil; at = at.Parent {
		if dom.Holds(t.rows, at) {
			return at
		}
	}
	for at := n; at != nil; at = at.Parent {
		for back := 1; back <= maxTrailers; back++ {
			if row := at.Sibling(-back); row != nil && dom.Holds(t.rows, row) {
				return row
			}
		}
	}
	return nil
}

// Ways returns the selectors whose first match from n's row is n, best first. The row joins the sample.
func (t *Table) Ways(n *dom.Node) []*Way {
	row := t.rowOf(n)
	if row == nil {
		return nil
	}
	if !dom.Holds(t.Sample, row) {
		t.Sample = dom.Sort(append(t.Sample, row))
	}
	return t.waysFrom(row, n)
}

func (t *Table) waysFrom(row, n *dom.Node) []*Way {
	if n == row {
		return []*Way{{Found: t.Sample}}
	}
	if n.Tree == row.Tree {
		return t.waysWithin(t.Sample, row, n)
	}
	hosts := t.waysFrom(row, n.Host())
	at := slices.IndexFunc(hosts, func(way *Way) bool { return !strings.HasPrefix(way.Selector, "./") })
	if at < 0 {
		return nil
	}
	roots := make([]*dom.Node, len(t.Sample))
	for i, host := range hosts[at].Found {
		if host != nil {
			roots[i] = host.Shadow
		}
	}
	ways := t.waysWithin(roots, n.Tree, n)
	for _, way := range ways {
		way.Selector = dialect.Inside(cmp.Or(hosts[at].Selector, ":scope"), selector.CSS, way.Selector)
	}
	return ways
}

// waysWithin tries each path to n from every scope; own is n's scope.
func (t *Table) waysWithin(scopes []*dom.Node, own, n *dom.Node) []*Way {
	var ways []*Way
	for _, p := range t.paths(own, n) {
		text, printable := printFrom(own, p.steps)
		if !printable || slices.ContainsFunc(ways, func(way *Way) bool { return way.Selector == text }) {
			continue
		}
		if found := t.matcher.Follow([]*dom.Node{own}, p.steps); len(found) > 0 && found[0] == n && !t.startsOutside(own, p.steps) {
			way := t.try(scopes, p.steps, n)
			way.Selector, way.cost = text, way.cost+p.cost+float64(len(text))*costOfLetter
			ways = append(ways, way)
		}
	}
	order.Rising(ways, func(each *Way) float64 { return each.cost })
	return ways[:min(len(ways), maxWays)]
}

// What counts against a way, for each share of the rows in which it happens.
const (
	costOfEmpty    = 2.5
	costOfSeveral  = 3
	costOfStranger = 10
	// One stranger already shifts a column, in however long a table.
	costOfAnyStranger = 3
	costOfLetter      = 0.01
)

func (t *Table) try(scopes []*dom.Node, steps []selector.Step, example *dom.Node) *Way {
	way := &Way{Found: make([]*dom.Node, len(scopes))}
	var strange float64
	for i, scope := range scopes {
		var found []*dom.Node
		if scope != nil {
			found = t.matcher.Follow([]*dom.Node{scope}, steps)
		}
		if len(found) == 0 {
			way.cost += costOfEmpty
			continue
		}
		if way.Found[i] = found[0]; len(found) > 1 {
			way.cost += costOfSeveral
		}
		if t.rowOf(found[0]) != t.Sample[i] || t.differ(example, found[0]) {
			way.cost, strange = way.cost+costOfStranger, costOfAnyStranger
		}
	}
	way.cost = way.cost/float64(len(scopes)) + strange
	return way
}

// differ reports whether two elements, or their parents, are evidently not the same field.
func (t *Table) differ(a, b *dom.Node) bool {
	if followsRow := a.Index > 0 && dom.Holds(t.rows, a.Sibling(-1)); a.Tag != b.Tag || !followsRow && labelOf(a) != labelOf(b) {
		return true
	}
	if trait.IsCell(a) {
		return columnOf(a) != columnOf(b)
	}
	if len(a.Classes)+len(b.Classes) == 0 {
		a, b = a.Parent, b.Parent
		if len(a.Classes) == 0 || len(b.Classes) == 0 {
			return false
		}
	}
	return !slices.ContainsFunc(a.Classes, func(class string) bool { return slices.Contains(b.Classes, class) }) &&
		trait.Named(a)+trait.Named(b) != ""
}

// startsOutside reports whether the browser would also try the path's first step on the scope and
// its ancestors, where XPath and Playwright would not.
func (t *Table) startsOutside(scope *dom.Node, steps []selector.Step) bool {
	for at := scope; len(steps) > 1 && steps[0].Axis == selector.Descendant && at != nil; at = at.ParentElement() {
		if t.matcher.Passes(at, &steps[0]) {
			return true
		}
	}
	return false
}

// printFrom prints CSS where a query from the scope can run it, and otherwise XPath.
func printFrom(scope *dom.Node, steps []selector.Step) (string, bool) {
	s, axis := selector.Of(steps...), steps[0].Axis
	if css, ok := dialect.Print(selector.CSS, s); ok && (axis == selector.Descendant || axis == selector.Child && scope.IsElement()) {
		return css, true
	}
	xpath, ok := dialect.RelativeXPath(s)
	if !strings.HasPrefix(xpath, "./") {
		xpath = "./" + xpath
	}
	return xpath, ok && scope.IsElement()
}
