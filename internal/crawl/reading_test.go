package crawl

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// readingOf reads rows written as node=content.
func readingOf(rows string) (all reading) {
	for each := range strings.FieldsSeq(rows) {
		handle, content, _ := strings.Cut(each, "=")
		all = append(all, row{handle: handle, content: content, cells: []string{content}})
	}
	return all
}

func TestEachRowIsNewOnce(t *testing.T) {
	for name, c := range map[string]struct {
		before, now string
		replaces    bool
		want        string
	}{
		"nothing happened":                    {before: "1=a 2=b", now: "1=a 2=b"},
		"appended, with a true repeat":        {before: "1=a 2=b", now: "1=a 2=b 3=a", want: "a"},
		"appended while an old row changed":   {before: "1=a 2=b", now: "1=A 2=b 3=c", want: "c"},
		"an old row changed":                  {before: "1=a 2=b", now: "1=A 2=b"},
		"put before":                          {before: "1=a", now: "2=b 1=a", want: "b"},
		"drawn again":                         {before: "1=a 2=b", now: "3=a 4=b 5=c", want: "c"},
		"a window that slid":                  {before: "1=a 2=b", now: "1=b 2=c", want: "c"},
		"a window that slid and grew":         {before: "1=a 2=b", now: "1=b 2=c 3=d", want: "c d"},
		"a window that jumped":                {before: "1=a 2=b", now: "1=c 2=d", want: "c d"},
		"the next page repeats a row":         {before: "1=a 2=b", now: "1=a 2=c", replaces: true, want: "a c"},
		"a next button that adds rows":        {before: "1=a", now: "1=a 2=b", replaces: true, want: "b"},
		"the next page is the same once more": {before: "1=a", now: "2=a", replaces: true},
	} {
		rows := readingOf(c.now).newSince(readingOf(c.before), c.replaces)
		require.Equal(t, c.want, strings.Join(slices.Concat(rows...), " "), name)
	}
}
