package popup_test

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
)

const shop = `<title>Shop</title><h1>Cart</h1>
<form id=checkout style="padding: 0 0 120px"><label>Email <input name=email></label>
<button type=button id=save class=css-1x2y3z>Save changes</button> <button type=button class=cancel>Cancel</button></form>
<aside><button type=button class=cancel>Cancel</button></aside>
<ul id=items><li>One<li>Two<li>Three</ul><div><div><hr><hr><hr></div></div>`

func TestAPickShowsScoresLiveCountsAndCodeForTheTool(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.Accessible()
	s.pick(p, "Pick", "#save")
	p.Reads("h2", "button “Save changes”")
	p.Reads(".candidate:first-child", "%#save1 match · CSS · id")
	p.Reads(".badge", "Holds")
	assert.NotContains(t, p.Eval("document.body.innerText"), "getByRole")
	p.Accessible()

	p.Move(p.At(".candidate"))
	s.boxes(1)
	p.Move(p.At("h1"))
	s.boxes(0)

	p.Choose("Copy for", "playwright-python")
	p.Reads(".candidate", "getByRole('button'")
	p = s.popup()
	p.ClickOn("Copy #save")
	p.Gives(`page.locator("#save")`, "window.copied")

	s.page.Eval("save.after(save.cloneNode(true))")
	p.Reads(".candidate:first-child", "2 matches")
}

func TestThePopupPaintsFromOneMessageAndKeepsNothing(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.Reads("h2", "Save changes")
	h.Do(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `{
			const send = chrome.runtime.sendMessage;
			chrome.runtime.sendMessage = message => window.asked ? new Promise(() => {}) : (window.asked = send(message));
		}`})
	p.Run(chromedp.Reload())
	p.Reads(".candidate", "#save")
	assert.EqualValues(t, 0, p.Eval("localStorage.length + sessionStorage.length"))
	assert.NotContains(t, p.Eval("document.body.innerText"), "Holds", "the second message was held back")
}

func TestAPickCanBeCancelledFromThePopup(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.ClickOn("List")
	p.Reads(".notice", "The picker is open")
	p.ClickOn("Cancel")
	p.Gives(nil, "document.querySelector('.notice')?.textContent")
	assert.Nil(t, s.page.State())
}

func TestTheSelectorBox(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.ClickOn("Try a selector")
	for typed, count := range map[string]string{"//li": "3 matches", "#items >> text=Two": "1 match", "table": "No match"} {
		p.Fill("textarea", typed)
		p.Reads(".tally", count)
	}
	p.Fill("textarea", "#items > li")
	s.boxes(3)

	p.Fill("textarea", "form > [name=]")
	p.Reads(".notice", "At character 14")
	p.Reads("mark", "]")
	p.Accessible()

	p.Fill("textarea", "form > .css-1x2y3z")
	p = s.popup()
	p.Reads(".points", "looks generated")
	p.Reads(".candidate", "#save")
	p.Accessible()
}

func TestSelectorsRelativeToAParent(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.Choose("Copy for", "playwright")
	s.pick(p, "Parent", "#checkout")
	p.Reads(".parent", "Relative to form")
	s.pick(p, "Pick", "#checkout .cancel")
	p.Reads(`[aria-label="Parent"]`, "#checkout")
	p.Reads(".badge", "Holds")
	p.ClickOn("Copy .cancel")
	p.Gives("parent.locator('.cancel')", "window.copied")
	p.Move(p.At(`[aria-label="Candidates"] li`))
	s.boxes(1)
	p.Accessible()

	p.ClickOn("Try a selector")
	p.Fill("textarea", ".cancel")
	p.Reads(".tally", "1 match")
	p.ClickOn("Stop using this parent")
	p.Reads(".tally", "2 matches")
}

func TestAWeakPickSuggestsATestID(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "hr:nth-child(2)")
	p.Reads(".notice.warn", `add data-testid="separator"`)
	s.page.Shows(".problem", `add data-testid="separator"`)
	p.Accessible()
}

func TestKeyboardAlone(t *testing.T) {
	s := newScene(t, shop)
	s.pick(s.popup(), "Pick", "#save")
	p := s.popup()
	const focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
	p.Gives("Pick", focused)
	p.Press("Tab", "Tab", "Tab", "Tab", "Tab")
	p.Gives("Copy #save", focused)
	s.boxes(1)
	p.Press("Enter")
	p.Gives("#save", "window.copied")

	p = s.popup()
	p.Gives("Pick", focused)
	p.Press("Tab", "Tab", "Tab", "Tab", "End")
	p.Reads(".entry", "Save changes")
	p.Press("Tab", "s", "a", "v", "e")
	p.Gives("save", "document.activeElement.value")
	p.Press("Tab", "Tab", "Enter")
	p.Reads(".empty", "Your picks are listed here")
}

func TestMarkupShowsAsText(t *testing.T) {
	const markup = "<img src=x id=injected>"
	s := newScene(t, `<title>`+markup+`</title><button title="`+markup+`">&lt;`+markup[1:]+`</button>`)
	p := s.popup()
	s.pick(p, "Pick", "button")
	for _, step := range []string{"Use as parent", "History"} {
		p.Reads("main", markup)
		p.ClickOn(step)
		p.Reads(".parent", markup)
	}
	p.Reads(".entry", markup)
	assert.EqualValues(t, 0, p.Eval("document.images.length"))
}

func TestAnOpenToolbarFollowsTheTool(t *testing.T) {
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		s := newScene(t, "")
		s.page = h.Serve(t, policy, `<button data-testid=pay>Pay</button>`)
		p := s.popup()
		s.start(p, "Pick")
		s.page.Move(s.page.At("button"))
		s.page.Shows(".label", `[data-testid="pay"]`)
		p.Choose("Copy for", "xpath")
		s.page.Shows(".label", "@data-testid")
		s.page.ClickOn("button")
		s.page.Shows(".selector", "@data-testid")
		p.Choose("Copy for", "cypress")
		s.page.Shows(".selector", `[data-testid="pay"]`)
		s.page.Use("Copy")
		assert.Contains(t, s.page.Clipboard(), "cy.get(")
	})
}
