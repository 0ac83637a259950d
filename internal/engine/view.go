//go:build !inpage

package engine

import (
	"context"
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/verify"
	"github.com/holdfast-dev/holdfast/internal/view"
)

const (
	// maxMarked is how many members of a list a view marks.
	maxMarked = 12
	// maxExcerpts is how many of a selector's matches are quoted back to a backend.
	maxExcerpts = 3
	// maxStrays bounds the matches reported beyond the number of members.
	maxStrays = 100
)

// Consultation is an answered pick that a backend is asked about.
type Consultation struct {
	// Request is the pick. For Try and Adopt, its Picks are the Members that View returned.
	Request Request `json:"request"`
	// Own are the engine's candidates, best first.
	Own []selector.Candidate `json:"own"`
	// Offered are the backend's selectors, relative to the document or shadow root of its view.
	Offered []selector.Candidate `json:"offered,omitempty"`
	// WantHTML asks Try for excerpts of what they match.
	WantHTML bool `json:"wantHtml,omitempty"`
}

// View is what a backend is shown.
type View struct {
	HTML string `json:"html"`
	// Members are all the elements that the answer matches.
	Members []page.Pick `json:"members"`
	// Marked holds the handles of the elements that the HTML marks with ElementID(0), (1) and so on.
	Marked []string `json:"marked"`
	// Seeds are those of the engine's own selectors that give away nothing beyond the HTML.
	Seeds []selector.Candidate `json:"seeds"`
}

// ElementID returns the name on the wire of the element that was the i'th to be seen, from 0.
func ElementID(i int) string { return "el-" + strconv.Itoa(i+1) }

// View returns the inspection view of the document or shadow root that holds the picks.
func (e *Engine) View(ctx context.Context, c Consultation) (View, error) {
	p, err := e.resolve(ctx, c.Request)
	if err != nil {
		return View{}, err
	}
	if c.Request.Mode == agent.List {
		frame, members, err := e.Top.Find(ctx, c.Own[0])
		if err != nil {
			return View{}, err
		}
		if frame != p.frame || len(members) != c.Own[0].Count || slices.ContainsFunc(p.picks, func(n *dom.Node) bool { return !dom.Holds(members, n) }) {
			return View{}, errChanged
		}
		p.picks = members
	}
	var v View
	for _, handle := range handles(p.frame, page.IDs(p.picks)) {
		v.Members = append(v.Members, page.Pick{Element: handle})
	}
	marks := map[*dom.Node]string{}
	for i, n := range trait.Spread(p.picks, maxMarked) {
		marks[n], v.Marked = ElementID(i), append(v.Marked, p.frame.Handle(n.ID))
	}
	if v.HTML, err = view.Build(marks); err != nil {
		return View{}, err
	}
	for _, own := range c.Own {
		seed := innermost(own)
		if tree, ok := understood(seed); ok && view.Quotes(v.HTML, tree) {
			v.Seeds = append(v.Seeds, seed)
		}
	}
	return v, nil
}

// innermost returns a candidate as it reads inside its own frame and shadow root.
func innermost(c selector.Candidate) selector.Candidate {
	steps := dialect.SplitChain(c.Selector)
	return selector.Candidate{Kind: c.Kind, Selector: steps[len(steps)-1], Count: c.Count}
}

// Trial holds the handles of what each offered selector matched, and excerpts by handle.
type Trial struct {
	Found [][]string        `json:"found"`
	HTML  map[string]string `json:"html,omitempty"`
}

// Try has the browser run the offered selectors. One that the engine cannot read in full, or that
// probes what the view redacts, is not run and matches nothing.
func (e *Engine) Try(ctx context.Context, c Consultation) (Trial, error) {
	return Retry(func() (Trial, error) {
		p, target, err := e.consulted(ctx, c)
		if err != nil {
			return Trial{}, err
		}
		var run []selector.Candidate
		var places []int
		for i, offered := range c.Offered {
			if tree, ok := understood(offered); ok && !view.Probes(p.frame.Doc, tree) && (target.Host == "" || offered.Kind == selector.CSS) {
				if target.Host != "" {
					offered.Selector = dialect.Inside(target.Host, selector.CSS, offered.Selector)
				}
				run, places = append(run, offered), append(places, i)
			}
		}
		found, err := verify.Test(ctx, p.frame, 0, run)
		trial := Trial{Found: make([][]string, len(c.Offered)), HTML: map[string]string{}}
		for i, ids := range found {
			trial.Found[places[i]] = handles(p.frame, ids[:min(len(ids), len(p.picks)+maxStrays)])
			if c.WantHTML {
				for _, n := range p.frame.Nodes(ids[:min(len(ids), maxExcerpts)]) {
					trial.HTML[p.frame.Handle(n.ID)] = view.Excerpt(n)
				}
			}
		}
		return trial, err
	})
}

func (e *Engine) consulted(ctx context.Context, c Consultation) (*picked, verify.Target, error) {
	p, err := e.resolve(ctx, c.Request)
	if err != nil {
		return nil, verify.Target{}, err
	}
	p.picks = dom.Sort(p.picks)
	target, err := p.target(ctx, p.scope(p.picks), p.picks)
	return p, target, err
}

// understood returns the tree of plain CSS or XPath, if the tree says all that the text does.
func understood(c selector.Candidate) (selector.Selector, bool) {
	if c.Kind != selector.CSS && c.Kind != selector.XPath {
		return selector.Selector{}, false
	}
	parsed, err := parse.Selector(c.Kind, c.Selector)
	if err != nil || len(parsed.Unmodelled) > 0 || len(parsed.Stages) != 1 || len(parsed.Stages[0].Selector.Steps) == 0 {
		return selector.Selector{}, false
	}
	return parsed.Stages[0].Selector, true
}
