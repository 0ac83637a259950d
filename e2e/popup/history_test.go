package popup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

func named(s *scene, p h.Tab, element, name string) {
	s.pick(p, "Pick", element)
	p.Fill(`[aria-label="Name"]`, name)
	p.Press("Enter")
	p.Reads(".toast", "Saved.")
}

func TestHistory(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	named(s, p, "#save", "save")
	s.pick(p, "Pick", "h1")
	assert.NotContains(t, fmt.Sprint(s.stored()), "hunter2")
	p.Reads("h2", "Cart")
	p.ClickOn("History")
	p.Reads(".entry:last-child", "saveHolds")
	p.Accessible()

	p.Fill("[type=search]", "CART h1")
	p.Reads("main", "1 of 2")
	p.Fill("[type=search]", " ")

	file, err := selectorfile.Parse(p.Download("Export named", "holdfast.json"))
	require.NoError(t, err)
	require.Len(t, file.Entries, 1)
	assert.Equal(t, []string{"save", "#save"}, []string{file.Entries[0].Name, file.Entries[0].Selector})
	assert.True(t, strings.HasSuffix(file.Entries[0].URL, "/0?step=2"), file.Entries[0].URL)
	assert.NotEmpty(t, file.Entries[0].Fingerprint)

	exported, before := string(p.Download("Export history", "holdfast-history.json")), s.stored()
	p.ClickOn("Clear…")
	p.Accessible()
	p.ClickOn("Delete 1 unnamed")
	p.Gives(1.0, "document.querySelectorAll('.entry').length")
	p.ClickOn("Delete save")
	p.ClickOn("Delete")
	p.Reads(".empty", "Your picks are listed here")

	emptied, o := s.stored(), s.options()
	for cause, text := range map[string]string{"not valid JSON": exported[:200], "version 2": strings.Replace(exported, `"version": 1`, `"version": 2`, 1)} {
		o.Upload("#import", text)
		o.Reads(".toast", cause)
		assert.Equal(t, emptied, s.stored())
	}
	o.Upload("#import", "\uFEFF"+strings.ReplaceAll(exported, "\n", "\r\n"))
	o.Reads(".toast", "Imported 2 entries.")
	assert.Equal(t, before, s.stored())
}

func TestWhatWasTypedIsNotStored(t *testing.T) {
	s := newScene(t, `<form style="padding-bottom: 200px"><div contenteditable>x</div><textarea></textarea><input></form>`)
	for _, field := range []string{"div", "textarea", "input"} {
		s.page.Fill(field, "swordfish")
	}
	p := s.popup()
	for _, element := range []string{"form", "div", "textarea", "input"} {
		s.pick(p, "Pick", element)
	}
	assert.Len(t, s.stored()["history"].(h.Fields)["entries"], 4)
	assert.NotContains(t, fmt.Sprint(s.stored()), "swordfish")
}

func TestTheNewest500AndTheNamedAreKept(t *testing.T) {
	s := newScene(t, shop)
	h.Control(s).Eval(`chrome.runtime.sendMessage({type: 'bg:importHistory', payload: {text: JSON.stringify({version: 1,
		history: Array.from({length: 505}, (_, n) => ({id: 'e' + n, createdAt: n, name: n ? '' : 'oldest', mode: 'single', candidates: [{kind: 'css', selector: 'a'}]})),
	})}})`)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.ClickOn("History")
	p.ClickOn("Show 25 more")
	p.Gives(50.0, "document.querySelectorAll('.entry').length")
	p.Fill("[type=search]", "oldest")
	p.Reads("main", "1 of 501")
}

func TestRepairShowsTheElementBeforeAnythingChanges(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	named(s, p, "#save", "save")
	before := s.stored()
	s.page.Eval("save.id = 'store'")
	p.ClickOn("History")
	p.Reads(".entry", "Broken")
	p.ClickOn("Repair…")
	p.Reads(".proposal", "#store")
	s.boxes(1)
	p.Accessible()
	assert.Equal(t, before, s.stored())

	p.ClickOn("Use this selector")
	p.Reads(".candidate:first-child", "#store1 match")
	p.Reads(".badge", "Holds")
	p.Gives("save", `document.querySelector('[aria-label="Name"]').value`)

	s.page.Eval("store.remove()")
	p.Reads(".badge", "Gone")
	assert.NotContains(t, p.Eval("document.body.innerText"), "Repair…")
}

func TestFullStorageIsReportedAndLosesNothing(t *testing.T) {
	s := newScene(t, shop)
	p := s.popup()
	s.pick(p, "Pick", "#save")
	before := s.stored()
	h.Control(s).Eval(`chrome.storage.local.getBytesInUse().then(used => chrome.storage.local.set({ballast: 'x'.repeat(chrome.storage.local.QUOTA_BYTES - used - 20)}))`)
	s.pick(p, "Pick", "h1")
	h.Control(s).Eval(`chrome.storage.local.remove('ballast')`)
	p.Reads(".notice.bad", "storage is full")
	p.Reads(".candidate", "h1")
	assert.Equal(t, before, s.stored())
}

func TestSettingsApplyToPicksAndBridgeCalls(t *testing.T) {
	s := newScene(t, shop)
	o := s.options()
	generated := func() string {
		request := engine.Request{Mode: agent.Single, Picks: []page.Pick{{Selector: "#save"}}}
		return fmt.Sprint(h.Send(t, protocol.Generate, protocol.GenerateRequest{TabChoice: s.page.Choice(), Request: request}).Candidates)
	}
	o.Fill("[name=neverAttributes]", "[id]")
	o.Press("Enter")
	o.Reads(".toast", "is not an attribute name")
	o.Fill("[name=neverAttributes]", "")
	o.ClickOn("[name=noText]")
	o.ClickOn("Save")
	o.Reads(".toast", "Saved.")
	assert.Contains(t, generated(), "#save")
	assert.NotContains(t, generated(), "Save changes")

	o.Fill("[name=site]", "http://127.0.0.1/any/page")
	o.Press("Enter")
	o.Fill("#sites [name=neverAttributes]", "ID")
	o.Press("Enter")
	o.Gives("id", "document.querySelector('#sites [name=neverAttributes]').value")
	o.Accessible()
	assert.NotContains(t, generated(), "#save")
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.Reads(".candidate", "1 match")
	assert.NotContains(t, p.Eval("document.body.innerText"), "#save")

	o.ClickOn("Remove site…")
	o.ClickOn("Remove")
	o.Gives(0.0, "document.querySelectorAll('#sites .card').length")
	assert.Contains(t, generated(), "#save")
}

// results is a page of a search's results, as sites make them: the title and the box repeat the search.
const results = `<x-search><template shadowrootmode=open><input value="Sword fish"></template></x-search><input value=2>
<ul><li id=a>Rod<li id=b>Reel<li>Net</ul>`

func TestASearchIsNotStored(t *testing.T) {
	s := newScene(t, results)
	p := s.popup()
	for _, c := range []struct{ path, title, wantPath, wantTitle string }{
		{"/find?q=sword&page=2", "sword – Shop", "/find?page=2", ""},
		{"/shop?_nkw=sword+fish&page=2", "Shop", "/shop?page=2", ""},
		{"/search/sword-fish/2", "Shop", "/search/-/2", ""},
		{"/posted", "Results for “Sword fish”", "/posted", ""},
		{"/tackle?page=2", "Tackle – Shop", "/tackle?page=2", "Tackle – Shop"},
	} {
		s.page.Eval("history.replaceState(0, '', %s); document.title = %s", c.path, c.title)
		h.Control(t).Gives(s.page.URL+c.path+c.title, "chrome.tabs.get(%s).then(tab => tab.url + tab.title)", s.page.ID)
		s.pick(p, "Pick", "#a")
		kept := h.Eval[history.Summary](p, "chrome.storage.local.get().then(all => all.history.entries[0])")
		assert.Equal(t, []string{s.page.URL + c.wantPath, c.wantTitle}, []string{kept.URL, kept.Title})
	}
	assert.NotContains(t, strings.ToLower(fmt.Sprint(s.stored())), "sword")
}
