package outline

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// A browser takes a pass over the page for each selector, and one over a list for each position
// in it. So on a large page each path is run only near its element, a long list is asked for its
// order once, and the index vouches for the rest.
const (
	// pageWideBudget is the most selectors times elements that are run on the whole page.
	pageWideBudget = 100_000
	longList       = 100
)

func inLongList(n *dom.Node) bool { return n.Parent.IsElement() && len(n.Parent.Children) > longList }

// claim says that the element is a query's match at this place, and if alone its only one.
type claim struct {
	query, at int
	id        dom.ID
	alone     bool
	// entry is the one that rests on it.
	entry *Node
}

// trial collects the queries that test paths.
type trial struct {
	paths   *paths
	queries []port.Query
	claims  []claim
	// lists holds the query for each long list.
	lists map[list]int
}

type list struct {
	parent *dom.Node
	tag    string
}

func (t *trial) only(entry *Node, within dom.ID, css ...string) {
	t.claims = append(t.claims, claim{query: len(t.queries), id: entry.ID, alone: true, entry: entry})
	t.queries = append(t.queries, port.Query{CSS: css, Within: within})
}

func (t *trial) place(entry *Node, row *dom.Node) {
	query, asked := t.lists[list{row.Parent, row.Tag}]
	if !asked {
		query = len(t.queries)
		t.lists[list{row.Parent, row.Tag}] = query
		t.queries = append(t.queries, port.Query{CSS: []string{t.paths.to(row.Parent).css + t.paths.step(row, false)}, Within: row.Parent.ID})
	}
	t.claims = append(t.claims, claim{query: query, at: int(row.TypeIndex), id: row.ID, entry: entry})
}

func (t *trial) near(entry *Node, n *dom.Node) {
	switch own := t.paths.to(n); {
	case inLongList(n):
		t.place(entry, n)
	case own.row != nil:
		t.place(entry, own.row)
		t.only(entry, own.row.ID, ":scope"+strings.TrimPrefix(own.css, t.paths.to(own.row).css))
	case n.Parent.Tag == dom.ShadowRootTag:
		t.only(entry, n.Host().ID, ":scope", own.css)
	default:
		t.only(entry, n.Parent.ID, own.css)
	}
}

// confirm has the browser run the entries' paths, and returns those that find something else.
func confirm(ctx context.Context, frame *page.Frame, paths *paths, entries []*Node) ([]*Node, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	t := trial{paths: paths, queries: make([]port.Query, 0, len(entries)), claims: make([]claim, 0, len(entries)), lists: map[list]int{}}
	for _, entry := range entries {
		if len(entries)*len(frame.Doc.Nodes) <= pageWideBudget {
			t.only(entry, 0, page.Query(*entry.Candidate, 0).CSS...)
		} else {
			t.near(entry, frame.Doc.Node(entry.ID))
		}
	}
	reply, err := frame.Read(ctx, port.Request{Queries: t.queries})
	if err != nil {
		return nil, err
	}
	var unconfirmed []*Node
	for _, c := range t.claims {
		if found := reply.Matches[c.query].IDs; len(found) <= c.at || found[c.at] != c.id || c.alone && len(found) > 1 {
			unconfirmed = append(unconfirmed, c.entry)
		}
	}
	return slices.Compact(unconfirmed), nil
}
