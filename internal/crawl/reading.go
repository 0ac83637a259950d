package crawl

import (
	"context"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/page"
)

// reading is the rows that a page has at one moment.
type reading []row

type row struct {
	element page.Element
	// handle names the node, and words is all the text in it.
	handle, words string
	cells         []string
	// content is the cells as one comparable value.
	content string
}

// read asks the page only about rows that are new or whose words have changed since before.
// Rows without any value are placeholders, and are left out.
func (r *run) read(ctx context.Context, before reading) (reading, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	known := make(map[string]row, len(before))
	for _, each := range before {
		known[each.handle] = each
	}
	var now reading
	table, err := r.engine.Extract(ctx, r.Recipe, func(i int, element page.Element) bool {
		found := row{element: element, handle: element.Handle(), words: strings.Clone(element.Node.Squashed())}
		if old := known[found.handle]; old.words == found.words && found.words != "" {
			found.cells, found.content = old.cells, old.content
		}
		now = append(now[:i], found)
		return found.cells == nil
	})
	if err != nil {
		return nil, err
	}
	now = now[:table.Total]
	for i := range now {
		if now[i].cells == nil {
			now[i].cells, now[i].content, table.Rows = table.Rows[0], strings.Join(table.Rows[0], "\x00"), table.Rows[1:]
		}
	}
	return slices.DeleteFunc(now, func(each row) bool { return strings.Trim(each.content, "\x00") == "" }), nil
}

func (now reading) same(before reading) bool {
	return slices.EqualFunc(now, before, func(a, b row) bool { return a.content == b.content })
}

// newSince returns the rows that were not in the earlier reading. When pages replace each other
// that is all of them; otherwise the list may have grown, been drawn again, or slid its window.
func (now reading) newSince(before reading, replaces bool) [][]string {
	unmatched := map[string]int{}
	for _, each := range before {
		unmatched[each.content]++
	}
	switch {
	case now.same(before):
		return nil
	case replaces && (len(now) < len(before) || !now[:len(before)].same(before)):
		clear(unmatched)
	case now.continues(before, unmatched):
		now = now[len(before):]
		clear(unmatched)
	}
	var rows [][]string
	for _, each := range now {
		if unmatched[each.content]--; unmatched[each.content] < 0 {
			rows = append(rows, each.cells)
		}
	}
	return rows
}

// continues reports whether the earlier rows are all still in their places, though a time or an
// image in them may have changed.
func (now reading) continues(before reading, earlier map[string]int) bool {
	if len(now) < len(before) {
		return false
	}
	kept := len(now) > len(before)
	for i, old := range before {
		changed := now[i].content != old.content
		if now[i].handle != old.handle || changed && earlier[now[i].content] > 0 {
			return false
		}
		kept = kept || !changed
	}
	return kept
}
