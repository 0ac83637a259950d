package check

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

// ReportVersion is that of a report's JSON.
const ReportVersion = 1

// Report is the outcome of a check.
type Report struct {
	Version int      `json:"version"`
	Results []Result `json:"results"`
}

// Result is what has become of one selector.
type Result struct {
	Name     string          `json:"name"`
	URL      string          `json:"url"`
	Selector string          `json:"selector"`
	Status   engine.Standing `json:"status"`
	Matches  int             `json:"matches"`
	Repair   *Repair         `json:"repair,omitempty"`
	// Fixed says that the repair has been written to the file.
	Fixed bool `json:"fixed,omitempty"`
	// Error says why it is unchecked.
	Error *fault.Error `json:"error,omitempty"`

	entry selectorfile.Entry
}

// Repair is a selector that matches the recorded element now.
type Repair struct {
	Selector   string   `json:"selector"`
	Frames     []string `json:"frames,omitempty"`
	Changes    []string `json:"changes,omitempty"`
	Confidence float64  `json:"confidence"`
	// Confident says that --fix writes it.
	Confident bool `json:"confident"`

	fingerprint json.RawMessage
}

func (r Result) failed() bool { return r.Status != engine.Holds && r.Status != Unchecked && !r.Fixed }

// Count returns how many selectors are still at fault, and how many could not be checked.
func (r Report) Count() (failed, unchecked int) {
	for _, result := range r.Results {
		if result.failed() {
			failed++
		} else if result.Status == Unchecked {
			unchecked++
		}
	}
	return failed, unchecked
}

func (r Result) label() string {
	if r.Fixed {
		return "fixed"
	}
	return string(r.Status)
}

func (r Result) finding() string {
	switch r.Status {
	case Unchecked:
		return r.Error.Message
	case engine.Mismatch:
		return r.Selector + " matches another element than the one recorded"
	case engine.Ambiguous:
		return r.Selector + " matches several elements"
	case engine.Gone:
		return "the element of " + r.Selector + " is not on the page"
	case engine.Broken:
		return r.Selector + " matches nothing"
	default:
		return r.Selector
	}
}

func (r Result) details() []string {
	switch {
	case r.Status == engine.Holds || r.Status == engine.Gone || r.Status == Unchecked:
		return nil
	case r.Repair == nil && r.entry.Fingerprint == nil:
		return []string{"no repair: the entry has no fingerprint"}
	case r.Repair == nil:
		return []string{"no repair: the recorded element is not on the page"}
	}
	lines := []string{fmt.Sprintf("repair: %s (%.0f%% sure)", r.Repair.Selector, min(99, 100*r.Repair.Confidence))}
	if len(r.Repair.Frames) > 0 {
		lines = append(lines, "in frame: "+strings.Join(r.Repair.Frames, " > "))
	}
	if len(r.Repair.Changes) > 0 {
		lines = append(lines, "changed: "+strings.Join(r.Repair.Changes, "; "))
	}
	if !r.Repair.Confident {
		lines = append(lines, "too unsure for --fix: look at it, then record it with holdfast add --replace")
	}
	return lines
}

// byPage groups the results by URL, in the order of the file.
func (r Report) byPage() (pages []Report) {
	index := map[string]int{}
	for _, result := range r.Results {
		if _, seen := index[result.URL]; !seen {
			index[result.URL], pages = len(pages), append(pages, Report{})
		}
		page := &pages[index[result.URL]]
		page.Results = append(page.Results, result)
	}
	return pages
}

// WriteText writes the selectors that do not hold, under their pages, and then the totals.
func (r Report) WriteText(w io.Writer) {
	counts, fixable := map[string]int{}, 0
	for _, page := range r.byPage() {
		heading := page.Results[0].URL + "\n"
		for _, result := range page.Results {
			if counts[result.label()]++; result.Status == engine.Holds {
				continue
			}
			if result.failed() && result.Repair != nil && result.Repair.Confident {
				fixable++
			}
			fmt.Fprintf(w, "%s  %-9s  %s: %s\n", heading, result.label(), result.Name, result.finding())
			heading = ""
			for _, line := range result.details() {
				fmt.Fprintf(w, "%13s%s\n", "", line)
			}
		}
	}
	fmt.Fprintf(w, "%d of %d hold", counts[string(engine.Holds)], len(r.Results))
	for _, label := range []engine.Standing{"fixed", engine.Mismatch, engine.Broken, engine.Ambiguous, engine.Gone, Unchecked} {
		if count := counts[string(label)]; count > 0 {
			fmt.Fprintf(w, ", %d %s", count, label)
		}
	}
	if fixable > 0 {
		fmt.Fprintf(w, "; --fix would repair %d", fixable)
	}
	fmt.Fprintln(w)
}
