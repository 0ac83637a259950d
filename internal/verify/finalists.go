// Package verify chooses which ranked selectors are worth a browser's time, and has it run them.
package verify

import (
	"math"
	"slices"

	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// leaders is how many candidates with different anchors are offered, besides the best of each dialect.
const leaders = 3

// Target is what candidates must match, and the way to it.
type Target struct {
	// Members are in one document, in document order.
	Members []*dom.Node
	// Scope is what the ranked selectors search under: the document, a shadow root or an element.
	Scope *dom.Node
	// Host is the verified CSS for the host, when Scope is a shadow root.
	Host        string
	Frames      []string
	CrossOrigin bool
	// Dialects limits the candidates' kinds; nil allows all.
	Dialects []selector.Dialect
}

// Finalists prints the best selectors that have different anchors, and the best that each
// dialect can say. Ranked and the result are both best first.
func Finalists(target Target, ranked []selector.Ranked) []selector.Candidate {
	p := printer{Target: target, native: match.Native(target.Scope), piercing: match.Piercing(target.Scope)}
	missing := slices.Clone(target.Dialects)
	if missing == nil {
		missing = slices.Clone(selector.Dialects)
	}
	allowed := slices.Clone(missing)
	var finalists []selector.Candidate
	var anchors []string
	hasRole := false
	for _, r := range ranked {
		leads := len(anchors) < leaders && (r.Anchor == "" || !slices.Contains(anchors, r.Anchor))
		for _, kind := range allowed {
			if !leads && !slices.Contains(missing, kind) && (kind != selector.Playwright || hasRole || !isByRole(r.Selector)) {
				continue
			}
			if !p.suits(kind, r.Selector) {
				continue
			}
			candidate, ok := p.print(kind, r)
			if !ok || slices.ContainsFunc(finalists, func(c selector.Candidate) bool { return c.Selector == candidate.Selector }) {
				continue
			}
			finalists, hasRole = append(finalists, candidate), hasRole || isByRole(r.Selector)
			missing = slices.DeleteFunc(missing, func(other selector.Dialect) bool { return other == kind })
			if leads {
				anchors, leads = append(anchors, r.Anchor), false
			}
		}
	}
	return finalists
}

// isByRole reports whether a selector ends in getByRole with a name, which many teams prefer
// whatever its score.
func isByRole(s selector.Selector) bool {
	last := s.Steps[len(s.Steps)-1].Preds
	return s.Nth == 0 && len(last) == 1 && last[0].Kind == selector.Role && last[0].Op != selector.Exists
}

type printer struct {
	Target
	native, piercing *match.Matcher
}

// suits spares the printing of most selectors that a dialect would refuse, or leave to CSS.
func (p printer) suits(kind selector.Dialect, s selector.Selector) bool {
	var byText, byPlaywright, byAttribute bool
	selector.Walk(s.Steps, func(pred *selector.Pred) {
		byText = byText || pred.Kind == selector.Text
		byPlaywright = byPlaywright || pred.Kind >= selector.HasText
		byAttribute = byAttribute || pred.Kind == selector.Attr
	})
	switch kind {
	case selector.CSS:
		return !byText && !byPlaywright && s.Nth == 0
	case selector.XPath:
		return !byPlaywright
	default:
		return !byText && (byPlaywright || s.Nth != 0 || len(s.Or) > 0 || byAttribute && len(s.Steps) == 1 || p.Scope.Doc.HasShadow)
	}
}

func (p printer) print(kind selector.Dialect, r selector.Ranked) (selector.Candidate, bool) {
	source := &selector.Source{Selector: r.Selector, Scope: p.piercing.Scope().ID, Host: p.Host}
	var text string
	var ok bool
	switch kind {
	case selector.XPath:
		text, ok = p.xpath(source)
	case selector.CSS:
		text, ok = dialect.Print(kind, r.Selector)
		ok = ok && p.exactDespiteShadow(p.native, r.Selector) && p.exactDespiteShadow(p.piercing, r.Selector)
	default:
		text, ok = p.playwright(source)
	}
	if !ok {
		return selector.Candidate{}, false
	}
	if source.Host != "" {
		text = dialect.Inside(source.Host, kind, text)
	}
	return selector.Candidate{
		Kind: kind, Selector: text, Frames: p.Frames, CrossOrigin: p.CrossOrigin,
		Score: math.Round(r.Score*100) / 100, Reasons: r.Reasons, Count: len(p.Members), Source: source,
	}, true
}

// Without shadow roots the two ways to match agree, and the proposer has already used one.
func (p printer) exactDespiteShadow(m *match.Matcher, s selector.Selector) bool {
	return !p.Scope.Doc.HasShadow || p.exact(m, s)
}

func (p printer) exact(m *match.Matcher, s selector.Selector) bool {
	return slices.Equal(m.All(s), p.Members)
}

// playwright leaves plain CSS to the CSS candidate, unless only Playwright's piercing makes it exact.
func (p printer) playwright(source *selector.Source) (string, bool) {
	s := source.Selector
	text, ok := dialect.Print(selector.Playwright, s)
	if !ok || !p.exactDespiteShadow(p.piercing, s) {
		return "", false
	}
	css, _ := dialect.Print(selector.CSS, s)
	if css == text && p.exactDespiteShadow(p.native, s) {
		return "", false
	}
	if p.Host != "" && p.exact(match.Piercing(p.Scope.Doc.Root), s) {
		source.Scope, source.Host = 0, ""
	}
	if css == text && source.Host == "" {
		text = dialect.Piercing(css)
	}
	return text, true
}

func (p printer) xpath(source *selector.Source) (string, bool) {
	s := source.Selector
	printXPath := dialect.RelativeXPath
	if !p.Scope.IsElement() {
		printXPath = func(s selector.Selector) (string, bool) { return dialect.Print(selector.XPath, s) }
	}
	text, ok := printXPath(s)
	if !ok || p.Host != "" || !p.exactDespiteShadow(p.native, s) {
		return "", false
	}
	// XPath's exact tests for a class and a suffix are unreadable, and contains() nearly always finds the same.
	loosened := false
	loose := s.Rewrite(func(pred selector.Pred) selector.Pred {
		switch {
		case pred.Kind == selector.Class:
			pred = selector.WithAttr("class", selector.Contains, pred.Value)
		case pred.Op == selector.Suffix:
			pred.Op = selector.Contains
		default:
			return pred
		}
		loosened = true
		return pred
	})
	if loosened && p.exact(p.native, loose) {
		source.Selector = loose
		return printXPath(loose)
	}
	return text, true
}
