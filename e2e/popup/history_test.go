package popup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

func named(s *scene, p tab, element, name string) {
	s.pick(p, "Pick", element)
	p.fill(`[aria-label="Name"]`, name)
	p.press(kb.Enter)
	p.shows(".toast", "Saved.")
}

func TestHistory(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	named(s, p, "#save", "save")
	s.pick(p, "Pick", "h1")
	assert.NotContains(t, fmt.Sprint(s.stored()), "hunter2")
	p.shows("h2", "Cart")
	p.click("History")
	p.shows(".entry:last-child", "saveHolds")
	p.accessible()

	p.fill("[type=search]", "CART h1")
	p.shows("main", "1 of 2")
	p.fill("[type=search]", " ")

	file, err := selectorfile.Parse(p.download("Export named", "holdfast.json"))
	require.NoError(t, err)
	require.Len(t, file.Entries, 1)
	assert.Equal(t, []string{"save", "#save"}, []string{file.Entries[0].Name, file.Entries[0].Selector})
	assert.True(t, strings.HasSuffix(file.Entries[0].URL, "/cart?step=2"), file.Entries[0].URL)
	assert.NotEmpty(t, file.Entries[0].Fingerprint)

	exported, before := string(p.download("Export history", "holdfast-history.json")), s.stored()
	p.click("Clear…")
	p.accessible()
	p.click("Delete 1 unnamed")
	p.gives(1.0, "document.querySelectorAll('.entry').length")
	p.click("Delete save")
	p.click("Delete")
	p.shows(".empty", "Your picks are listed here")

	emptied := s.stored()
	for cause, text := range map[string]string{"not valid JSON": exported[:200], "version 2": strings.Replace(exported, `"version": 1`, `"version": 2`, 1)} {
		s.options.upload(text)
		s.options.shows(".toast", cause)
		assert.Equal(t, emptied, s.stored())
	}
	s.options.upload("\uFEFF" + strings.ReplaceAll(exported, "\n", "\r\n"))
	s.options.shows(".toast", "Imported 2 entries.")
	assert.Equal(t, before, s.stored())
}

func TestWhatWasTypedIsNotStored(t *testing.T) {
	s := newScene(t, `<form style="padding-bottom: 200px"><div contenteditable>x</div><textarea></textarea><input></form>`)
	for _, field := range []string{"div", "textarea", "input"} {
		s.page.fill(field, "swordfish")
	}
	p := s.popup()
	for _, element := range []string{"form", "div", "textarea", "input"} {
		s.pick(p, "Pick", element)
	}
	assert.Len(t, s.stored().(fields)["history"].(fields)["entries"], 4)
	assert.NotContains(t, fmt.Sprint(s.stored()), "swordfish")
}

func TestTheNewest500AndTheNamedAreKept(t *testing.T) {
	s := newScene(t, shop)
	s.options.eval(`chrome.runtime.sendMessage({type: 'bg:importHistory', payload: {text: JSON.stringify({version: 1,
		history: Array.from({length: 505}, (_, n) => ({id: 'e' + n, createdAt: n, name: n ? '' : 'oldest', mode: 'single', candidates: [{kind: 'css', selector: 'a'}]})),
	})}})`)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.click("History")
	p.click("Show 25 more")
	p.gives(50.0, "document.querySelectorAll('.entry').length")
	p.fill("[type=search]", "oldest")
	p.shows("main", "1 of 501")
}

func TestRepairShowsTheElementBeforeAnythingChanges(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	named(s, p, "#save", "save")
	before := s.stored()
	s.page.eval("save.id = 'store'")
	p.click("History")
	p.shows(".entry", "Broken")
	p.click("Repair…")
	p.shows(".proposal", "#store")
	s.page.boxes(1)
	p.accessible()
	assert.Equal(t, before, s.stored())

	p.click("Use this selector")
	p.shows(".candidate:first-child", "#store1 match")
	p.shows(".badge", "Holds")
	p.gives("save", `document.querySelector('[aria-label="Name"]').value`)

	s.page.eval("store.remove()")
	p.shows(".badge", "Gone")
	assert.NotContains(t, p.eval("document.body.innerText"), "Repair…")
}

func TestFullStorageIsReportedAndLosesNothing(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	before := s.stored()
	s.options.eval(`chrome.storage.local.getBytesInUse().then(used => chrome.storage.local.set({ballast: 'x'.repeat(chrome.storage.local.QUOTA_BYTES - used - 20)}))`)
	s.pick(p, "Pick", "h1")
	s.options.eval(`chrome.storage.local.remove('ballast')`)
	p.shows(".notice.bad", "storage is full")
	p.shows(".candidate", "h1")
	assert.Equal(t, before, s.stored())
}

func TestSettingsApplyToPicksAndBridgeCalls(t *testing.T) {
	s := newScene(t, shop)
	o := s.options
	generated := func() string {
		return fmt.Sprint(s.send("bg:generate", fields{"tabId": s.tabID, "mode": "single", "picks": []fields{{"selector": "#save"}}}).(fields)["candidates"])
	}
	o.fill("[name=neverAttributes]", "[id]")
	o.press(kb.Enter)
	o.shows(".toast", "is not an attribute name")
	o.fill("[name=neverAttributes]", "")
	o.click("[name=noText]")
	o.click("Save")
	o.shows(".toast", "Saved.")
	assert.Contains(t, generated(), "#save")
	assert.NotContains(t, generated(), "Save changes")

	o.fill("[name=site]", "http://127.0.0.1/any/page")
	o.press(kb.Enter)
	o.fill("#sites [name=neverAttributes]", "ID")
	o.press(kb.Enter)
	o.gives("id", "document.querySelector('#sites [name=neverAttributes]').value")
	o.accessible()
	assert.NotContains(t, generated(), "#save")
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.shows(".candidate", "1 match")
	assert.NotContains(t, p.eval("document.body.innerText"), "#save")

	o.click("Remove site…")
	o.click("Remove")
	o.gives(0.0, "document.querySelectorAll('#sites .card').length")
	assert.Contains(t, generated(), "#save")
}
