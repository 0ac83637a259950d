package popup_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

// The nursery's second page names its prices differently.
const nursery = `<title>Trees</title><ul id=trees></ul><a class=next href="?two">Next</a><script>
const price = location.search === '?two' ? 'offer' : 'price';
trees.innerHTML = ['Oak', '=Elm()', '&lt;b>Fir'].map((name, i) => '<li><h3><a id=t' + i + ' href=/t/' + i + '>' + name + '</a></h3>' +
	(i === 2 ? '' : '<span class=' + price + '>$' + i + '</span>') + ' <i>in stock</i></li>').join('');
</script>`

// turnPage also stops the worker, which must lose nothing.
func (s *scene) turnPage() h.Tab {
	s.page.Eval("location.search = 'two'")
	s.page.Reads(".offer", "$0")
	h.StopWorker(s)
	return s.popup()
}

func TestAListBecomesATable(t *testing.T) {
	s := newScene(t, nursery)
	p := s.popup()
	p.ClickOn("Table")
	p.Reads("h2", "Turn a list into a table")
	p.Accessible()
	s.pick(p, "Pick the rows", "#t0", "#t1")
	p.Reads("h2", "3 rows")
	p.Reads("th", "title\nlink\nprice")
	p.Reads("td", "<b>Fir")

	s.pick(p, "Add a field", "i")
	p.Reads("th", "price\ntext")
	p.Fill(`[aria-label="Name of text"]`, "price")
	p.Press("Enter")
	p.Reads(".toast", `two fields are named "price"`)
	p.Fill(`[aria-label="Name of text"]`, "stock")
	p.Press("Enter")
	p.Reads("th", "price\nstock")
	p.ClickOn("Remove title")
	p.Gives("link", "document.querySelector('th').textContent")
	s.pick(p, "Add a field", "#t0")
	p.Reads("th", "stock\ntitle")
	s.pick(p, "Pick “next page”", ".next")
	p.Reads(".part", "Next pagea.next")
	p.Accessible()

	s.page.Eval("trees.firstChild.remove()")
	p.Reads("h2", "2 rows")
	origin := s.page.Eval("location.origin").(string)
	assert.Equal(t, "\uFEFFlink,price,stock,title\n"+origin+"/t/1,$1,in stock,'=Elm()\n"+origin+"/t/2,,in stock,<b>Fir\n", string(p.Download("Download", "rows.csv")))
	p.Choose("Export", "recipe")
	p.Gives("recipe", "document.querySelector('footer [selected]').value")
	saved, err := recipe.Read(bytes.NewReader(p.Download("Download", "recipe.json")))
	require.NoError(t, err)
	assert.Equal(t, "a.next", saved.Next.Selector)
	assert.Equal(t, origin+"/0?step=2", saved.URL)

	p = s.turnPage()
	p.Reads(".notice", "Empty on this page: price")
	s.pick(p, "Pick price again", ".offer")
	p.Reads(".part .badge", "2 of 3")
	p.Reads("td", "$1")

	p.ClickOn("Discard the table")
	p.ClickOn("Discard")
	p.Reads("h2", "Turn a list into a table")
	h.Control(s).Gives(false, "chrome.storage.session.get().then(all => 'firstPage.table' in all)")
}

func TestAListIsProvedOnASecondPage(t *testing.T) {
	s := newScene(t, nursery)
	p := s.popup()
	s.pick(p, "List", "li:first-child span", "li:nth-child(2) span")
	p.ClickOn("Check on a second page")
	p.Reads(".notice", "Open another page of this site")

	p = s.turnPage()
	p.Reads(".previewed .badge", "No match")
	p.Accessible()
	s.pick(p, "No, pick again", "li:first-child span", "li:nth-child(2) span")
	p.Reads(".candidate:first-child", "exact on both pages")
	p.ClickOn("Make a table")
	p.Reads("h2", "rows")
}

func TestARecipeLeavesOutASearch(t *testing.T) {
	s := newScene(t, results)
	s.page.Go(s.page.URL + "/0?what=sword+fish")
	p := s.popup()
	s.pick(p, "List", "#a", "#b")
	p.ClickOn("Make a table")
	p.Reads("h2", "3 rows")
	assert.NotContains(t, p.Eval("document.body.innerText"), "second page")
	p.Choose("Export", "recipe")
	p.Gives("recipe", "document.querySelector('footer [selected]').value")
	saved, err := recipe.Read(bytes.NewReader(p.Download("Download", "recipe.json")))
	require.NoError(t, err)
	assert.Empty(t, saved.URL)
	p.Reads(".toast", "give that when you run it")
	assert.NotContains(t, p.Eval("chrome.storage.session.get('table.' + %s).then(JSON.stringify)", address.Host(s.page.URL)), "sword")
}
