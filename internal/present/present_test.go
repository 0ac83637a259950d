package present_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/parse"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

var now = time.UnixMilli(1_800_000_000_000)

func tool(t *testing.T, id string) *snippet.Tool {
	found, err := snippet.Lookup(id)
	require.NoError(t, err)
	return &found
}

func pick(candidates ...selector.Candidate) *history.Entry {
	heading := history.Heading{ID: "1", CreatedAt: now.Add(-3 * time.Hour).UnixMilli(), URL: "https://shop.test/cart?step=2", Mode: agent.Single}
	return &history.Entry{Heading: heading, Candidates: candidates}
}

func TestAnEntryOffersWhatTheToolCanRun(t *testing.T) {
	entry := pick(
		selector.Candidate{Kind: selector.Playwright, Selector: `internal:role=button[name="Pay"s]`, Score: 1, Reasons: []string{"role and name"}},
		selector.Candidate{Kind: selector.CSS, Selector: "css=x-cart >> css=button", Score: 0.4},
	)
	view := present.Entry(entry, tool(t, "playwright"), now)
	require.Len(t, view.Rows, 2)
	assert.Equal(t, "3 h ago · shop.test/cart", view.Origin)
	assert.Equal(t, "Playwright · role and name", view.Rows[0].About)
	assert.Equal(t, []present.Remark{{"99%", present.Good}, {"40%", present.Bad}}, []present.Remark{view.Rows[0].Score, view.Rows[1].Score})
	assert.Nil(t, view.Advice)

	view = present.Entry(entry, tool(t, "cypress"), now)
	require.Len(t, view.Rows, 1)
	assert.Contains(t, view.Advice.Message, "Cypress can run is weak")

	assert.Equal(t, "XPath cannot reach this element, which is in a shadow root. Choose another tool.", present.Entry(entry, tool(t, "xpath"), now).NoRows)
}

func TestOnlyThePickedPageCanSayGone(t *testing.T) {
	gone := &engine.Review{Verdict: engine.Verdict{Status: engine.Gone}}
	badge := func(url string) string { return present.StandingOf(gone, pick(), url).Badge.Text }
	assert.Equal(t, "Gone", badge("https://ann:pw@shop.test/cart#total"))
	assert.Equal(t, "Not here", badge("https://shop.test/"))
	assert.Equal(t, "Not here", badge("https://shop.test/cart#/other"))
}

func TestHistoryIsListedInPages(t *testing.T) {
	all := make([]history.Summary, 30)
	for i := range all {
		all[i].ID, all[i].Selectors = strconv.Itoa(i), []history.Shown{{Kind: selector.XPath, Text: "//a"}, {Kind: selector.CSS, Text: "a"}}
	}
	all[29].Name = "Logo"
	view := present.History(all, "", present.PageSize, tool(t, "cypress"), now)
	require.Len(t, view.Rows, present.PageSize)
	assert.Equal(t, []string{"a", "Show 5 more", "Delete 29 unnamed", "Delete all 30"}, []string{view.Rows[0].Selector, view.More, view.ClearUnnamed, view.ClearAll})

	view = present.History(all, "logo", present.PageSize, tool(t, "scrapy"), now)
	require.Len(t, view.Rows, 1)
	assert.Equal(t, []string{"Logo", "//a", "1 of 30"}, []string{view.Rows[0].Title, view.Rows[0].Selector, view.Tally})
}

func TestAMistakeIsMarkedByCharacter(t *testing.T) {
	for at, want := range map[int][]string{2: {"éé", "[", "x "}, 4: {"éé[x", " ", ""}} {
		m := present.Inspection("éé[x", &engine.Inspection{Syntax: &parse.SyntaxError{At: at}}, nil, &snippet.Tools[0], nil).Mistake
		assert.Equal(t, want, []string{m.Before, m.At, m.After})
	}
}

func TestSettingsAreReadAsPeopleTypeThem(t *testing.T) {
	form := present.SettingsForm{TestIDs: " Data-QA,data-cy  x;", NeverAttributes: "id,", NeverPatterns: "css-*\r\n\r\n Buy, now \n"}
	want := settings.Settings{TestIDAttributes: []string{"data-qa", "data-cy", "x"}, NeverAttributes: []string{"id"}, NeverPatterns: []string{"css-*", "Buy, now"}}
	assert.Equal(t, want, form.Settings())
	assert.Equal(t, want, present.Form("", want).Settings())
}
