package present

import (
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/offer"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

const (
	// around is how many characters are shown on each side of a mistake.
	around      = 40
	maxSturdier = 3
)

// Mistake is a syntax error, with the text around its place.
type Mistake struct {
	Message string `json:"message"`
	Before  string `json:"before"`
	At      string `json:"at"`
	After   string `json:"after"`
}

// InspectionView is what there is to say about a typed selector.
type InspectionView struct {
	// Problem is why the page could not be asked.
	Problem string   `json:"problem,omitempty"`
	Mistake *Mistake `json:"mistake,omitempty"`
	Dialect string   `json:"dialect,omitempty"`
	Count   *Remark  `json:"count,omitempty"`
	// Query is what to highlight.
	Query *engine.Query `json:"query,omitempty"`
	// Code is empty if the chosen tool cannot run the selector.
	Code     string         `json:"code,omitempty"`
	Verdict  string         `json:"verdict,omitempty"`
	Fragile  []string       `json:"fragile,omitempty"`
	Sturdier []CandidateRow `json:"sturdier,omitempty"`
}

// Inspection shows the engine's answer about a typed selector.
func Inspection(typed string, found *engine.Inspection, err error, tool *snippet.Tool, within *page.Pick) *InspectionView {
	if err != nil {
		return &InspectionView{Problem: Sentence(err.Error())}
	}
	if found.Syntax != nil {
		text := []rune(typed + " ")
		at := min(found.Syntax.At, len(text)-1)
		return &InspectionView{Mistake: &Mistake{
			Sentence(found.Syntax.Error()), string(text[max(0, at-around):at]), string(text[at]), string(text[at+1 : min(len(text), at+around)]),
		}}
	}
	list := found.Candidate.Count > 1
	view := &InspectionView{Dialect: dialectNames[found.Candidate.Kind], Count: new(Count(found.Candidate.Count, true))}
	if found.Candidate.Count == 1 {
		view.Count.Tone = Good
	}
	view.Query = &engine.Query{Candidate: found.Candidate, Within: within}
	view.Code = offer.Of(&found.Candidate, tool, snippet.Use{List: list, Relative: within != nil}).Code
	for _, finding := range found.Fragile {
		view.Fragile = append(view.Fragile, Sentence(finding.Message))
	}
	view.Sturdier = Rows(found.Sturdier, tool, list, within)
	view.Sturdier = view.Sturdier[:min(len(view.Sturdier), maxSturdier)]
	switch {
	case found.Candidate.Count == 0:
	case len(view.Fragile) == 0:
		view.Verdict = "Nothing in it looks fragile."
	case len(view.Sturdier) == 0:
		view.Verdict = "Holdfast found no sturdier selector that " + tool.Name + " can run."
	}
	return view
}
