package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// The spellings that package dialect has for the top of a shadow root.
const (
	underHost = "is(:host > *, :scope > *)"
	amongTops = " of :not(* > *)"
)

// pseudo reads a pseudo-class or pseudo-element after its first colon.
func (p *parser) pseudo(start int) []selector.Pred {
	if p.eat(underHost) {
		return []selector.Pred{{Kind: selector.UnderHost}}
	}
	p.eat(":")
	name := strings.ToLower(p.identifier("the name of a pseudo-class"))
	p.sawExtension = p.sawExtension || slices.Contains(playwrightPseudos, name)
	var preds []selector.Pred
	if p.eat("(") {
		preds = p.pseudoArguments(name)
		p.expect(")")
	} else {
		preds = plainPseudo(name)
	}
	if preds == nil {
		p.leaveOut(start, p.at)
	}
	return preds
}

var playwrightPseudos = strings.Fields(`has-text text text-is text-matches visible nth-match light near above below left-of right-of`)

func usesPlaywrightCSS(css string) bool {
	p := parser{text: css, end: len(css), extended: true}
	p.css()
	return p.sawExtension
}

func plainPseudo(name string) []selector.Pred {
	if name == "root" {
		return []selector.Pred{{Kind: selector.Root}}
	}
	end, among, _ := strings.Cut(name, "-")
	var preds []selector.Pred
	for _, n := range map[string][]int{"first": {1}, "last": {-1}, "only": {1, -1}}[end] {
		preds = append(preds, position(among, n)...)
	}
	return preds
}

func position(among string, n int) []selector.Pred {
	switch among {
	case "child":
		return []selector.Pred{{Kind: selector.NthChild, N: n}}
	case "of-type":
		return []selector.Pred{{Kind: selector.NthOfType, N: n}}
	default:
		return nil
	}
}

func (p *parser) pseudoArguments(name string) []selector.Pred {
	switch {
	case name == "has":
		var options []selector.Step
		for _, path := range p.cssList(true) {
			options = append(options, selector.Any(selector.Having(path...)))
		}
		return either(options)
	case name == "not":
		var preds []selector.Pred
		for _, step := range compounds(p.cssList(false)) {
			preds = append(preds, selector.Unless(step))
		}
		return preds
	case name == "is" || name == "where":
		return p.forgivingList()
	case p.extended && (name == "has-text" || name == "text"):
		p.space()
		kind := map[string]selector.Kind{"has-text": selector.HasText, "text": selector.Wording}[name]
		return []selector.Pred{{Kind: kind, Op: selector.Contains, Value: dom.Normalize(p.cssValue())}}
	}
	argument := strings.TrimSpace(p.skipArguments())
	digits, top := strings.CutSuffix(argument, amongTops)
	among, counted := strings.CutPrefix(name, "nth-")
	among, fromEnd := strings.CutPrefix(among, "last-")
	switch n, err := strconv.Atoi(digits); {
	case err != nil || n < 1 || !counted || top && name != "nth-child":
		return nil
	case top:
		return []selector.Pred{{Kind: selector.TopChild, N: n}}
	case fromEnd:
		return position(among, -n)
	default:
		return position(among, n)
	}
}

// forgivingList reads the arguments of :is, among which a mistake is valid and matches nothing.
func (p *parser) forgivingList() []selector.Pred {
	start := p.at
	options := compounds(p.cssList(false))
	if p.space(); p.sees(")") {
		return either(options)
	}
	if p.err == nil || !strings.HasPrefix(p.err.Message, tooDeep) {
		p.err, p.at = nil, start
		p.skipArguments()
	}
	return nil
}

// compounds returns the only step of each path, or nil if one has more.
func compounds(paths [][]selector.Step) []selector.Step {
	var steps []selector.Step
	for _, path := range paths {
		if len(path) != 1 {
			return nil
		}
		steps = append(steps, path[0])
	}
	return steps
}

func either(options []selector.Step) []selector.Pred {
	switch {
	case len(options) == 0:
		return nil
	case len(options) == 1 && options[0].Tag == "":
		return options[0].Preds
	default:
		return []selector.Pred{anyOf(options)}
	}
}

// skipArguments reads up to the parenthesis that closes the open one.
func (p *parser) skipArguments() string {
	start := p.at
	for open := 0; p.rest() != "" && (open > 0 || !p.sees(")")); {
		switch {
		case isQuote(p.peek()):
			p.quoted(p.cssEscape)
		case p.eat("("):
			open++
		case p.eat(")"):
			open--
		default:
			p.eat(`\`)
			p.next()
		}
	}
	return p.text[start:p.at]
}
