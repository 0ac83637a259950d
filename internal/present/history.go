package present

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// PageSize is how many more entries are listed at a time.
const PageSize = 25

// HistoryRow is an entry in the list.
type HistoryRow struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Named    bool   `json:"named"`
	Selector string `json:"selector"`
	Origin   string `json:"origin"`
}

// HistoryView is the part of the history that a search finds.
type HistoryView struct {
	Query string       `json:"query"`
	Rows  []HistoryRow `json:"rows"`
	Total string       `json:"total"`
	// Tally counts what a search found, and Empty stands in for rows if there are none.
	Tally string `json:"tally"`
	Empty string `json:"empty,omitempty"`
	// More labels the button that lists more.
	More string `json:"more,omitempty"`
	// ClearUnnamed and ClearAll label the ways to clear that would remove something.
	ClearUnnamed string   `json:"clearUnnamed,omitempty"`
	ClearAll     string   `json:"clearAll,omitempty"`
	MaxImport    int      `json:"maxImport"`
	Trouble      *Trouble `json:"trouble,omitempty"`
}

// Found returns the summaries that a query finds.
func Found(all []history.Summary, query string) []history.Summary {
	if query == "" {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(s history.Summary) bool { return !s.Matches(query) })
}

// History lists the first entries that a query finds.
func History(all []history.Summary, query string, limit int, tool *snippet.Tool, now time.Time) HistoryView {
	found := Found(all, query)
	view := HistoryView{Query: query, Rows: []HistoryRow{}, Total: Plural(len(all), "entry", "entries"), MaxImport: history.MaxFileBytes}
	for _, s := range found[:min(len(found), limit)] {
		view.Rows = append(view.Rows, HistoryRow{s.ID, cmp.Or(s.Name, s.Label, s.Title, "Selector"), s.Name != "", shownFor(s.Selectors, tool), origin(&s.Heading, now)})
	}
	switch {
	case len(all) == 0:
		view.Empty = "Your picks are listed here. They stay in this browser."
		return view
	case len(found) == 0:
		view.Empty = "No entry has these words in its name, selector, title or address."
	case len(found) > limit:
		view.More = fmt.Sprintf("Show %d more", min(PageSize, len(found)-limit))
	}
	if len(found) < len(all) {
		view.Tally = fmt.Sprintf("%d of %d", len(found), len(all))
	}
	view.ClearAll = fmt.Sprintf("Delete all %d", len(all))
	if unnamed := len(slices.DeleteFunc(slices.Clone(all), func(s history.Summary) bool { return s.Name != "" })); 0 < unnamed && unnamed < len(all) {
		view.ClearUnnamed = fmt.Sprintf("Delete %d unnamed", unnamed)
	}
	return view
}

// shownFor returns the best selector in a dialect that the tool speaks.
func shownFor(selectors []history.Shown, tool *snippet.Tool) string {
	samples := map[selector.Dialect]string{selector.CSS: "a", selector.XPath: "//a", selector.Playwright: "internal:role=link"}
	for _, shown := range selectors {
		if _, runs := tool.Code(selector.Candidate{Kind: shown.Kind, Selector: samples[shown.Kind]}, snippet.Use{}); runs {
			return shown.Text
		}
	}
	return ""
}

// Download is a file for the browser to save.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Outcome says what is in it.
	Outcome Remark `json:"outcome"`
}

// File offers an export under a name.
func File(name string, exported history.Exported) Download {
	outcome := Remark{Text: "Exported " + Plural(exported.Entries, "entry", "entries") + " to " + name + "."}
	if exported.LeftOut > 0 {
		outcome = Remark{fmt.Sprintf("%s %d could not be read.", outcome.Text, exported.LeftOut), Warn}
	}
	return Download{name, string(exported.Data), outcome}
}

// Imported words the outcome of an import.
func Imported(added, known int) Remark {
	text := "Imported " + Plural(added, "entry", "entries") + "."
	if known > 0 {
		text += " " + Plural(known, "was", "were") + " already here."
	}
	return Remark{Text: text}
}
