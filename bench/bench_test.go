package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"
)

func TestPagesHaveTheirSizeAndTheirTargets(t *testing.T) {
	count := func(s shop) func(string) int {
		parsed, err := goquery.NewDocumentFromReader(strings.NewReader(s.html()))
		require.NoError(t, err)
		return func(selector string) int { return parsed.Find(selector).Length() }
	}
	for _, size := range sizes[:2] {
		s := shop{size: size}
		matches := count(s)
		require.InEpsilon(t, size, matches("*"), 0.1)
		for i := range mostRuns {
			for _, target := range append(s.examples(i), s.target(i)) {
				require.Equal(t, 1, matches(target), target)
			}
		}
		require.Zero(t, matches(movedTarget))
		require.Equal(t, 1, count(shop{size: size, earlier: true})(movedTarget))
	}
	require.Equal(t, 500, count(shop{size: 500, listOnly: true})("#results > li"))
}

func TestOnlyTakesEveryWordAndWholeNumbers(t *testing.T) {
	var names []string
	for _, r := range choose(allRows(), "mcp PICK 1,000") {
		names = append(names, r.name())
	}
	require.Equal(t, []string{"MCP: pick 1,000"}, names)
}

func TestTheTableHasMedianP95AndRatio(t *testing.T) {
	pick := func(size int) row { return row{through: "bridge", what: "pick", size: size, unit: milliseconds} }
	var table strings.Builder
	printTable(&table, []result{{pick(1_000), nil, errors.New("no")}, {pick(10_000), []float64{9, 1, 2}, nil}, {pick(100_000), []float64{2200}, nil}})
	require.Equal(t, []string{
		"| bridge | pick | 1,000 | | failed | | |",
		"| bridge | pick | 10,000 | 3 | 2.0 ms | 9.0 ms |  |",
		"| bridge | pick | 100,000 | 1 | 2,200.0 ms |  | 1100.0× |",
		"",
	}, strings.Split(table.String(), "\n")[2:])
}
