package picker_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/picker"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

func TestLabel(t *testing.T) {
	for html, want := range map[string]string{
		`<button id=a aria-label="Close">×</button>`:        "button “Close”",
		`<div id=a><i></i><h2>Hat</h2><b>9 €</b></div>`:     "div “Hat”",
		`<span id=a>Only <b>today</b></span>`:               "span “Only today”",
		`<textarea id=a>typed</textarea>`:                   "textbox",
		`<span id=a>` + strings.Repeat("é", 60) + `</span>`: "span “" + strings.Repeat("é", 48) + "…”",
	} {
		source, err := saved.Decode(strings.NewReader(html), "")
		require.NoError(t, err)
		members, err := page.Top(source).Resolve(t.Context(), page.Pick{Selector: "#a"})
		require.NoError(t, err)
		assert.Equal(t, want, picker.Label(members, false))
	}
}

func answered(tool string, answer *picker.Answer) overlay.Bar {
	return picker.Answered(&picker.State{Tool: tool}, answer)
}

func TestTheToolbarWarnsOfAWeakSelector(t *testing.T) {
	answer := &picker.Answer{Result: engine.Result{Candidates: []selector.Candidate{
		{Kind: selector.Playwright, Selector: `internal:role=button[name="Pay"s]`, Score: 0.9},
		{Kind: selector.CSS, Selector: "div > :nth-child(3)", Score: inspect.WeakScore - 0.01},
	}}}
	assert.Empty(t, answered("playwright", answer).Problem)
	assert.Equal(t, "The best selector that Cypress can run is weak. Another tool has a sturdier one.", answered("cypress", answer).Problem)
	assert.Equal(t, "XPath cannot reach this element. Choose another tool.", answered("xpath", answer).Problem)
	answer.Advice = &inspect.Advice{Message: `The best selector is weak: it rests on text. If you can edit the page, add data-testid="pay" to the element.`}
	assert.Regexp(t, `^The best selector is weak: it counts positions .*\. If you can edit the page, add data-testid="pay" to`, answered("cypress", answer).Problem)
}

func TestABareSelectorIsCopiedInItsOwnLanguage(t *testing.T) {
	answer := &picker.Answer{Result: engine.Result{Candidates: []selector.Candidate{
		{Kind: selector.CSS, Selector: "css=x-card >> css=input", Frames: []string{"#pay"}, Score: 1},
		{Kind: selector.XPath, Selector: "(//input)[1]", Frames: []string{"#pay"}, Score: 1},
	}}}
	for tool, want := range map[string][]string{
		"css":   {"input", "input", "inside frame #pay › the shadow root of x-card"},
		"xpath": {"(//input)[1]", "(//input)[1]", "inside frame #pay"},
	} {
		bar := answered(tool, answer)
		assert.Equal(t, want, []string{bar.Selector, bar.Buttons[0].Value, bar.Inside})
	}
	assert.Contains(t, answered("playwright", answer).Buttons[0].Value, "#pay", "code finds its own way there")
}

func TestAnEventFromAPageThatWasLeftIsIgnored(t *testing.T) {
	p := &picker.Picker{State: picker.State{Visit: 1}}
	require.NoError(t, p.Handle(t.Context(), overlay.Event{ID: "late", Action: overlay.Click, Layers: []overlay.Layer{{Handle: "old.7"}}}))
	assert.Empty(t, p.State.LastEvent)
}
