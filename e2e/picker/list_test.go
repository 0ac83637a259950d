package picker_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
)

const groups = `<h1 id=title>Pantry</h1>
<section><h2>Fruit</h2><ul><li class=item id=a>Apple<li class=item id=b>Pear<li class=item id=c>Plum<li class=item id=d>Fig</ul></section>
<section><h2>Bread</h2><ul><li class=item id=e>Rye<li class=item id=f>Spelt</ul></section>`

func TestAListIsPreviewedCorrectedAndDelivered(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := h.Serve(t, policy, groups)
		s.Start(agent.List)
		s.ClickOn("#a")
		s.Shows(".status", "matches")
		s.ClickOn("#f")
		s.Counts(".example .box", 2)
		s.Shows(".status", "6 matches")
		s.Move(s.At("#d"))
		s.Shows(".label", "click to exclude")
		s.ClickOn("#d")
		s.Shows(".status", "5 matches")
		s.Counts(".member .box", 5)
		s.Counts(".excluded .box", 1)
		s.Use("Done")
		assert.Equal(t, "a b c e f", picked(s))
		s.Counts(".winner .box", 5)
	})
}

func TestTheSecondClickConfirmsAndReadingsAreOffered(t *testing.T) {
	s := h.Serve(t, h.Relaxed, groups)
	s.Start(agent.List)
	s.ClickOn("#e")
	s.ClickOn("#f")
	s.Counts(".example .box", 2)
	s.Use("(6)")
	s.Shows(".status", "6 matches")
	s.Use("(2)")
	s.Shows(".status", "2 matches")
	s.Press("Enter")
	assert.Equal(t, "e f", picked(s))
}

func TestShiftClickExcludesAtOnce(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<ul><li id=a>A<li id=b>B<li id=c>C</ul>`)
	s.Start(agent.List)
	s.ClickOn("#a")
	at := s.At("#c")
	s.Run(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonModifiers(chromedp.ModifierShift)))
	s.Press("Enter")
	assert.Equal(t, "a b", picked(s))
}

func TestAListThatChangedIsPreviewedAgainBeforeItIsDelivered(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<ul><li id=a>A<li id=b>B<li id=c>C</ul>`)
	s.Start(agent.List)
	s.ClickOn("#a")
	s.ClickOn("#b")
	s.Counts(".example .box", 2)
	s.Eval("a.remove(); c.insertAdjacentHTML('afterend', '<li id=d>D<li id=e>E')")
	s.Press("Enter")
	s.Shows(".problem", "the list has changed")
	s.Shows(".status", "4 matches")
	s.Press("Enter")
	assert.Equal(t, "b c d e", picked(s))
}

func TestExamplesWithNothingInCommonSaySoAndLoseNothing(t *testing.T) {
	s := h.Serve(t, h.Relaxed, groups)
	s.Start(agent.List)
	s.ClickOn("#a")
	s.ClickOn("#title")
	s.Shows(".problem", "in common")
	s.Counts(".example .box", 1)
	s.Press("Enter")
	assert.Contains(t, picked(s), "a b c d")
}

func TestAFeedThatNeverStandsStillIsDeliveredAtTheSecondDone(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<ul id=feed><li id=a>A<li id=b>B<li id=c>C</ul>`)
	s.Start(agent.List)
	s.ClickOn("#a")
	s.Shows(".status", "3 matches")
	s.Eval("a.remove(); feed.insertAdjacentHTML('beforeend', '<li id=d>D')")
	s.Press("Enter")
	s.Shows(".problem", "the list has changed")
	s.Eval("b.remove(); feed.insertAdjacentHTML('beforeend', '<li id=e>E')")
	s.Press("Enter")
	assert.Equal(t, "c d e", picked(s))
}
