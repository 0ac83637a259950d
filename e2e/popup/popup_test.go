package popup_test

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

const shop = `<title>Shop</title><h1>Cart</h1>
<form id=checkout style="padding: 0 0 120px"><label>Email <input name=email></label>
<button type=button id=save class=css-1x2y3z>Save changes</button> <button type=button class=cancel>Cancel</button></form>
<aside><button type=button class=cancel>Cancel</button></aside>
<ul id=items><li>One<li>Two<li>Three</ul><div><div><hr><hr><hr></div></div>`

func TestAPickShowsScoresLiveCountsAndCodeForTheTool(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.accessible()
	s.pick(p, "Pick", "#save")
	p.shows("h2", "button “Save changes”")
	p.shows(".candidate:first-child", "%#save1 match · CSS · id")
	p.shows(".badge", "Holds")
	assert.NotContains(t, p.eval("document.body.innerText"), "getByRole")
	p.accessible()

	p.hover(".candidate")
	s.page.boxes(1)
	p.hover("h1")
	s.page.boxes(0)

	p.choose("Copy for", "playwright-python")
	p.shows(".candidate", "getByRole('button'")
	p = s.popup()
	p.click("Copy #save")
	p.gives(`page.locator("#save")`, "window.copied")

	s.page.eval("save.after(save.cloneNode(true))")
	p.shows(".candidate:first-child", "2 matches")
}

func TestThePopupPaintsFromOneMessageAndKeepsNothing(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.shows("h2", "Save changes")
	p.run(call(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `{
			const send = chrome.runtime.sendMessage;
			chrome.runtime.sendMessage = message => window.asked ? new Promise(() => {}) : (window.asked = send(message));
		}`}), chromedp.Reload())
	p.shows(".candidate", "#save")
	assert.EqualValues(t, 0, p.eval("localStorage.length + sessionStorage.length"))
	assert.NotContains(t, p.eval("document.body.innerText"), "Holds", "the second message was held back")
}

func TestAPickCanBeCancelledFromThePopup(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.click("List")
	p.shows(".notice", "The picker is open")
	p.click("Cancel")
	p.gives(nil, "document.querySelector('.notice')?.textContent")
	assert.Nil(t, s.send("bg:getSessionState", fields{"tabId": s.tabID}))
}

func TestTheSelectorBox(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.click("Try a selector")
	for typed, count := range map[string]string{"//li": "3 matches", "#items >> text=Two": "1 match", "table": "No match"} {
		p.fill("textarea", typed)
		p.shows(".tally", count)
	}
	p.fill("textarea", "#items > li")
	s.page.boxes(3)

	p.fill("textarea", "form > [name=]")
	p.shows(".notice", "At character 14")
	p.shows("mark", "]")
	p.accessible()

	p.fill("textarea", "form > .css-1x2y3z")
	p = s.popup()
	p.shows(".points", "looks generated")
	p.shows(".candidate", "#save")
	p.accessible()
}

func TestSelectorsRelativeToAParent(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	p.choose("Copy for", "playwright")
	s.pick(p, "Parent", "#checkout")
	p.shows(".parent", "Relative to form")
	s.pick(p, "Pick", "#checkout .cancel")
	p.shows(`[aria-label="Parent"]`, "#checkout")
	p.shows(".badge", "Holds")
	p.click("Copy .cancel")
	p.gives("parent.locator('.cancel')", "window.copied")
	p.hover(`[aria-label="Candidates"] li`)
	s.page.boxes(1)
	p.accessible()

	p.click("Try a selector")
	p.fill("textarea", ".cancel")
	p.shows(".tally", "1 match")
	p.click("Stop using this parent")
	p.shows(".tally", "2 matches")
}

func TestAWeakPickSuggestsATestID(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "hr:nth-child(2)")
	p.shows(".notice.warn", `add data-testid="separator"`)
	p.accessible()
}

func TestKeyboardAlone(t *testing.T) {
	s := newScene(t, shop)
	s.pick(s.popup(), "Pick", "#save")
	p := s.popup()
	const focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
	p.gives("Pick", focused)
	p.press("\t\t\t\t\t")
	p.gives("Copy #save", focused)
	s.page.boxes(1)
	p.press(kb.Enter)
	p.gives("#save", "window.copied")

	p = s.popup()
	p.gives("Pick", focused)
	p.press("\t\t\t\t" + kb.End)
	p.shows(".entry", "Save changes")
	p.press("\tsave")
	p.gives("save", "document.activeElement.value")
	p.press("\t\t" + kb.Enter)
	p.shows(".empty", "Your picks are listed here")
}

func TestMarkupShowsAsText(t *testing.T) {
	const markup = "<img src=x id=injected>"
	s := newScene(t, `<title>`+markup+`</title><button title="`+markup+`">&lt;`+markup[1:]+`</button>`)
	p := s.popup()
	s.pick(p, "Pick", "button")
	for _, step := range []string{"Use as parent", "History"} {
		p.shows("main", markup)
		p.click(step)
		p.shows(".parent", markup)
	}
	p.shows(".entry", markup)
	assert.EqualValues(t, 0, p.eval("document.images.length"))
}
