package present

import (
	"cmp"

	"github.com/holdfast-dev/holdfast/internal/recipe"
)

// CheckView is a pick that waits to be tried on a second page.
type CheckView struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	// Tried is set on the second page, and Samples then has the text of the first matches.
	Tried   *PartView `json:"tried,omitempty"`
	Samples []string  `json:"samples,omitempty"`
}

// Check words the state of a check. Read is nil until the page has answered.
func Check(label string, picked recipe.Locator, list, onSecondPage bool, read *Reading) *CheckView {
	const samples = 3
	if !onSecondPage {
		return &CheckView{Title: "Checking " + label, Text: "Open another page of this site, then come back here to see what matches."}
	}
	view := &CheckView{Title: "Is this right on this page?", Text: "First picked as " + label + ".", Tried: new(partView("", label, picked))}
	if read != nil {
		view.Tried.Found = new(Count(read.Table.Total, list))
		for _, row := range read.Table.Rows[:min(len(read.Table.Rows), samples)] {
			view.Samples = append(view.Samples, cmp.Or(row[0], "(no text)"))
		}
	}
	return view
}
