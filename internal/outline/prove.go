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
	if err := b.mend(ctx, frame, paths, byPath); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(entries, func(entry Node) bool { return entry.Candidate == nil && entry.Unreachable == "" }), nil
}

// rounds is how often paths are put to a browser whose page changes between any two reads.
const rounds = 3

// mend has the browser confirm the entries' paths. One that fails because the page has changed is
// written again from the index, which that same read brought up to date, and which after the last
// round vouches for it.
func (b Builder) mend(ctx context.Context, frame *page.Frame, paths *paths, entries []*Node) (err error) {
	for range rounds {
		before := frame.Version()
		if entries, err = confirm(ctx, frame, paths, entries); err != nil || len(entries) == 0 {
			return err
		}
		if frame.Version() == before {
			return b.search(ctx, frame, entries)
		}
		paths = newPaths(frame.Doc, b.Settings, len(entries))
		entries = slices.DeleteFunc(entries, func(entry *Node) bool {
			if n := frame.Doc.Node(entry.ID); n == nil {
				entry.Candidate = nil
			} else {
				entry.Candidate.Selector = paths.chain(n)
			}
			return entry.Candidate == nil
		})
	}
	return nil
}

func (b Builder) search(ctx context.Context, frame *page.Frame, entries []*Node) error {
	for _, entry := range entries {
		entry.Candidate = nil
		if n := frame.Doc.Node(entry.ID); n != nil {
			found, err := b.Search(ctx, page.Element{Frame: frame, Node: n})
			if err != nil {
				return err
			}
			entry.Candidate = &found
		}
	}
	return nil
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
