package popup_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// attach waits for the page whose address ends in this.
func attach(p tab, ending string) (found tab) {
	p.until(func() any {
		targets, err := chromedp.Targets(root)
		require.NoError(p, err)
		for _, target := range targets {
			if target.Type == "page" && strings.HasSuffix(target.URL, ending) {
				ctx, detach := chromedp.NewContext(root, chromedp.WithTargetID(target.TargetID))
				p.Cleanup(detach)
				require.NoError(p, chromedp.Do(ctx))
				found = tab{p.T, ctx}
			}
		}
		return found.ctx != nil
	}, func(got any) bool { return got == true }, ending)
	return found
}

func TestTheToolbarPopupBelongsToTheActiveTab(t *testing.T) {
	s := newScene(t, shop)
	s.pick(s.popup(), "Pick", "#save")
	s.options.eval(`chrome.windows.create({tabId: %s, focused: true}).then(window => chrome.action.openPopup({windowId: window.id}))`, s.tabID)
	p := attach(s.options, "/popup.html")
	p.shows(".candidate", "#save1 match")
	p.gives(true, "innerWidth === document.body.offsetWidth && innerHeight >= Math.floor(document.body.offsetHeight)")
}

func TestStoredDataFromANewerVersionIsLeftAlone(t *testing.T) {
	s := newScene(t, shop)
	store := func(items string) {
		s.options.eval("chrome.storage.local.set(" + items + ")")
		s.options.run(call(serviceworker.Enable, cdp.Empty{}), call(serviceworker.StopAllWorkers, cdp.Empty{}))
	}
	store("{history: {version: 2}, prefs: {version: 2}}")
	before, p := s.stored(), s.popup()
	p.shows(".notice.bad", "The stored settings cannot be read")
	s.pick(p, "Pick", "#save")
	p.shows(".notice.bad", "not in the history")
	p.shows(".candidate", "#save")
	assert.Equal(t, before, s.stored())

	store("{history: 'damaged', prefs: 'damaged'}")
	p = s.popup()
	p.click("History")
	p.shows(".notice.bad", "The stored history cannot be read")
	p.accessible()
	p.click("Reset")
	p.gives(1.0, "document.querySelectorAll('.notice').length")
	p.click("Rebuild")
	p.shows(".empty", "Your picks are listed here")
	assert.Equal(t, "damaged", s.stored().(fields)["history.damaged.1"])
}

func TestIncognitoPicksAreNotKept(t *testing.T) {
	manager := open(t, "chrome://extensions")
	manager.eval(`chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})
		.then(() => chrome.developerPrivate.updateExtensionConfiguration({extensionId: %s, incognitoAccess: true}))`, path.Base(extension))
	manager.gives(true, `chrome.developerPrivate.getExtensionInfo(%s).then(e => e.state === 'ENABLED' && e.incognitoAccess.isActive, () => false)`, path.Base(extension))
	s := newScene(t, shop)
	before := s.stored()
	s.tabID = s.options.eval("chrome.windows.create({incognito: true, url: %s}).then(window => window.tabs[0].id)", fmt.Sprint(s.page.eval("location.origin"), "/private"))
	s.page = attach(s.options, "/private")
	s.page.shows("h1", "Cart")
	p := s.popup()
	s.pick(p, "Pick", "#save")
	p.shows(".notice", "Incognito picks are not kept")
	p.shows(".candidate", "#save")
	assert.Equal(t, before, s.stored())

	s.options.eval("chrome.tabs.remove(%s)", s.tabID)
	s.options.gives(false, "chrome.storage.session.get().then(all => JSON.stringify(all).includes('/private'))")
}
