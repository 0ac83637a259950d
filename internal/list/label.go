package list

import (
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

const soleLabel = "best match"

// label names each reading by what tells it from the others.
func (p *pool) label(readings []*Reading) {
	groups, most, vary := make([]int, len(readings)), 0, false
	for i, r := range readings {
		var last *dom.Node
		for _, n := range r.Members {
			if last == nil || !last.Contains(n) {
				last, groups[i] = p.groupOf(n), groups[i]+1
			}
		}
		most, vary = max(most, groups[i]), vary || groups[i] != groups[0]
	}
	for i, r := range readings {
		switch first := slices.Index(groups, groups[i]); {
		case first < i:
			r.Label = contrast(r.Members, readings[first].Members)
		case !vary:
			r.Label = soleLabel
		case groups[i] == 1:
			r.Label = "this group"
		default:
			if r.Label = strconv.Itoa(groups[i]) + " groups"; groups[i] == most {
				r.Label = "all " + r.Label
			}
		}
	}
}

func contrast(members, others []*dom.Node) string {
	word, differing := "with ", minus(members, others)
	if len(differing) == 0 {
		word, differing = "without ", minus(others, members)
	}
	name := quoted(differing[0])
	if name == "" {
		name = "an empty one"
	}
	if len(differing) > 1 {
		name += " and " + strconv.Itoa(len(differing)-1) + " more"
	}
	return word + name
}
