package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/offer"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

// Formatted holds the flag of the operations that print selectors.
type Formatted struct {
	As string `placeholder:"TOOL" json:"as,omitempty" help:"Print code for one tool: ${tools}."`
}

// offered is a candidate, with its code if a tool was chosen.
type offered struct {
	selector.Candidate
	Code string `json:"code,omitempty"`
}

// check refuses an unknown tool before any work is done.
func (f Formatted) check() (err error) {
	if f.As != "" {
		_, err = snippet.Lookup(f.As)
	}
	return err
}

// offer returns the candidates that the chosen tool can run.
func (f Formatted) offer(candidates []selector.Candidate, use snippet.Use) []offered {
	tool, unchosen := snippet.Lookup(f.As)
	all := []offered{}
	for _, c := range candidates {
		if unchosen != nil {
			all = append(all, offered{Candidate: c})
		} else if code, runs := tool.Code(c, use); runs {
			all = append(all, offered{c, code})
		}
	}
	return all
}

// offerSome is offer for candidates of which at least one is owed.
func (f Formatted) offerSome(candidates []selector.Candidate, use snippet.Use) ([]offered, error) {
	all := f.offer(candidates, use)
	if len(all) == 0 {
		return nil, fault.New(fault.NoSelector, "%s cannot reach this element%s; choose another tool with --as", f.As, offer.Obstacle(candidates))
	}
	return all, nil
}

// printCandidates writes bare code, or else a line for each candidate with what it rests on.
func printCandidates(w io.Writer, candidates []offered) {
	for _, c := range candidates {
		switch {
		case strings.Contains(c.Code, "\n"):
			fmt.Fprint(w, c.Code, "\n\n")
		case c.Code != "":
			fmt.Fprintln(w, c.Code)
		default:
			notes := c.Reasons
			if c.Count > 1 {
				notes = append([]string{fmt.Sprintf("%d matches", c.Count)}, notes...)
			}
			for _, frame := range c.Frames {
				notes = append(notes, "in frame "+frame)
			}
			fmt.Fprintf(w, "%.2f  %-10s  %s", c.Score, c.Kind, snippet.Show(c.Candidate))
			if len(notes) > 0 {
				fmt.Fprintf(w, "  (%s)", strings.Join(notes, ", "))
			}
			fmt.Fprintln(w)
		}
	}
}
