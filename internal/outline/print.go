package outline

import (
	"strconv"
	"strings"
)

const (
	// shortestRun is the number of like entries from which only the first gets a line.
	shortestRun = 3
	nameLength  = 120
)

// String returns one indented line for each entry.
func (o Outline) String() string {
	var out strings.Builder
	for rest := o.Nodes; len(rest) > 0; {
		indent, first, run := strings.Repeat("  ", rest[0].Depth), rest[0].describe(), 1
		for run < len(rest) && rest[run].Depth == rest[0].Depth && rest[run].describe() == first &&
			(run+1 == len(rest) || rest[run+1].Depth <= rest[0].Depth) {
			run++
		}
		out.WriteString(indent + rest[0].Ref + " " + first + "\n")
		if run < shortestRun {
			run = 1
		} else {
			out.WriteString(indent + rest[1].Ref + "–" + rest[run-1].Ref + " " + strconv.Itoa(run-1) + " more of the same\n")
		}
		rest = rest[run:]
	}
	return out.String()
}

// describe quotes all that comes from the page, so that no text can pass for an entry.
func (n Node) describe() string {
	words := []string{n.Role}
	if n.Name != "" {
		words = append(words, strconv.Quote(clip(n.Name, nameLength)))
	}
	add := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	add(n.Level > 0, "level="+strconv.Itoa(n.Level))
	add(n.Checked != nil && *n.Checked, "checked")
	add(n.Expanded != nil && *n.Expanded, "expanded")
	add(n.Expanded != nil && !*n.Expanded, "collapsed")
	add(n.Pressed, "pressed")
	add(n.Selected, "selected")
	add(n.Disabled, "disabled")
	add(n.Inert, "inert")
	add(n.TestID != "", "testid="+strconv.Quote(n.TestID))
	add(n.Text != "", "text="+strconv.Quote(n.Text))
	add(n.Unreachable != "", "unreachable="+n.Unreachable)
	return strings.Join(words, " ")
}
