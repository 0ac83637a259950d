package sample

import (
	"math"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Selector returns a selector that the dialect can say, with its text. It is made from the
// document's own elements, so it often has matches. It never rests on the root element, from
// which Playwright cannot start a relative path.
func Selector(dice Dice, doc *dom.Document, kind selector.Dialect) (selector.Selector, string) {
	m := maker{dice, kind, Elements(doc)[1:]}
	for {
		s := selector.Of(m.path()...)
		if dice.Rarely(6) {
			s.Or = append(s.Or, m.path())
		} else if dice.Rarely(6) && !doc.HasShadow {
			s.Nth = Of(dice, []int{1, 2, -1})
		}
		if text, ok := dialect.Print(kind, s); ok {
			return s, text
		}
	}
}

type maker struct {
	dice     Dice
	kind     selector.Dialect
	elements []*dom.Node
}

func (m maker) path() []selector.Step {
	n := Of(m.dice, m.elements)
	steps := []selector.Step{m.step(n)}
	for range m.dice(3) {
		if before := n.Sibling(-1); before != nil && m.dice.Rarely(2) {
			n, steps[0].Axis = before, Of(m.dice, []selector.Axis{selector.Next, selector.Following, selector.NextAlike, selector.NextInPage})
		} else if outer := n.ParentOrHost(); outer != nil && outer.Depth > 1 {
			n, steps[0].Axis = outer, Of(m.dice, []selector.Axis{selector.Descendant, selector.Child})
		} else {
			break
		}
		steps = slices.Insert(steps, 0, m.step(n))
	}
	return steps
}

func (m maker) tagged(n *dom.Node) selector.Step {
	step := selector.Tagged(n)
	// The index takes a tag in any namespace, as CSS does, and XPath only in one.
	if m.dice.Rarely(4) || m.kind == selector.XPath && (n.Tag == "a" || n.Tag == "title") && !n.Foreign {
		step = selector.Any()
	}
	return step
}

func (m maker) step(n *dom.Node) selector.Step {
	if m.kind == selector.Playwright && m.dice.Rarely(3) {
		if preds := Locators(n); len(preds) > 0 {
			return selector.Any(Of(m.dice, preds))
		}
	}
	step := m.tagged(n)
	for range m.dice(3) {
		// Without a tag, a test of the content could be about the root element.
		if pred := Of(m.dice, m.preds(n)); step.Tag != "" || pred.Kind != selector.Has && pred.Kind != selector.HasText {
			step = step.With(pred)
		}
	}
	return step
}

// Locators returns the tests by role, text and label that n should pass.
func Locators(n *dom.Node) []selector.Pred {
	var preds []selector.Pred
	role := aria.Role(n)
	if role != "" && role != "none" && role != "presentation" {
		preds = append(preds, selector.Pred{Kind: selector.Role, Name: role, Op: selector.Exists})
		preds = append(preds, readings(selector.Pred{Kind: selector.Role, Name: role}, aria.Name(n))...)
	}
	for _, label := range aria.LabelTexts(n) {
		preds = append(preds, readings(selector.Pred{Kind: selector.Label}, label)...)
	}
	return append(preds, readings(selector.Pred{Kind: selector.Wording}, n.Text())...)
}

// readings returns the predicate for all of a text and for its first word.
func readings(pred selector.Pred, text string) []selector.Pred {
	if text == "" || strings.Contains(text, dom.Withheld) {
		return nil
	}
	whole, part := pred, pred
	whole.Value, part.Op, part.Value = text, selector.Contains, strings.Split(text, " ")[0]
	return []selector.Pred{whole, part}
}

func (m maker) preds(n *dom.Node) []selector.Pred {
	preds := []selector.Pred{
		selector.AtPosition(n), selector.AtTypePosition(n), {Kind: selector.NthChild, N: int(n.Index) - len(n.Parent.Children)},
		{Kind: selector.NthOfType, N: int(n.TypeIndex - n.TypeCount)}, selector.Unless(selector.Step{Tag: Of(m.dice, []string{"div", "p"})}),
		selector.Unless(selector.Any(selector.WithAttr("id", selector.Exists, ""))),
	}
	if n.Host() != nil {
		preds = append(preds, selector.Pred{Kind: selector.TopChild, N: int(n.Index) + 1})
	}
	for _, class := range n.Classes {
		preds = append(preds, selector.WithClass(class))
	}
	for _, attr := range n.Attrs {
		preds = append(preds, selector.WithAttr(attr.Name, selector.Exists, ""))
		preds = append(preds, comparisons(selector.Pred{Kind: selector.Attr, Name: attr.Name}, attr.Value)...)
	}
	if len(n.Children) > 0 {
		preds = append(preds, selector.Having(m.step(Of(m.dice, n.Children)).Via(selector.Axis(m.dice(2)))))
	}
	if next := n.Sibling(1); next != nil {
		preds = append(preds, selector.Having(m.tagged(next).Via(Of(m.dice, []selector.Axis{selector.Next, selector.Following}))))
	}
	if m.kind == selector.XPath {
		texts := comparisons(selector.Pred{Kind: selector.Text}, n.XPathText(math.MaxInt))
		return append(preds, slices.DeleteFunc(texts, m.onlyABrowserDecides)...)
	}
	return append(preds, readings(selector.Pred{Kind: selector.HasText}, n.Text())...)
}

// onlyABrowserDecides reports whether XPath could find the text where the text index differs from
// the DOM: in what is withheld, or across a shadow tree or the caption of an input button.
func (m maker) onlyABrowserDecides(pred selector.Pred) bool {
	withheld := styleSheet + " typed 0"
	return strings.Contains(withheld, pred.Value) || slices.ContainsFunc(m.elements, func(n *dom.Node) bool {
		text := n.XPathText(math.MaxInt)
		return strings.Contains(text, pred.Value) && dom.Squash(text) != n.Squashed()
	})
}

func comparisons(pred selector.Pred, value string) []selector.Pred {
	runes := []rune(value)
	if len(runes) == 0 || strings.Contains(value, dom.Withheld) {
		return nil
	}
	start, end := string(runes[:len(runes)/2+1]), string(runes[len(runes)/2:])
	var preds []selector.Pred
	for op, part := range []string{selector.Equals: value, selector.Prefix: start, selector.Suffix: end, selector.Contains: end} {
		if pred.Op, pred.Value = selector.Op(op), part; strings.TrimSpace(part) == part && part != "" {
			preds = append(preds, pred)
		}
	}
	return preds
}
