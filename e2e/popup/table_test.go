package popup_test

import (
	"bytes"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/recipe"
)

// The nursery's second page names its prices differently.
const nursery = `<title>Trees</title><ul id=trees></ul><a class=next href="?two">Next</a><script>
const price = location.search === '?two' ? 'offer' : 'price';
trees.innerHTML = ['Oak', '=Elm()', '&lt;b>Fir'].map((name, i) => '<li><h3><a id=t' + i + ' href=/t/' + i + '>' + name + '</a></h3>' +
	(i === 2 ? '' : '<span class=' + price + '>$' + i + '</span>') + ' <i>in stock</i></li>').join('');
</script>`

// pickList is pick for two examples.
func (s *scene) pickList(p tab, button, first, second string) {
	s.Helper()
	p.eval("window.closing = false")
	p.click(button)
	p.gives(true, "closing")
	s.page.click(first)
	s.page.click(second)
	s.page.press(kb.Enter)
}

// turnPage also stops the worker, which must lose nothing.
func (s *scene) turnPage() tab {
	s.page.eval("location.search = 'two'")
	s.page.shows(".offer", "$0")
	s.options.run(call(serviceworker.Enable, cdp.Empty{}), call(serviceworker.StopAllWorkers, cdp.Empty{}))
	return s.popup()
}

func TestAListBecomesATable(t *testing.T) {
	s := newScene(t, nursery)
	p := s.popup()
	p.click("Table")
	p.shows("h2", "Turn a list into a table")
	p.accessible()
	s.pickList(p, "Pick the rows", "#t0", "#t1")
	p.shows("h2", "3 rows")
	p.shows("th", "title\nlink\nprice")
	p.shows("td", "<b>Fir")

	s.pick(p, "Add a field", "i")
	p.shows("th", "price\ntext")
	p.fill(`[aria-label="Name of text"]`, "price")
	p.press(kb.Enter)
	p.shows(".toast", `two fields are named "price"`)
	p.fill(`[aria-label="Name of text"]`, "stock")
	p.press(kb.Enter)
	p.shows("th", "price\nstock")
	p.click("Remove title")
	p.gives("link", "document.querySelector('th').textContent")
	s.pick(p, "Add a field", "#t0")
	p.shows("th", "stock\ntitle")
	s.pick(p, "Pick “next page”", ".next")
	p.shows(".part", "Next pagea.next")
	p.accessible()

	s.page.eval("trees.firstChild.remove()")
	p.shows("h2", "2 rows")
	origin := s.page.eval("location.origin").(string)
	assert.Equal(t, "\uFEFFlink,price,stock,title\n"+origin+"/t/1,$1,in stock,'=Elm()\n"+origin+"/t/2,,in stock,<b>Fir\n", string(p.download("Download", "rows.csv")))
	p.choose("Export", "recipe")
	p.gives("recipe", "document.querySelector('footer [selected]').value")
	saved, err := recipe.Read(bytes.NewReader(p.download("Download", "recipe.json")))
	require.NoError(t, err)
	assert.Equal(t, "a.next", saved.Next.Selector)
	assert.NotContains(t, saved.URL, "hunter2")

	p = s.turnPage()
	p.shows(".notice", "Empty on this page: price")
	s.pick(p, "Pick price again", ".offer")
	p.shows(".part .badge", "2 of 3")
	p.shows("td", "$1")

	p.click("Discard the table")
	p.click("Discard")
	p.shows("h2", "Turn a list into a table")
	s.options.gives(false, "chrome.storage.session.get().then(all => 'firstPage.table' in all)")
}

func TestAListIsProvedOnASecondPage(t *testing.T) {
	s := newScene(t, nursery)
	p := s.popup()
	s.pickList(p, "List", "li:first-child span", "li:nth-child(2) span")
	p.click("Check on a second page")
	p.shows(".notice", "Open another page of this site")

	p = s.turnPage()
	p.shows(".previewed .badge", "No match")
	p.accessible()
	s.pickList(p, "No, pick again", "li:first-child span", "li:nth-child(2) span")
	p.shows(".candidate:first-child", "exact on both pages")
	p.click("Make a table")
	p.shows("h2", "rows")
}
