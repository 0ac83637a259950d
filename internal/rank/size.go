package rank

import "github.com/holdfast-dev/holdfast/internal/selector"

// syntaxes is a set of the dialects in which a path can stand beside another in a union.
type syntaxes uint8

const (
	inCSS syntaxes = 1 << iota
	inPlaywright
	inXPath
)

// measure returns about how many characters a path takes in the first dialect that can say it, and
// the dialects in which it can be part of a union. Printing every draft would cost too much.
func measure(steps []selector.Step) (chars int, can syntaxes) {
	can = inCSS | inPlaywright | inXPath
	var css, xpath int
	for _, step := range steps {
		css, xpath = css+len(step.Tag)+1, xpath+max(len(step.Tag), 1)+2
		if step.Axis > selector.Child {
			xpath += 18
		}
		if step.Axis >= selector.NextAlike {
			can &= inXPath
		}
	}
	selector.Walk(steps, func(pred *selector.Pred) {
		size := predSizes[pred.Kind]
		if pred.Kind == selector.Attr && pred.Name == "id" && pred.Op == selector.Equals {
			size.css = -1
		}
		css, xpath = css+size.css+len(pred.Name)+len(pred.Value), xpath+size.xpath+len(pred.Name)+len(pred.Value)
		switch {
		case pred.Kind == selector.Text:
			can &= inXPath
		case pred.Kind == selector.HasText:
			can &= inPlaywright
		case pred.Kind > selector.HasText:
			can = 0
		}
	})
	if can == inXPath {
		return xpath, can
	}
	return css, can
}

var predSizes = [...]struct{ css, xpath int }{
	selector.Class: {1, 21}, selector.Attr: {6, 12}, selector.NthOfType: {15, 3}, selector.NthChild: {13, 12},
	selector.TopChild: {28, 0}, selector.UnderHost: {26, 0}, selector.Has: {9, 7}, selector.Not: {6, 7}, selector.Text: {0, 28},
	selector.HasText: {13, 0}, selector.Wording: {17, 0}, selector.Label: {18, 0}, selector.Role: {24, 0},
}
