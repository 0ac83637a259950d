package outline

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/port"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// A browser takes a pass over the page for each selector, and one over a list for each position
// in it. So on a large page each path is run only near its element, a long list is asked for its
// order once, and the index vouches for the rest.
const (
	// pageWideBudget is the most selectors times elements that are run on the whole page.
	pageWideBudget = 100_000
	longList       = 100
	// maxSearches is the most unconfirmed paths that are mended one by one on a page that changed.
	maxSearches = 50
)

func inLongList(n *dom.Node) bool { return n.Parent.IsElement() && len(n.Parent.Children) > longList }

// claim says that the element is a query's match at this place, and if alone its only one.
type claim struct {
	query, at int
	id        dom.ID
	alone     bool
}

// trial collects the queries that test paths.
type trial struct {
	paths   *paths
	queries []port.Query
	// lists holds the query for each long list.
	lists map[list]int
}

type list struct {
	parent *dom.Node
	tag    string
}

func (t *trial) only(n *dom.Node, query port.Query) claim {
	t.queries = append(t.queries, query)
	return claim{query: len(t.queries) - 1, alone: true, id: n.ID}
}

func (t *trial) place(row *dom.Node) claim {
	query, asked := t.lists[list{row.Parent, row.Tag}]
	if !asked {
		css := t.paths.inTree(row.Parent) + " > " + printed(selector.Of(selector.Tagged(row)))
		query = t.only(row, port.Query{CSS: []string{css}, Within: row.Parent.ID}).query
		t.lists[list{row.Parent, row.Tag}] = query
	}
	return claim{query: query, at: int(row.TypeIndex), id: row.ID}
}

func (t *trial) near(n *dom.Node) []claim {
	switch css, row := t.paths.inTree(n), t.paths.rows[n]; {
	case inLongList(n):
		return []claim{t.place(n)}
	case row != nil:
		fromRow := ":scope" + strings.TrimPrefix(css, t.paths.inTree(row))
		return []claim{t.place(row), t.only(n, port.Query{CSS: []string{fromRow}, Within: row.ID})}
	case n.Parent.Tag == dom.ShadowRootTag:
		return []claim{t.only(n, port.Query{CSS: []string{":scope", css}, Within: n.Host().ID})}
	default:
		return []claim{t.only(n, port.Query{CSS: []string{css}, Within: n.Parent.ID})}
	}
}

// confirm has the browser run the entries' paths, and returns those that find something else.
func confirm(ctx context.Context, frame *page.Frame, paths *paths, entries []*Node) ([]*Node, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	t, claims := trial{paths: paths, lists: map[list]int{}}, make([][]claim, len(entries))
	for i, entry := range entries {
		if n := frame.Doc.Node(entry.ID); len(entries)*len(frame.Doc.Nodes) <= pageWideBudget {
			claims[i] = []claim{t.only(n, page.Query(*entry.Candidate, 0))}
		} else {
			claims[i] = t.near(n)
		}
	}
	before := frame.Version()
	reply, err := frame.Read(ctx, port.Request{Queries: t.queries})
	if err != nil {
		return nil, err
	}
	var unconfirmed []*Node
	for i, entry := range entries {
		if slices.ContainsFunc(claims[i], func(c claim) bool {
			found := reply.Matches[c.query].IDs
			return len(found) <= c.at || found[c.at] != c.id || c.alone && len(found) > 1
		}) {
			unconfirmed = append(unconfirmed, entry)
		}
	}
	if len(unconfirmed) > maxSearches && frame.Version() != before {
		return nil, errChanged
	}
	return unconfirmed, nil
}
