// Package kinds holds small pages, written by a model, with the kinds of list that a corpus of real
// pages lacks. The trainer learns from them beside the corpus, and the tests hold inference to them.
package kinds

import (
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
)

// Kind is a list on the pages of a small site.
type Kind struct {
	Name string
	// HTML returns page 0 or page 1.
	HTML func(page int) string
	// Want matches the members, in Playwright's CSS, which enters shadow roots.
	Want string
	// Picks are the places of the examples among the members.
	Picks []int
}

// Examples returns the picks among the members.
func (k Kind) Examples(members []*dom.Node) (picks []*dom.Node) {
	for _, i := range k.Picks {
		picks = append(picks, members[i])
	}
	return picks
}

var words = strings.Fields(`Alder Birch Cedar Dogwood Elm Fir Ginkgo Hazel Ironwood Juniper Katsura Larch Maple Nutmeg Oak Pine`)

// Each repeats the formats in turn. In them @ is a word and # a number, both different each time.
func Each(page, count int, formats ...string) string {
	var out strings.Builder
	for i := range count + page {
		out.WriteString(strings.NewReplacer("@", words[(i+5*page)%len(words)], "#", strconv.Itoa(i+1+20*page)).Replace(formats[i%len(formats)]))
	}
	return out.String()
}

// Site puts content among the lists that every site has.
func Site(content string) string {
	return `<header><nav><ul class="menu"><li><a href="/">Home</a></li><li><a href="/new">New</a></li><li><a href="/help">Help</a></li></ul></nav></header>` +
		`<main>` + content + `</main><footer><div><ul><li><a href="/terms">Terms</a></li><li><a href="/jobs">Jobs</a></li></ul></div></footer>`
}

// Members of the commonest kinds, as formats for Each.
const (
	Result  = `<div class="result"><h3><a href="/r/@">@ facts</a></h3><cite>example.org/@</cite><p>All about the @ tree.</p></div>`
	Product = `<li class="product"><a href="/p/#"><img src="/#.jpg" alt="@"></a><h2>@</h2><span class="price">$#.00</span></li>`
	topic   = `<td class="icon"></td><td class="subject"><a class="topic" href="/t?id=#">@ blight?</a> by <a href="/u?id=#">@</a></td><td>#</td></tr>`
)

// All lists the kinds.
var All = []Kind{
	{"search results among adverts of another class", func(p int) string {
		return Site(`<div id="results">` + Each(p, 8, Result, Result, `<div class="ad"><h3><a href="//ads.test/#">Buy @</a></h3><p>Cheap.</p></div>`) + `</div>`)
	}, ".result", []int{0, 1}},
	{"adverts that add a class", func(p int) string {
		return Site(`<div id="results">` + Each(p, 8, Result, strings.Replace(Result, `"result"`, `"result sponsored"`, 1), Result) + `</div>`)
	}, ".result:not(.sponsored)", []int{0, 1}},
	{"titles, with adverts that add a class to the row", func(p int) string {
		return Site(`<div id="results">` + Each(p, 8, Result, Result, strings.Replace(Result, `"result"`, `"result result--ad"`, 1)) + `</div>`)
	}, ".result:not(.result--ad) h3 a", []int{0, 2}},
	{"adverts marked only inside", func(p int) string {
		return Site(`<ul class="products">` + Each(p, 9, Product, Product, Product, strings.Replace(Product, `<h2>`, `<small class="tag">Sponsored</small><h2>`, 1)) + `</ul>`)
	}, ".product:not(:has(small))", []int{0, 1}},
	{"adverts marked by an attribute", func(p int) string {
		return Site(`<ul class="products">` + Each(p, 9, Product, Product, strings.Replace(Product, `<li `, `<li data-ad-slot="#" `, 1)) + `</ul>`)
	}, ".product:not([data-ad-slot])", []int{0, 1}},
	{"bare items around an advert", func(p int) string {
		return Site(`<ul id="news">` + Each(p, 7, `<li><a href="/n/#">@ falls</a></li>`, `<li><a href="/n/#">@ rises</a></li>`, `<li class="promo"><a href="/buy">Subscribe</a></li>`) + `</ul>`)
	}, "#news li:not(.promo)", []int{0, 1}},
	{"featured and sold-out products stay in", func(p int) string {
		return Site(`<ul class="products">` + Each(p, 9, Product, Product, strings.Replace(Product, `"product"`, `"product featured"`, 1),
			`<li class="product sold-out"><h2>@</h2></li>`) + `</ul>`)
	}, ".product", []int{0, 1}},
	{"both examples share a modifier", func(p int) string {
		sale := strings.Replace(Product, `"product"`, `"product sale"`, 1)
		return Site(`<ul class="products">` + Each(p, 9, sale, sale, Product, Product, Product) + `</ul>`)
	}, ".product", []int{0, 1}},
	{"look-alikes in a sidebar", func(p int) string {
		return Site(`<section id="catalogue"><ul>` + Each(p, 6, Product) + `</ul></section><aside><ul>` + Each(p, 3, Product) + `</ul></aside>`)
	}, "#catalogue .product", []int{0, 1}},
	{"look-alikes in a box of another name", func(p int) string {
		return Site(`<div class="listing"><ul class="grid">` + Each(p, 6, Product) + `</ul></div><div class="viewed"><ul class="grid">` + Each(p+1, 2, Product) + `</ul></div>`)
	}, ".listing .product", []int{0, 1}},
	{"look-alikes under another id", func(p int) string {
		return Site(`<section id="new"><h2>New</h2><ul>` + Each(p, 4, Product) + `</ul></section><section id="popular"><h2>Popular</h2><ul>` + Each(p+1, 3, Product) + `</ul></section>`)
	}, "#new .product", []int{0, 1}},
	{"look-alikes under another label", func(p int) string {
		return Site(`<ul aria-label="Recently viewed">` + Each(p+1, 3, Product) + `</ul><ul aria-label="Results">` + Each(p, 5, Product) + `</ul>`)
	}, `[aria-label="Results"] li`, []int{0, 1}},
	{"look-alikes under a heading that says so", func(p int) string {
		return Site(`<section><h2>Results</h2><ul>` + Each(p, 6, Product) + `</ul></section><section><h2>You may also like</h2><ul>` + Each(p+1, 2, Product) + `</ul></section>`)
	}, "section:first-child .product", []int{0, 1}},
	{"forum topics with zebra classes and pinned ones", func(p int) string {
		return Site(`<table class="forum"><tr><th></th><th>Topic</th><th>Replies</th></tr><tr class="bg1 sticky">` + Each(p, 1-p, topic) +
			Each(p, 8, `<tr class="bg2">`+topic, `<tr class="bg1">`+topic) + `</table>`)
	}, "tr:has(td)", []int{0, 2}},
	{"forum authors, the second link of a cell", func(p int) string {
		return Site(`<table class="forum">` + Each(p, 8, `<tr>`+topic) + `</table>`)
	}, `a[href^="/u"]`, []int{0, 1}},
	{"striped rows with words for stripes", func(p int) string {
		rows := []string{`<tr class="shaded">` + topic, `<tr class="plain">` + topic}
		return Site(`<table class="forum">` + Each(p, 8, rows[p], rows[1-p]) + `</table>`)
	}, "tr", []int{0, 2}},
	{"posts with numbered ids and no class", func(p int) string {
		return Site(`<div id="thread"><div id="tools"><a href="/reply">Reply</a></div>` + Each(p, 6, `<div id="post-#"><b>@</b><p>I grow @.</p></div>`) + `</div>`)
	}, `[id^="post-"]`, []int{0, 1}},
	{"stories of two rows each", func(p int) string {
		return Site(`<table>` + Each(p, 6, `<tr class="story" id="9000#"><td>#.</td><td><a href="//@.test/">@</a></td></tr><tr><td></td><td class="meta"># points</td></tr><tr class="spacer"></tr>`) + `</table>`)
	}, ".story", []int{0, 1}},
	{"generated classes that change", func(p int) string {
		hash := []string{"x7f3a", "k29dq"}[p]
		return Site(`<div class="css-1` + hash + `">` + Each(p, 6, `<div class="Card_card__`+hash+` css-9`+hash+`"><span>@</span></div>`) +
			`<div class="css-2` + hash + `"><span>Show more</span></div></div>`)
	}, `[class*="Card_card"]`, []int{0, 1}},
	{"only generated classes, which change", func(p int) string {
		hash := []string{"x7f3a", "k29dq"}[p]
		return Site(`<section aria-label="Offers" class="css-1` + hash + `">` + Each(p, 5, `<div class="css-9`+hash+`"><h3>@</h3></div>`) + `</section>`)
	}, "section > div", []int{0, 1}},
	{"a generated class for each member", func(p int) string {
		return Site(`<ul class="jobs">` + Each(p, 6, `<li class="css-a#b7x#q"><a href="/j/#">@ keeper</a></li>`) + `</ul>`)
	}, ".jobs li", []int{0, 1}},
	{"utility classes", func(p int) string {
		return Site(`<div class="flex gap-2"><div class="p-1">Sort</div></div><div class="grid grid-cols-3 gap-4">` +
			Each(p, 7, `<div class="rounded border p-4"><h3 class="text-lg font-bold">@</h3><p class="text-sm">$#</p></div>`) + `</div>`)
	}, ".grid > div", []int{0, 3}},
	{"a grid, with examples in one column", func(p int) string {
		cell := `<div class="col"><div class="card"><h3>@</h3></div></div>`
		return Site(`<div class="gallery">` + Each(p, 3, `<div class="row">`+cell+cell+cell+`</div>`) + `</div>`)
	}, ".card", []int{0, 3}},
	{"titles in a grid, with examples in one column", func(p int) string {
		cell := `<div class="tile"><h3>@</h3><p>$#</p></div>`
		return Site(`<div class="gallery">` + Each(p, 3, `<div class="line">`+cell+cell+cell+`</div>`) + `</div>`)
	}, "h3", []int{0, 3}},
	{"a column of a table made of divs", func(p int) string {
		return Site(`<div class="table">` + Each(p, 5, `<div class="line"><div class="cell">@</div><div class="cell">#</div><div class="cell">$#</div></div>`) + `</div>`)
	}, ".cell:nth-child(2)", []int{0, 1}},
	{"a column with empty cells", func(p int) string {
		return Site(`<table><thead><tr><th>Tree<th>Note</thead>` + Each(p, 7, `<tr><td>@<td>Tall @`, `<tr><td>@<td>Rare @`, `<tr><td>@<td>`) + `</table>`)
	}, "td:nth-child(2)", []int{0, 1}},
	{"rows under group headings", func(p int) string {
		row := `<tr><td>@</td><td>#</td></tr>`
		return Site(`<table id="stock">` + Each(p, 7, `<tr><td colspan="2">Group @</td></tr>`, row, row, row) + `</table>`)
	}, "tr:not(:has([colspan]))", []int{0, 1}},
	{"definitions", func(p int) string {
		return Site(`<dl class="specs">` + Each(p, 4, `<dt>@</dt><dd># cm</dd>`, `<dt>@</dt><dd>Green</dd><dd>Brown</dd>`) + `</dl>`)
	}, "dd", []int{0, 1}},
	{"terms", func(p int) string {
		return Site(`<dl class="specs">` + Each(p, 5, `<dt>@</dt><dd># cm</dd>`) + `</dl><aside><dl><dt>Phone</dt><dd>555</dd></dl></aside>`)
	}, ".specs dt", []int{0, 2}},
	{"one definition of each card", func(p int) string {
		return Site(Each(p, 6, `<article><dl><dt>Beds</dt><dd>#</dd><dt>Area</dt><dd># m²</dd></dl></article>`, `<article><dl><dt>Beds</dt><dd>#</dd><dt>Area</dt><dd># m²</dd></dl></article>`,
			`<article><dl><dt>Area</dt><dd># m²</dd></dl></article>`))
	}, "dd:last-child", []int{0, 1}},
	{"a field at several depths", func(p int) string {
		return Site(`<ul class="products">` + Each(p, 7, Product, Product, `<li class="product"><h2>@</h2><div class="offer"><span class="price">$#</span></div></li>`) + `</ul>`)
	}, ".price", []int{0, 1}},
	{"tags of every card", func(p int) string {
		return Site(Each(p, 4, `<article><h2>@</h2><p><a class="tag" href="/t/@">@</a><a class="tag" href="/t/x">tree</a></p></article>`))
	}, ".tag", []int{0, 2}},
	{"listings by day", func(p int) string {
		row := `<li class="event"><time>#:00</time> <a href="/e/#">@ walk</a></li>`
		return Site(`<div id="calendar">` + Each(p, 3, `<section class="day"><h2>May #</h2><ul>`+row+row+row+`</ul></section>`) + `</div>`)
	}, ".event", []int{0, 1}},
	{"a thread without classes", func(p int) string {
		return Site(`<ol id="comments">` + Each(p, 3, `<li><p>@?</p><ol><li><p>Yes, @.</p><ol><li><p>Thanks.</p></li></ol></li></ol></li>`) + `</ol>`)
	}, "#comments p", []int{0, 1}},
	{"a comment and its reply", func(p int) string {
		return Site(`<div id="comments">` + Each(p, 3, `<div class="comment">@?<div class="comment">Yes.<div class="comment">Thanks.</div></div></div>`) + `</div>`)
	}, ".comment", []int{0, 1}},
	{"top-level comments", func(p int) string {
		return Site(`<div id="comments">` + Each(p, 4, `<div class="comment">@?<div class="replies"><div class="comment">Yes.</div></div></div>`) + `</div>`)
	}, "#comments > .comment", []int{0, 1}},
	{"members of two tags", func(p int) string {
		return Site(`<div class="feed">` + Each(p, 6, `<article class="entry">@</article>`, `<div class="entry">@</div>`) + `<div class="end">End</div></div>`)
	}, ".entry", []int{0, 1}},
	{"headings of two ranks", func(p int) string {
		return Site(`<article class="guide">` + Each(p, 6, `<h2>@</h2><p>Text.</p>`, `<h3>@</h3><p>Text.</p>`) + `</article>`)
	}, "h2, h3", []int{0, 1}},
	{"page numbers", func(p int) string {
		return Site(`<div class="pages">` + strings.Repeat(`<a href="?p=1">Previous</a>`, p) + Each(p, 5, `<a href="?p=#">#</a>`) + `<a href="?p=99">Next</a></div>`)
	}, `.pages a:not([href="?p=99"]):not(:has-text("Previous"))`, []int{0, 1}},
	{"a shadow root for each member", func(p int) string {
		return Site(`<h3 class="name">Trees</h3>` + Each(p, 4, `<tree-card><template shadowrootmode="open"><div><h3 class="name">@</h3></div></template></tree-card>`))
	}, "tree-card .name", []int{0, 1}},
	{"components", func(p int) string {
		return Site(`<tree-list><template shadowrootmode="open"><slot></slot></template>` + Each(p, 4, `<tree-card><template shadowrootmode="open">@</template></tree-card>`) + `</tree-list>`)
	}, "tree-card", []int{0, 1}},
	{"the top level of a shadow root", func(p int) string {
		return Site(`<tree-list><template shadowrootmode="open">` + Each(p, 4, `<p class="tree">@</p>`) + `</template></tree-list><p class="tree">Moss</p>`)
	}, "tree-list .tree", []int{0, 1}},
	{"a hidden template row", func(p int) string {
		return Site(`<ul class="products"><li class="product" hidden><h2>{name}</h2></li>` + Each(p, 5, Product) + `</ul>`)
	}, ".product:not([hidden])", []int{0, 1}},
	{"separators between bare items", func(p int) string {
		return Site(`<ul id="links">` + Each(p, 7, `<li><a href="/@">@</a></li>`, `<li><a href="/@">@</a></li>`, `<li role="separator"></li>`) + `</ul>`)
	}, "#links li:has(a)", []int{0, 1}},
	{"a trailing link to more", func(p int) string {
		return Site(`<ul id="links">` + Each(p, 5, `<li><a href="/@">@</a></li>`) + `<li class="more"><a href="/all">See all</a></li></ul>`)
	}, "#links li:not(.more) a", []int{0, 1}},
	{"adverts of the same class with other parts", func(p int) string {
		return Site(`<div class="feed">` + Each(p, 7, Result, Result, `<div class="result"><iframe title="Advertisement"></iframe></div>`) + `</div>`)
	}, ".result:has(h3)", []int{0, 1}},
	{"bare cards around an aside", func(p int) string {
		card := `<div><h3><a href="/j/#">@ keeper</a></h3><p>@ Ltd</p></div>`
		return Site(`<div id="jobs">` + Each(p, 7, card, card, `<div><span>Advertisement</span><a href="//ads.test/#">Buy @</a></div>`) + `</div>`)
	}, "#jobs > div:has(h3)", []int{0, 1}},
	{"links that say they are sponsored", func(p int) string {
		item := `<li><a href="/n/#">@ falls</a></li>`
		return Site(`<ol id="news">` + Each(p, 7, item, item, `<li><a rel="sponsored" href="/n/#">@ deals</a></li>`) + `</ol>`)
	}, "#news a:not([rel])", []int{0, 1}},
	{"an advert named by its label", func(p int) string {
		return Site(`<ul>` + Each(p, 7, Product, Product, strings.Replace(Product, `<li `, `<li aria-label="Sponsored" `, 1)) + `</ul>`)
	}, ".product:not([aria-label])", []int{0, 1}},
	{"an advert named by its kind", func(p int) string {
		own := strings.Replace(Product, `<li `, `<li data-kind="organic" `, 1)
		return Site(`<ul>` + Each(p, 7, own, own, strings.Replace(own, "organic", "ad", 1)) + `</ul>`)
	}, `[data-kind="organic"]`, []int{0, 1}},
	{"look-alikes in a bare footer", func(p int) string {
		return `<main><ul>` + Each(p, 5, `<li class="item">@</li>`) + `</ul></main><footer><ul>` + Each(p+1, 2, `<li class="item">@</li>`) + `</ul></footer>`
	}, "main li", []int{0, 1}},
	{"look-alikes in a list with a modifier", func(p int) string {
		return Site(`<ul class="books results">` + Each(p, 5, Product) + `</ul><ul class="books wishlist">` + Each(p+1, 2, Product) + `</ul>`)
	}, ".results li", []int{0, 1}},
	{"look-alikes in a list that adds a modifier", func(p int) string {
		return Site(`<ul class="books">` + Each(p, 5, Product) + `</ul><ul class="books books--related">` + Each(p+1, 2, Product) + `</ul>`)
	}, ".books:not(.books--related) li", []int{0, 1}},
	{"a second table with other columns", func(p int) string {
		return Site(`<table><tr><th>Tree<th>Age` + Each(p, 4, `<tr><td>@<td>#`) + `</table><table><tr><th>Warden<th>Phone` + Each(p+1, 2, `<tr><td>@<td>555 #`) + `</table>`)
	}, "table:first-child tr:has(td)", []int{0, 1}},
	{"a table split by month", func(p int) string {
		return Site(Each(p, 3, `<h2>May #</h2><table><tr><th>Tree<th>Age<tr><td>@<td>#<tr><td>@ II<td>#</table>`))
	}, "tr:has(td)", []int{0, 1}},
	{"groups with ids of their own, and an example in each of two", func(p int) string {
		return Site(Each(p, 3, `<section id="@"><h2>@</h2><ul><li>@ one</li><li>@ two</li></ul></section>`))
	}, "main li", []int{0, 3}},
	{"several bodies in one table", func(p int) string {
		return Site(`<table>` + Each(p, 3, `<tbody><tr><th colspan="2">@</th></tr><tr><td>@<td>#<tr><td>@ II<td>#</tbody>`) + `</table>`)
	}, "tr:has(td)", []int{0, 1}},
	{"a column beside cells that span", func(p int) string {
		return Site(`<table id="stock">` + Each(p, 3, `<tr><td rowspan="2">@<td>Red<td>$#<tr><td>Blue<td>$#`) + `</table>`)
	}, "td:last-child", []int{0, 1}},
	{"a column with a total", func(p int) string {
		return Site(`<table id="bill">` + Each(p, 4, `<tr><td>@<td>#.00`) + `<tr class="total"><td>Total<td>99.00</table>`)
	}, "tr:not(.total) td:last-child", []int{0, 1}},
	{"terms wrapped in pairs", func(p int) string {
		return Site(`<dl>` + Each(p, 4, `<div><dt>@</dt><dd># cm</dd></div>`) + `</dl>`)
	}, "dd", []int{0, 1}},
	{"a term and its definition", func(p int) string { return Site(`<dl id="terms">` + Each(p, 4, `<dt>@</dt><dd># cm</dd>`) + `</dl>`) }, "dt, dd", []int{0, 1}},
	{"the top level of a menu", func(p int) string {
		return Site(`<ul id="tree">` + Each(p, 4, `<li><a href="/@">@</a><ul><li><a href="/@/1">Bark</a></li><li><a href="/@/2">Leaf</a></li></ul></li>`) + `</ul>`)
	}, "#tree > li > a", []int{0, 1}},
	{"the replies of all threads", func(p int) string {
		return Site(`<ul id="all">` + Each(p, 3, `<li class="comment">@?<ul><li class="comment">Yes</li><li class="comment">No</li></ul></li>`) + `</ul>`)
	}, "li li", []int{0, 3}},
	{"the current item is no link", func(p int) string {
		return Site(`<ol class="steps">` + Each(p, 5, `<li class="step done"><a href="/#">@</a></li>`, `<li class="step done"><a href="/#">@</a></li>`,
			`<li class="step" aria-current="step"><b>@</b></li>`, `<li class="step">@</li>`, `<li class="step">@</li>`) + `</ol>`)
	}, ".step", []int{0, 1}},
	{"both examples are selected", func(p int) string {
		on, off := `<li class="selected" aria-selected="true">@</li>`, `<li aria-selected="false">@</li>`
		return Site(`<ul role="listbox">` + Each(p, 6, [][]string{{on, on, off, off, off}, {off, on}}[p]...) + `</ul>`)
	}, "main li", []int{0, 1}},
	{"numbered test ids", func(p int) string {
		return Site(`<div>` + Each(p, 5, `<div data-testid="row-#">@</div>`) + `<div data-testid="footer">End</div></div>`)
	}, `[data-testid^="row"]`, []int{0, 1}},
	{"bars of a chart", func(p int) string {
		return Site(`<svg><rect class="frame"/><g class="bars">` + Each(p, 5, `<rect height="#"/>`) + `</g></svg>`)
	}, ".bars rect", []int{0, 1}},
	{"options", func(p int) string {
		return Site(`<select name="tree">` + Each(p, 2, `<optgroup label="@"><option>@</option><option>Old @</option></optgroup>`) + `</select><select name="size"><option>S</option></select>`)
	}, `[name="tree"] option`, []int{0, 2}},
	{"paragraphs between two headings", func(p int) string {
		return Site(`<article><h2>Planting</h2>` + Each(p, 3, `<p>Plant the @.</p>`) + `<h2>Care</h2><p>Water it.</p></article>`)
	}, "article p", []int{0, 1}},
	{"lists in the shadow roots of several groups", func(p int) string {
		return Site(Each(p, 3, `<tree-shelf><template shadowrootmode="open"><ul><li>@</li><li>Old @</li></ul></template></tree-shelf>`))
	}, "tree-shelf li", []int{0, 3}},
	{"bare items at the top of a shadow root with slotted ones", func(p int) string {
		return Site(`<tree-list><template shadowrootmode="open"><ul>` + Each(p, 3, `<li>@</li>`) + `</ul><slot></slot></template><li>Moss</li></tree-list>`)
	}, "tree-list ul li", []int{0, 1}},
	{"examples from the middle", func(p int) string { return Site(`<div id="results">` + Each(p, 8, Result) + `</div>`) }, ".result p", []int{3, 6}},
	{"one title", func(p int) string { return Site(`<div id="results">` + Each(p, 8, Result) + `</div>`) }, "h3 a", []int{2}},
	{"one cell", func(p int) string { return Site(`<table>` + Each(p, 5, `<tr><td>@<td>#<td>#`) + `</table>`) }, "td:nth-child(2)", []int{1}},
	{"one part of a component", func(p int) string {
		return Site(Each(p, 4, `<tree-card><template shadowrootmode="open"><h3>@</h3></template></tree-card>`))
	}, "h3", []int{0}},
}
