package outline

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/words"
)

const (
	// shortestRun is the number of like entries from which only the first gets a line.
	shortestRun = 3
	nameLength  = 120
)

// String returns one indented line for each entry.
func (o Outline) String() string {
	var out, first, next []byte
	for rest := o.Nodes; len(rest) > 0; {
		first = rest[0].describe(first[:0])
		run := 1
		for ; run < len(rest) && rest[run].Depth == rest[0].Depth && (run+1 == len(rest) || rest[run+1].Depth <= rest[0].Depth); run++ {
			if next = rest[run].describe(next[:0]); string(next) != string(first) {
				break
			}
		}
		indent := strings.Repeat("  ", rest[0].Depth)
		out = append(append(append(out, indent+rest[0].Ref+" "...), first...), '\n')
		if run < shortestRun {
			run = 1
		} else {
			out = append(out, indent+rest[1].Ref+"–"+rest[run-1].Ref+" "+strconv.Itoa(run-1)+" more of the same\n"...)
		}
		rest = rest[run:]
	}
	return string(out)
}

// describe quotes all that comes from the page, so that no text can pass for an entry.
func (n *Node) describe(line []byte) []byte {
	line = append(line, n.Role...)
	quote := func(before, text string) {
		if text != "" {
			line = strconv.AppendQuote(append(line, before...), text)
		}
	}
	add := func(holds bool, word string) {
		if holds {
			line = append(append(line, ' '), word...)
		}
	}
	quote(" ", words.Clip(n.Name, nameLength, "…"))
	add(n.Level > 0, "level="+strconv.Itoa(n.Level))
	add(n.Checked != nil && *n.Checked, "checked")
	add(n.Expanded != nil && *n.Expanded, "expanded")
	add(n.Expanded != nil && !*n.Expanded, "collapsed")
	add(n.Pressed, "pressed")
	add(n.Selected, "selected")
	add(n.Disabled, "disabled")
	add(n.Inert, "inert")
	quote(" testid=", n.TestID)
	quote(" text=", n.Text)
	add(n.Unreachable != "", "unreachable="+n.Unreachable)
	return line
}
