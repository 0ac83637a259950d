package rank_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/match"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/verify"
)

// marked parses a page and returns its element with the attribute "mark", which no selector uses.
func marked(t testing.TB, html string) *dom.Node {
	t.Helper()
	page, err := saved.ParseString(html)
	require.NoError(t, err)
	require.Len(t, page.Doc.WithAttr("mark"), 1)
	return page.Doc.WithAttr("mark")[0]
}

func candidates(n *dom.Node, intent rank.Intent, s settings.Settings) []selector.Candidate {
	root := n.Doc.Root
	return verify.Finalists(verify.Target{Members: []*dom.Node{n}, Scope: root}, rank.Single(match.Piercing(root), n, intent, &s))
}

// each fills the template once for every value; the one that ends in "*" gets the mark.
func each(template string, values ...string) string {
	var out strings.Builder
	for _, value := range values {
		value, isTarget := strings.CutSuffix(value, "*")
		filled := template
		for i, part := range strings.Split(value, "|") {
			filled = strings.ReplaceAll(filled, fmt.Sprintf("$%d", i+1), part)
		}
		out.WriteString(strings.ReplaceAll(filled, " ?", map[bool]string{true: " mark"}[isTarget]))
	}
	return out.String()
}

// The corpus has few web applications, so these changes to ones of our own stand in for them.
func TestFirstCandidateSurvivesChangesToApplications(t *testing.T) {
	cases := []struct {
		name, around, template string
		before, after          []string
	}{
		{"rows are sorted", "<table>%s</table>", `<tr><td>$1</td><td><button>Edit</button><button ?>Remove</button></td></tr>`,
			[]string{"Alder", "Birch*", "Birch grove", "Cedar"}, []string{"Cedar", "Birch grove", "Alder", "Birch*"}},
		{"rows with counter ids are sorted", "<table>%s</table>", `<tr id="row-$2"><td><input type="checkbox" ?></td><td>$1</td></tr>`,
			[]string{"Alder|0", "Birch|1*", "Cedar|2"}, []string{"Birch|0*", "Cedar|1", "Alder|2"}},
		{"rows are named by a numbered code", "<table>%s</table>", `<tr><td>$1</td><td>$2</td><td><a href="#" ?>Open</a></td></tr>`,
			[]string{"INV-1041|Paid", "INV-1042|Due*", "INV-1043|Paid"}, []string{"INV-1040|Due", "INV-1041|Paid", "INV-1042|Paid*"}},
		{"cards are reordered and repriced", "<div>%s</div>", `<div class="tile"><div><h3>$1</h3></div><div><b>$2</b><button ?>Buy</button></div></div>`,
			[]string{"Lamp|$5", "Stool|$7*", "Rug|$9"}, []string{"Stool|$6*", "Rug|$7", "Lamp|$8"}},
		{"a to-do is added on top", "<ul>%s</ul>", `<li><input type="checkbox"><span>$1</span><button class="destroy" ?></button></li>`,
			[]string{"Buy milk", "Walk the dog*"}, []string{"Call home", "Buy milk", "Walk the dog*"}},
		{"counter ids shift", "<form>%s</form>", `<label for="field-$2">$1</label><input id="field-$2" ?>`,
			[]string{"City|3", "Street|4*", "Floor|5"}, []string{"City|4", "Street|5*", "Floor|6"}},
		{"a field is inserted before bare inputs", "<form>%s</form>", `<div><div><label>$1</label></div><div><input ?></div></div>`,
			[]string{"Depth", "Width*"}, []string{"Length", "Depth", "Width*"}},
		{"a field is added to a form of one", "<form>%s</form>", `<input name="$1" ?>`, []string{"email*"}, []string{"team", "email*"}},
		{"a button is added beside the only one", "<div>%s</div>", `<button ?>$1</button>`, []string{"Publish*"}, []string{"Preview", "Publish*"}},
		{"a longer caption appears", "<div>%s</div>", `<button ?>$1</button>`, []string{"Close", "Save*"}, []string{"Close", "Save draft", "Save*"}},
		{"a counter in the caption changes", "<nav>%s</nav>", `<button ?>$1</button>`, []string{"Inbox (3)*", "Sent (8)"}, []string{"Drafts (3)", "Inbox (14)*", "Sent (9)"}},
		{"module hashes change", "<div>%s</div>", `<div class="Toolbar_$1__$2" ?></div>`,
			[]string{"zoom|a8Kx2", "print|Zq19c*"}, []string{"share|Pp0d1", "zoom|7hT4e", "print|x2LmB*"}},
		{"emotion hashes change", "<div>%s</div>", `<button class="css-$2" ?>$1</button>`,
			[]string{"Back|1x9fjk2", "Next|qzr8a1*"}, []string{"Back|qzr8a1", "Next|8uu1kd*"}},
		{"scoped attributes change", "<div>%s</div>", `<a data-v-$2 href="/$1" ?></a>`,
			[]string{"plans|7ba5bd90", "help|1f3c09aa*"}, []string{"plans|1f3c09aa", "help|90c2e1d4*"}},
		{"the active item moves", "<ul>%s</ul>", `<li class="tab $2" ?>$1</li>`, []string{"Open|", "Merged|is-active*"}, []string{"Open|is-active", "Merged|*"}},
		{"a session in the link changes", "<p>%s</p>", `<a href="/$1;jsessionid=$2" ?>Go</a>`,
			[]string{"basket|A1F09C44E2", "orders|A1F09C44E2*"}, []string{"home|77B2D0FF13", "basket|77B2D0FF13", "orders|77B2D0FF13*"}},
		{"an asset's hash changes", "<p>%s</p>", `<img src="/static/$1.$2.png" ?>`,
			[]string{"logo|3f9a1c2e", "banner|8d0b77f1*"}, []string{"promo|0aa1b2c3", "logo|91c4d2e0", "banner|5e6f7a88*"}},
		{"a value changes beside its term", "<dl>%s</dl>", `<dt>$1</dt><dd ?>$2</dd>`,
			[]string{"Owner|Ann", "Due|3 March 2026*"}, []string{"Team|Blue", "Owner|Ann", "Due|9 April 2026*"}},
		{"a total changes beside its header", "<table>%s</table>", `<tr><th>$1</th><td ?>$2</td></tr>`,
			[]string{"Items|$40.00", "Total|$44.00*"}, []string{"Items|$44.00", "Tax|$2.00", "Total|$46.00*"}},
		{"a relative time changes", "<div>%s</div>", `<span class="$1" ?>$2</span>`,
			[]string{"sender|Ann", "sent-at|5 minutes ago*"}, []string{"flag|New", "sender|Ann", "sent-at|yesterday*"}},
		{"the same button is in two sections", "<main>%s</main>", `<section><h2>$1</h2><p>Some words.</p><button ?>Change</button></section>`,
			[]string{"Email", "Password*"}, []string{"Photo", "Email", "Password*"}},
		{"a test id outlives a translation", "<div>%s</div>", `<button id="$3" data-testid="$2" ?>$1</button>`,
			[]string{"Pay|pay|checkout*"}, []string{"Zahlen|pay|kasse*"}},
		{"test ids count the rows", "<ul>%s</ul>", `<li><b>$1</b><button data-testid="remove-$2" ?>x</button></li>`,
			[]string{"Alder|0", "Birch|1*", "Cedar|2"}, []string{"Birch|0*", "Cedar|1"}},
		{"test ids name the records", "<ul>%s</ul>", `<li><b>$1</b><button data-testid="remove-$2" ?>x</button></li>`,
			[]string{"Alder|871", "Birch|112*"}, []string{"Beech|112*", "Alder|871"}},
		{"serial classes shift", "<div>%s</div>", `<div class="jss$2 makeStyles-$1-$2" ?></div>`, []string{"left|12", "chart|13*"}, []string{"left|13", "chart|14*"}},
		{"a panel is opened", "<div>%s</div>", `<button aria-expanded="$2" data-state="$3" class="toggle $3" ?>$1</button>`,
			[]string{"Fees|false|closed", "Terms|true|open*"}, []string{"Fees|true|open", "Terms|false|closed*"}},
		{"icons are reordered", "<div>%s</div>", `<button ?><svg><use href="#icon-$1"></use></svg></button>`, []string{"bold", "italic*"}, []string{"italic*", "link", "bold"}},
		{"icon fonts are reordered", "<div>%s</div>", `<button class="btn" ?><i class="fa fa-$1"></i></button>`, []string{"pen", "trash*"}, []string{"trash*", "eye", "pen"}},
		{"a wrapping label is moved", "<form>%s</form>", `<label><input type="checkbox" ?> $1</label>`, []string{"News", "Offers*"}, []string{"Offers*", "Tips", "News"}},
		{"a column is added", "<table><tr>%s</tr></table>", `<th ?>$1</th>`, []string{"Name", "Size*"}, []string{"Kind", "Name", "Size*"}},
		{"options are added", "<select>%s</select>", `<option value="$2" ?>$1</option>`, []string{"Chad|1", "Peru|2*"}, []string{"Chad|1", "Mali|2", "Peru|3*"}},
		{"a date in a caption changes", "<div>%s</div>", `<p ?>$1</p>`, []string{"Welcome", "Last saved on 3 March 2026*"}, []string{"Note", "Welcome", "Last saved on 9 April 2026*"}},
		{"a badge counts up", "<nav>%s</nav>", `<a href="#" ?>$1 <span>$2</span></a>`, []string{"Cart|2*", "Saved|2"}, []string{"Saved|2", "Cart|11*"}},
		{"a badge is the target", "<nav>%s</nav>", `<a href="#">$1 <span ?>$2</span></a>`, []string{"Cart|2*", "Saved|5"}, []string{"Saved|2", "Cart|11*"}},
		{"a status cell changes", "<table>%s</table>", `<tr><td>$1</td><td class="status" ?>$2</td></tr>`,
			[]string{"Build|Passed", "Deploy|Running*"}, []string{"Lint|Running", "Build|Passed", "Deploy|Failed*"}},
		{"fieldsets are swapped", "<form>%s</form>", `<fieldset><legend>$1</legend><label>Name <input></label><label>City <input ?></label></fieldset>`,
			[]string{"Billing", "Shipping*"}, []string{"Shipping*", "Billing"}},
		{"a deep button's card is moved", "<div>%s</div>", `<div class="plan"><div><div><h3>$1</h3></div></div><div><div><div><div><div><a href="#" ?>Choose</a></div></div></div></div></div></div>`,
			[]string{"Basic", "Team*"}, []string{"Team*", "Basic"}},
		{"a dialog is added", "%s", `<div role="dialog" aria-label="$1"><button>Cancel</button><button ?>OK</button></div>`, []string{"Rename", "Move*"}, []string{"Move*", "Copy", "Rename"}},
		{"chips with hashed classes are added", "<div>%s</div>", `<span class="sc-$2" ?>$1</span>`,
			[]string{"New|gzVnrw", "Popular|htpNat*", "Nearby|gzVnrw"}, []string{"New|iwsKbI", "Cheap|iwsKbI", "Popular|dnqmqq*", "Nearby|iwsKbI"}},
		{"name cells are sorted", "<table>%s</table>", `<tr><td ?>$1</td><td><button>Edit</button></td></tr>`,
			[]string{"Alder", "Birch*", "Cedar"}, []string{"Birch*", "Cedar", "Alder"}},
		{"a choice is put between two", "<div>%s</div>", `<div ?>$1</div>`, []string{"Deliver", "Collect*"}, []string{"Deliver", "Post", "Collect*"}},
		{"a card is moved", "<div>%s</div>", `<div class="card" ?><div><h3>$1</h3></div><p>In stock</p></div>`, []string{"Lamp", "Stool*", "Rug"}, []string{"Stool*", "Lamp", "Rug"}},
		{"the first of numbered cards is moved", "%s", `<div class="card"><h3><a href="/p/$1">Item $1</a></h3><button ?>Add to cart</button></div>`,
			[]string{"1*", "2", "3", "4"}, []string{"4", "3", "2", "1*"}},
		{"the last of priced rows is moved", "<table>%s</table>", `<tr><td>$1 kg</td><td><button ?>Pick</button></td></tr>`,
			[]string{"5", "10", "25*"}, []string{"25*", "10", "5"}},
		{"radios are reordered", "<form>%s</form>", `<input type="radio" name="size" value="$1" ?>`, []string{"small", "large*"}, []string{"large*", "medium", "small"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before := marked(t, fmt.Sprintf(c.around, each(c.template, c.before...)))
			after := marked(t, fmt.Sprintf(c.around, each(c.template, c.after...)))
			first := candidates(before, rank.Auto, settings.Settings{})[0]
			found := match.Piercing(after.Doc.Root).All(first.Source.Selector)
			assert.True(t, len(found) == 1 && found[0] == after, "%s finds %d elements", first.Selector, len(found))
		})
	}
}

func TestACardThatLostItsButtonDoesNotYieldTheNextOnes(t *testing.T) {
	const card = `<div class="card"><h3>%s</h3><p>Oak</p><div>%s</div></div>`
	before := marked(t, fmt.Sprintf(card+card, "Stool", "<button mark>Buy</button>", "Table", "<button>Buy</button>"))
	after := marked(t, fmt.Sprintf(card+card, "Stool", "<i>Sold out</i>", "Table", "<button mark>Buy</button>"))
	first := candidates(before, rank.Auto, settings.Settings{})[0]
	assert.Empty(t, match.Piercing(after.Doc.Root).All(first.Source.Selector), first.Selector)
}
