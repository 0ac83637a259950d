package present

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/offer"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// sturdyScore is where a score turns green. Down to inspect.WeakScore it is amber.
const sturdyScore = 0.85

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

// Rows returns a row for each candidate that the tool can run, in the tool's order.
func Rows(candidates []selector.Candidate, tool *snippet.Tool, list bool, within *page.Pick) []CandidateRow {
	rows, use := []CandidateRow{}, snippet.Use{List: list, Relative: within != nil}
	runnable := tool.Offer(candidates, use)
	for i := range runnable {
		rows = append(rows, rowOf(offer.Of(&runnable[i], tool, use), within))
	}
	return rows
}

func rowOf(o *offer.Offer, within *page.Pick) CandidateRow {
	about := dialectNames[o.Kind]
	for _, more := range []string{o.Inside, strings.Join(o.Reasons, ", ")} {
		if more != "" {
			about += " · " + more
		}
	}
	return CandidateRow{o.Shown, about, score(o.Score), o.Code, engine.Query{Candidate: o.Candidate, Within: within}}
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
	CanBeParent bool        `json:"canBeParent"`
	Repair      *RepairView `json:"repair,omitempty"`
}

// Entry shows a pick.
func Entry(e *history.Entry, tool *snippet.Tool, now time.Time) *EntryView {
	use := e.Use()
	view := &EntryView{
		ID: e.ID, Name: e.Name, Label: cmp.Or(e.Label, e.Title, "Selector"), Origin: origin(&e.Heading, now), URL: e.URL,
		Rows: Rows(e.Candidates, tool, use.List, history.PickOf(e.Parent)), CanBeParent: !use.List && !use.Relative,
	}
	if parents := Rows(e.Parent, tool, false, nil); len(parents) > 0 {
		view.Parent = &parents[0]
	}
	if best := offer.Best(e.Candidates, tool, use); best.Code == "" {
		view.NoRows = offer.Refusal(e.Candidates, tool)
	} else {
		view.Advice = best.Warning(e.Advice, tool)
	}
	return view
}

func origin(h *history.Heading, now time.Time) string {
	return age(h.CreatedAt, now) + " · " + address.Place(h.URL)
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

// Unchecked is the standing on a page that could not be asked, which says nothing about the element.
func Unchecked(err error) Standing {
	return Standing{Badge: Remark{Text: "Not checked"}, Detail: Sentence(err.Error()), Alert: true}
}

// StandingOf words a review.
func StandingOf(review *engine.Review, e *history.Entry, currentURL string) Standing {
	standing := standings[review.Status]
	standing.Alert = review.Status != engine.Holds
	if review.Status == engine.Gone && !address.SamePage(e.URL, currentURL) {
		standing = Standing{Badge: Remark{Text: "Not here"}, Detail: "It was picked on another page."}
	}
	standing.Repairable = review.Repair != nil
	for _, n := range review.Counts {
		standing.Counts = append(standing.Counts, Count(n, e.Use().List))
	}
	return standing
}

// RepairView is a repair that waits for consent.
type RepairView struct {
	Row     CandidateRow `json:"row"`
	Changes []string     `json:"changes"`
}

// Repair shows what an entry would become.
func Repair(repaired *history.Entry, changes []string, tool *snippet.Tool) *RepairView {
	view := &RepairView{Row: rowOf(offer.Best(repaired.Candidates, tool, repaired.Use()), history.PickOf(repaired.Parent)), Changes: []string{}}
	for _, change := range changes {
		view.Changes = append(view.Changes, Sentence(change))
	}
	return view
}
