package popup_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
)

func TestTheToolbarPopupBelongsToTheActiveTab(t *testing.T) {
	s := newScene(t, shop)
	s.pick(s.popup(), "Pick", "#save")
	h.Control(s).Eval(`chrome.windows.create({tabId: %s, focused: true}).then(window => chrome.action.openPopup({windowId: window.id}))`, s.page.ID)
	p, _ := h.Attach(t, "/popup.html")
	p.Reads(".candidate", "#save1 match")
	p.Gives(true, "innerWidth === document.body.offsetWidth && innerHeight >= Math.floor(document.body.offsetHeight)")
}

func TestStoredDataFromANewerVersionIsLeftAlone(t *testing.T) {
	s := newScene(t, shop)
	store := func(items string) {
		h.Control(s).Eval("chrome.storage.local.set(" + items + ")")
		h.StopWorker(s)
	}
	store("{history: {version: 2}, prefs: {version: 2}}")
	before, p := s.stored(), s.popup()
	p.Reads(".notice.bad", "The stored settings cannot be read")
	s.pick(p, "Pick", "#save")
	p.Reads(".notice.bad", "not in the history")
	p.Reads(".candidate", "#save")
	assert.Equal(t, before, s.stored())

	store("{history: 'damaged', prefs: 'damaged'}")
	p = s.popup()
	p.ClickOn("History")
	p.Reads(".notice.bad", "The stored history cannot be read")
	p.Accessible()
	p.ClickOn("Reset")
	p.Gives(1.0, "document.querySelectorAll('.notice').length")
	p.ClickOn("Rebuild")
	p.Reads(".empty", "Your picks are listed here")
	assert.Equal(t, "damaged", s.stored()["history.damaged.1"])
}

func TestIncognitoPicksAreNotKept(t *testing.T) {
	h.Reinstall(t)
	s := newScene(t, shop)
	before := s.stored()
	s.page.ID = h.Eval[int](h.Control(s), "chrome.windows.create({incognito: true, url: %s}).then(window => window.tabs[0].id)", s.page.URL+"/0?private")
	s.page.Tab, _ = h.Attach(t, "?private")
	s.page.Reads("h1", "Cart")
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.Reads(".notice", "Incognito picks are not kept")
	p.Reads(".candidate", "#save")
	assert.Equal(t, before, s.stored())

	h.Control(s).Eval("chrome.tabs.remove(%s)", s.page.ID)
	h.Control(s).Gives(false, "chrome.storage.session.get().then(all => JSON.stringify(all).includes('?private'))")
}
