package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// sturdyScore is where a score turns green.
const sturdyScore = 0.75

var dialectNames = map[selector.Dialect]string{selector.CSS: "CSS", selector.XPath: "XPath", selector.Playwright: "Playwright"}

// CandidateRow is a selector with its code for the chosen tool.
type CandidateRow struct {
	Text string `json:"text"`
	// About names its dialect, its frames and what it rests on.
	About string `json:"about"`
	Score Remark `json:"score"`
	Code  string `json:"code"`
	// Query is what to highlight.
	Query engine.Query `json:"query"`
}

// Rows returns a row for each candidate that the tool can run.
func Rows(candidates []selector.Candidate, tool snippet.Tool, list bool, within *page.Pick) []CandidateRow {
	rows := []CandidateRow{}
	for _, c := range candidates {
		code, runs := tool.Code(c, snippet.Use{List: list, Relative: within != nil})
		if !runs {
			continue
		}
		about := []string{dialectNames[c.Kind]}
		if len(c.Frames) > 0 {
			about = append(about, "in frame "+strings.Join(c.Frames, " › "))
		}
		if len(c.Reasons) > 0 {
			about = append(about, strings.Join(c.Reasons, ", "))
		}
		rows = append(rows, CandidateRow{snippet.Show(c), strings.Join(about, " · "), score(c.Score), code, engine.Query{Candidate: c, Within: within}})
	}
	return rows
}

func score(chance float64) Remark {
	remark := Remark{fmt.Sprintf("%d%%", min(99, int(math.Floor(chance*100)))), Good}
	if chance < inspect.WeakScore {
		remark.Tone = Bad
	} else if chance < sturdyScore {
		remark.Tone = Warn
	}
	return remark
}

// EntryView is one pick.
type EntryView struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Label string `json:"label"`
	// Origin says where and when it was picked.
	Origin string         `json:"origin"`
	URL    string         `json:"url"`
	Rows   []CandidateRow `json:"rows"`
	// NoRows says why the chosen tool has none.
	NoRows string `json:"noRows,omitempty"`
	// Parent is what the rows start from.
	Parent *CandidateRow   `json:"parent,omitempty"`
	Advice *inspect.Advice `json:"advice,omitempty"`
	// Unkept says why it is not in the history.
	Unkept *Remark `json:"unkept,omitempty"`
	// CanBeParent offers to pick inside it.
	CanBeParent bool              `json:"canBeParent"`
	Repair      *RepairView       `json:"repair,omitempty"`
	Notes       map[string]string `json:"notes,omitempty"`
}

// Entry shows a pick.
func Entry(e history.Entry, tool snippet.Tool, now time.Time) *EntryView {
	use := e.Use()
	view := &EntryView{
		ID: e.ID, Name: e.Name, Label: cmp.Or(e.Label, e.Title, "Selector"), Origin: origin(e.Heading, now), URL: e.URL,
		Rows: Rows(e.Candidates, tool, use.List, history.PickOf(e.Parent)), Advice: e.Advice, CanBeParent: !use.List && !use.Relative, Notes: e.Notes,
	}
	if parents := Rows(e.Parent, tool, false, nil); len(parents) > 0 {
		view.Parent = &parents[0]
	}
	if len(view.Rows) == 0 {
		view.NoRows = tool.Name + " cannot reach this element" + obstacle(e.Candidates) + ". Choose another tool."
	} else if best := view.Rows[0].Query.Candidate; e.Advice == nil && best.Score < inspect.WeakScore {
		view.Advice = &inspect.Advice{Message: "The best selector that " + tool.Name + " can run is weak. Another tool has a sturdier one."}
	}
	return view
}

func obstacle(candidates []selector.Candidate) string {
	switch {
	case slices.ContainsFunc(candidates, func(c selector.Candidate) bool {
		return c.Kind == selector.CSS && strings.HasPrefix(c.Selector, "css=")
	}):
		return ", which is in a shadow root"
	case len(candidates[0].Frames) > 0:
		return ", which is in a frame"
	default:
		return ""
	}
}

func origin(h history.Heading, now time.Time) string {
	return age(h.CreatedAt, now) + " · " + Place(h.URL)
}

// Standing says whether a pick still holds on the current page.
type Standing struct {
	Badge  Remark `json:"badge"`
	Detail string `json:"detail"`
	// Alert says that the detail needs attention.
	Alert      bool `json:"alert,omitempty"`
	Repairable bool `json:"repairable,omitempty"`
	// Counts has one for each row.
	Counts []Remark `json:"counts,omitempty"`
}

var standings = map[engine.Standing]Standing{
	engine.Holds:     {Badge: Remark{"Holds", Good}, Detail: "It matches what you picked on this page."},
	engine.Mismatch:  {Badge: Remark{"Wrong element", Bad}, Detail: "It matches, but not what you picked."},
	engine.Broken:    {Badge: Remark{"Broken", Bad}, Detail: "It matches nothing on this page."},
	engine.Ambiguous: {Badge: Remark{"Ambiguous", Warn}, Detail: "It matches several elements on this page."},
	engine.Gone:      {Badge: Remark{"Gone", Bad}, Detail: "What you picked is not on this page."},
}

// StandingOf words a review. A page that could not be asked says nothing about the element.
func StandingOf(review engine.Review, err error, e history.Entry, currentURL string) Standing {
	if err != nil {
		return Standing{Badge: Remark{Text: "Not checked"}, Detail: Sentence(err.Error()), Alert: true}
	}
	standing := standings[review.Status]
	standing.Alert = review.Status != engine.Holds
	if review.Status == engine.Gone && !SamePage(e.URL, currentURL) {
		standing = Standing{Badge: Remark{Text: "Not here"}, Detail: "It was picked on another page."}
	}
	standing.Repairable = review.Repair != nil
	for _, n := range review.Counts {
		standing.Counts = append(standing.Counts, Count(n, e.Use().List))
	}
	return standing
}

// SamePage reports whether a stored address and a tab's differ at most in their parameters.
func SamePage(stored, current string) bool {
	return Place(stored) == Place(history.Storable(current))
}

// RepairView is a repair that waits for consent.
type RepairView struct {
	Row     CandidateRow `json:"row"`
	Changes []string     `json:"changes"`
}

// Repair shows what an entry would become.
func Repair(repaired history.Entry, changes []string, tool snippet.Tool) *RepairView {
	within, list := history.PickOf(repaired.Parent), repaired.Use().List
	rows := Rows(repaired.Candidates, tool, list, within)
	if len(rows) == 0 {
		best := repaired.Candidates[0]
		rows = []CandidateRow{{Text: snippet.Show(best), Query: engine.Query{Candidate: best, Within: within}}}
	}
	view := &RepairView{Row: rows[0], Changes: []string{}}
	for _, change := range changes {
		view.Changes = append(view.Changes, Sentence(change))
	}
	return view
}
