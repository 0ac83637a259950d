package outline

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dialect"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// prove gives each entry its selector: role and name where they are unique, and else a path that
// the browser confirms. An entry whose element has left the page by then is dropped.
func (b Builder) prove(ctx context.Context, s *survey, entries []Node, frames []string) ([]Node, error) {
	frame, candidates := s.frame, make([]selector.Candidate, len(entries))
	names, paths := countNames(s.shown), newPaths(frame.Doc, b.Settings, len(entries))
	var byPath []*Node
	for i := range entries {
		entry := &entries[i]
		if entry.Unreachable != "" {
			continue
		}
		n := frame.Doc.Node(entry.ID)
		candidates[i] = selector.Candidate{Frames: frames, Count: 1}
		entry.Candidate = &candidates[i]
		pred := selector.Pred{Kind: selector.Role, Name: entry.Role, Value: entry.Name}
		if !n.IsFrame() && names.unique(label{entry.Role, entry.Name}) && b.Settings.Allows(pred) {
			entry.Candidate.Kind = selector.Playwright
			entry.Candidate.Selector, _ = dialect.Print(selector.Playwright, selector.Of(selector.Any(pred)))
		} else {
			entry.Candidate.Kind, entry.Candidate.Selector = selector.CSS, paths.chain(n)
			byPath = append(byPath, entry)
		}
	}
	unconfirmed, err := confirm(ctx, frame, paths, byPath)
	if err != nil {
		return nil, err
	}
	for _, entry := range unconfirmed {
		entry.Candidate = nil
		if n := frame.Doc.Node(entry.ID); n != nil {
			found, err := b.Search(ctx, page.Element{Frame: frame, Node: n})
			if err != nil {
				return nil, err
			}
			entry.Candidate = &found
		}
	}
	return slices.DeleteFunc(entries, func(entry Node) bool { return entry.Candidate == nil && entry.Unreachable == "" }), nil
}

// names counts the bearers of each role and name.
type names struct {
	count map[label]int
	// inDoubt holds, by role, the elements whose name depends on what the index withholds.
	inDoubt map[string][]*dom.Node
}

func countNames(shown map[*dom.Node]label) names {
	all := names{count: map[label]int{}, inDoubt: map[string][]*dom.Node{}}
	for n, known := range shown {
		all.count[known]++
		if strings.Contains(known.name, dom.Withheld) {
			all.inDoubt[known.role] = append(all.inDoubt[known.role], n)
		}
	}
	return all
}

// unique reports whether a role locator finds one element by the label.
func (all names) unique(known label) bool {
	if known.name == "" || known.role == generic || known.role == "row" || all.count[known] > 1 {
		return false
	}
	return !slices.ContainsFunc(all.inDoubt[known.role], func(n *dom.Node) bool { return aria.MightBeNamed(n, dom.Squash(known.name)) })
}
