package engine_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/relocate"
	"github.com/holdfast-dev/holdfast/internal/settings"
)

// starred opens a page in which the attribute ★ marks what is picked, or what should be found. The
// engine gets the page without it.
func starred(t *testing.T, html string) (*engine.Engine, []page.Path) {
	t.Helper()
	var paths []page.Path
	var collect func(frame *page.Frame)
	collect = func(frame *page.Frame) {
		require.NoError(t, frame.Sync(t.Context()))
		for _, n := range frame.Doc.WithAttr("★") {
			paths = append(paths, page.Element{Frame: frame, Node: n}.Path())
		}
		for _, n := range frame.Doc.WithAttr("srcdoc") {
			inner, err := frame.Enter(t.Context(), n)
			require.NoError(t, err)
			collect(inner)
		}
	}
	collect(open(t, html).Top)
	return open(t, strings.ReplaceAll(html, " ★", "")), paths
}

func pickStarred(t *testing.T, html string, intent rank.Intent) engine.Result {
	t.Helper()
	e, paths := starred(t, html)
	request := engine.Request{Mode: agent.Single, Intent: intent}
	for _, path := range paths {
		request.Picks = append(request.Picks, page.Pick{Path: path})
	}
	if len(paths) > 1 {
		request.Mode = agent.List
	}
	result, err := e.Generate(t.Context(), request)
	require.NoError(t, err)
	for _, member := range result.Members {
		if !slices.ContainsFunc(paths, func(path page.Path) bool { return slices.Equal(path, member.Path()) }) {
			request.Exclude = append(request.Exclude, page.Pick{Path: member.Path()})
		}
	}
	result, err = e.Generate(t.Context(), request)
	require.NoError(t, err)
	return result
}

func inApp(main string) string {
	return `<header><a href="/">Acme</a><nav><a href="/orders">Orders</a><a href="/team">Team</a></nav></header><main>` + main +
		`</main><footer><p>Made by Acme</p><a href="/help">Help</a></footer>`
}

// team has a numbered row for each "name role"; one that ends in ★ has its button starred.
func team(people ...string) string {
	var rows strings.Builder
	for i, person := range people {
		name, role, _ := strings.Cut(strings.TrimSuffix(person, "★"), " ")
		fmt.Fprintf(&rows, `<tr><td>%d<td>%s<td>%s<td><button class=edit>Edit</button><button class=delete id=delete-%[1]d data-testid=delete%[4]s>Delete</button>`,
			i+1, name, role, strings.Repeat(" ★", strings.Count(person, "★")))
	}
	return inApp(`<h1>Members</h1><table><thead><tr><th>No.<th>Name<th>Role<th></thead>` + rows.String() + `</table>`)
}

func profile(controls string) string {
	return inApp(`<h1>Profile</h1><form><label>Nickname <input name=nick></label><div class=actions>` + controls + `</div></form>`)
}

func product(name, facts string) string {
	return inApp(`<article class=product><h1>` + name + `</h1><dl>` + facts + `</dl><p>All about the ` + name + `.</p></article>`)
}

func results(class string, items ...string) string {
	var cards strings.Builder
	for _, item := range items {
		if item == "ad" {
			cards.WriteString(`<li class="` + class + ` sponsored"><h3>Buy now</h3><span class=price>$1</span></li>`)
		} else {
			cards.WriteString(`<li class="` + class + `"><h3 ★>` + item + `</h3><span class=price>$5</span></li>`)
		}
	}
	return inApp(`<h1>Results</h1><ul class=results>` + cards.String() + `</ul><aside><h3>Filters</h3></aside>`)
}

// shopping has a line for each item; one that ends in ★ is starred.
func shopping(items ...string) string {
	var lines strings.Builder
	for _, item := range items {
		fmt.Fprintf(&lines, `<li class=line%s>%s`, strings.Repeat(" ★", strings.Count(item, "★")), strings.TrimSuffix(item, "★"))
	}
	return inApp(`<h1>Cake</h1><ul class=shopping>` + lines.String() + `</ul>`)
}

// days has three groups with the same items. One group is starred, or all for -1.
func days(chosen int, items ...string) string {
	var groups strings.Builder
	for day, name := range []string{"Monday", "Tuesday", "Friday"} {
		groups.WriteString(`<section class=day><h2>` + name + `</h2><ul>`)
		for _, item := range items {
			fmt.Fprintf(&groups, `<li class=walk%s>%s walk`, map[bool]string{true: " ★"}[chosen < 0 || chosen == day], item)
		}
		groups.WriteString(`</ul></section>`)
	}
	return inApp(groups.String())
}

const (
	saveButton   = `<button ★ id=save class=primary>Save</button>`
	cancelButton = `<button type=button>Cancel</button>`
)

func TestRelocate(t *testing.T) {
	four := team("Alice Owner", "Bob Admin★", "Carol Guest", "Dave Admin")
	payment := func(id, inside string) string {
		return `<iframe title=Advertisement srcdoc="<input name=card>"></iframe><iframe id=` + id + ` title=Payment srcdoc="` + inside + `"></iframe>`
	}
	menus := func(desktop, mobile string) string {
		return `<nav class=desktop><a href=/a>About</a>` + desktop + `<a href=/b>Blog</a></nav><h1>Hello</h1><nav class=mobile><a href=/a>About</a>` + mobile + `<a href=/b>Blog</a></nav>`
	}
	for name, c := range map[string]struct {
		before, after string
		intent        rank.Intent
	}{
		"unchanged row":              {before: four, after: four},
		"reordered rows":             {before: four, after: team("Dave Admin", "Carol Guest", "Alice Owner", "Bob Admin★")},
		"row above deleted":          {before: four, after: team("Bob Admin★", "Carol Guest", "Dave Admin")},
		"row inserted above":         {before: four, after: team("Alice Owner", "Zoe Admin", "Bob Admin★", "Carol Guest", "Dave Admin")},
		"row edited":                 {before: four, after: team("Alice Owner", "Bob Guest★", "Carol Guest", "Dave Admin")},
		"only its row left":          {before: four, after: team("Bob Admin★")},
		"row deleted":                {before: four, after: team("Alice Owner", "Carol Guest", "Dave Admin")},
		"row replaced":               {before: four, after: team("Alice Owner", "Zoe Admin", "Carol Guest", "Dave Admin")},
		"only another row left":      {before: four, after: team("Dave Admin")},
		"next page of rows":          {before: four, after: team("Erin Owner", "Frank Admin", "Grace Guest", "Heidi Admin")},
		"the one row is another":     {before: team("Bob Admin★"), after: team("Zoe Admin")},
		"one row became several":     {before: team("Bob Admin★"), after: team("Zoe Admin", "Bob Admin★")},
		"renamed button":             {before: profile(saveButton + cancelButton), after: profile(`<button ★ id=save class=primary>Apply</button>` + cancelButton)},
		"reworded button, no id":     {before: profile(`<button ★>Save</button>` + cancelButton), after: profile(`<button ★>Save changes</button>` + cancelButton)},
		"new id and classes":         {before: profile(saveButton + cancelButton), after: profile(`<span><button ★ id=submit class=css-1x2y3z>Save</button></span>` + cancelButton)},
		"button became an icon":      {before: profile(saveButton + cancelButton), after: profile(`<button ★ class=primary aria-label=Save><svg></svg></button>` + cancelButton)},
		"buttons swapped":            {before: profile(saveButton + cancelButton), after: profile(cancelButton + saveButton)},
		"button removed":             {before: profile(saveButton + cancelButton), after: profile(cancelButton)},
		"another button in its slot": {before: profile(saveButton + cancelButton), after: profile(`<button id=erase class=primary>Erase account</button>` + cancelButton)},
		"a plain one in its slot":    {before: profile(`<button ★>Save</button>` + cancelButton), after: profile(`<button>Erase account</button>` + cancelButton)},
		"opposite button":            {before: profile(`<button ★>Subscribe</button>`), after: profile(`<button>Unsubscribe</button>`)},
		"another page":               {before: profile(saveButton), after: `<h1>Sign in</h1><form><input name=user><button class=primary>Continue</button></form>`},
		"relabelled field": {
			before: inApp(`<label>Name <input name=name></label><label>Mail <input ★ name=mail></label>`),
			after:  inApp(`<label>Address for receipts <input ★ name=mail></label><label>Name <input name=name></label>`),
		},
		"field removed": {before: inApp(`<label>Mail <input ★></label><label>Phone <input></label>`), after: inApp(`<label>Phone <input></label>`)},
		"radio removed": {
			before: inApp(`<label><input ★ type=radio name=plan value=s>Small</label><label><input type=radio name=plan value=l>Large</label>`),
			after:  inApp(`<label><input type=radio name=plan value=l>Large</label>`),
		},
		"twin survives": {before: menus(`<a ★ href=/p>Pricing</a>`, `<a href=/p>Pricing</a>`), after: menus(``, `<a href=/p>Pricing</a>`)},
		"twin removed":  {before: menus(`<a ★ href=/p>Pricing</a>`, `<a href=/p>Pricing</a>`), after: menus(`<a ★ href=/p>Pricing</a>`, ``)},
		"into a shadow root": {
			before: profile(saveButton),
			after:  profile(`<x-actions><template shadowrootmode=open>` + saveButton + `</template></x-actions>`),
		},
		"in a frame":        {before: inApp(payment("pay", `<input ★ name=card>`)), after: inApp(payment("checkout", `<p>Card</p><input ★ name=card>`))},
		"gone from a frame": {before: inApp(payment("pay", `<input ★ name=card>`)), after: inApp(payment("pay", `<p>Paid</p>`))},
		"frame gone":        {before: inApp(payment("pay", `<input ★ name=card>`)), after: inApp(`<iframe title=Advertisement srcdoc="<input name=card>"></iframe>`)},
		"field on another page": {
			intent: rank.Field, before: product("Kettle", `<dt>Colour<dd>Red<dt>Weight<dd ★>2 kg<dt>Stock<dd>4 left`),
			after: product("Toaster", `<dt>Weight<dd ★>1.5 kg<dt>Power<dd>900 W<dt>Stock<dd>9 left`),
		},
		"field that another page lacks": {
			intent: rank.Field, before: product("Kettle", `<dt>Colour<dd>Red<dt>Weight<dd ★>2 kg<dt>Stock<dd>4 left`),
			after: product("Toaster", `<dt>Colour<dd>Blue<dt>Power<dd>900 W<dt>Stock<dd>9 left`),
		},
		"list with other items":      {before: results("card", "Kettle", "Toaster", "Mixer"), after: results("card", "Lamp", "Desk", "Chair", "Shelf")},
		"list with new classes":      {before: results("card", "Kettle", "Toaster", "Mixer"), after: results("tile", "Kettle", "Toaster", "Mixer")},
		"list that leaves out an ad": {before: results("card", "Kettle", "ad", "Toaster", "Mixer"), after: results("card", "ad", "Lamp", "Desk", "ad", "Chair")},
		"column moved": {
			before: inApp(`<table><tr><th>Name<th>City<tr><td>Ada<td ★>London<tr><td>Bob<td ★>Paris<tr><td>Eve<td ★>Rome</table>`),
			after:  inApp(`<table><tr><th>Name<th>Team<th>City<tr><td>Ada<td>Sales<td ★>London<tr><td>Bob<td>Legal<td ★>Paris</table>`),
		},
		"column replaced": {
			before: inApp(`<table><tr><th>Name<th>City<tr><td>Ada<td ★>London<tr><td>Bob<td ★>Paris<tr><td>Eve<td ★>Rome</table>`),
			after:  inApp(`<table><tr><th>Name<th>Team<tr><td>Ada<td>Sales<tr><td>Bob<td>Legal</table>`),
		},
		"list that gained headings": {before: shopping("2 eggs★", "1 lemon★", "5 figs★"), after: shopping("For the dough:", "3 eggs★", "1 cup flour★", "For the top:", "2 pears★")},
		"only headings left":        {before: shopping("2 eggs★", "1 lemon★", "5 figs★"), after: shopping("For the dough:", "For the top:")},
		"one of like groups":        {before: days(1, "Elm", "Fir"), after: days(1, "Oak", "Ash", "Yew")},
		"all of like groups":        {before: days(-1, "Elm", "Fir"), after: days(-1, "Oak", "Ash", "Yew")},
		"list of two tags": {
			before: inApp(`<article><h2 ★>Soil</h2><p>Dig.</p><h3 ★>Clay</h3><p>Wait.</p><h2 ★>Water</h2><p>Pour.</p></article>`),
			after:  inApp(`<article><h2 ★>Light</h2><p>Move.</p><h3 ★>Shade</h3><p>Wait.</p><h3 ★>Sun</h3><p>Cover.</p><h2 ★>Frost</h2><p>Wrap.</p></article>`),
		},
		"list less one identical member": {before: shopping("Egg★", "Egg★", "Egg", "Egg★"), after: shopping("Egg★", "Egg★", "Egg", "Egg★")},
		"list emptied":                   {before: results("card", "Kettle", "Toaster", "Mixer"), after: results("card")},
	} {
		t.Run(name, func(t *testing.T) {
			if c.intent == "" {
				c.intent = rank.Element
			}
			e, wanted := starred(t, c.after)
			found, err := e.Relocate(t.Context(), pickStarred(t, c.before, c.intent).Fingerprint, settings.Settings{})
			require.NoError(t, err)
			var paths []page.Path
			for _, member := range found.Members {
				paths = append(paths, member.Path())
			}
			assert.Equal(t, wanted, paths)
			assert.Equal(t, wanted != nil, found.Found)
			assert.Equal(t, found.Found, len(found.Candidates) > 0)
		})
	}
}

func TestRelocateSaysWhatChanged(t *testing.T) {
	e, _ := starred(t, profile(`<button id=submit class=primary>Save now</button>`))
	found, err := e.Relocate(t.Context(), pickStarred(t, profile(saveButton), rank.Element).Fingerprint, settings.Settings{})
	require.NoError(t, err)
	assert.Equal(t, []string{`text "Save" became "Save now"`, `id "save" became "submit"`}, found.Changes)
	assert.GreaterOrEqual(t, found.Confidence, relocate.Confident)
	assert.JSONEq(t, string(pickStarred(t, profile(`<button ★ id=submit class=primary>Save now</button>`), rank.Element).Fingerprint), string(found.Fingerprint))
}

func TestRelocateRefusesABadFingerprint(t *testing.T) {
	for stored, message := range map[string]string{
		``: "missing or damaged", `null`: "missing or damaged", `[1]`: "missing or damaged", `{"v":1}`: "missing or damaged",
		`{"v":1,"kind":"list","tag":"a"}`: "missing or damaged", `{"v":1,"kind":"element","tag":"a","route":"!"}`: "missing or damaged",
		`{"v":1,"kind":"element","tag":"a","route":"A!A"}`: "missing or damaged", `{"v":1,"kind":"list","tag":"a","members":{"span":-1}}`: "missing or damaged",
		`{"v":2,"kind":7}`: "has version 2",
	} {
		_, err := open(t, `<a>Home</a>`).Relocate(t.Context(), json.RawMessage(stored), settings.Settings{})
		require.ErrorContains(t, err, message, stored)
		assert.True(t, fault.Is(err, fault.InvalidPayload))
	}
}

func TestAssess(t *testing.T) {
	rows, form := team("Alice Owner", "Bob Admin★", "Carol Guest"), profile(saveButton+cancelButton)
	cards := results("card", "Kettle", "Toaster")
	for name, c := range map[string]struct {
		selector, before, after string
		status                  engine.Standing
		repaired                bool
	}{
		"unchanged":                {"#delete-2", rows, rows, engine.Holds, false},
		"identical twins":          {"p:nth-child(2)", `<p></p><p ★></p><p></p>`, `<p></p><p></p><p></p>`, engine.Holds, false},
		"renamed":                  {"#save", form, profile(`<button id=save>Apply</button>`), engine.Holds, false},
		"row took its number":      {"#delete-2", rows, team("Alice Owner", "Carol Guest"), engine.Mismatch, false},
		"rows swapped":             {"#delete-2", rows, team("Bob Admin", "Alice Owner", "Carol Guest"), engine.Mismatch, true},
		"neighbour took its place": {".actions > :first-child", form, profile(cancelButton), engine.Mismatch, false},
		"new id":                   {"#save", form, profile(`<button id=submit class=primary>Save</button>` + cancelButton), engine.Broken, true},
		"second match":             {".primary", form, profile(saveButton + `<button class=primary>Publish</button>`), engine.Ambiguous, true},
		"removed":                  {"#save", form, profile(cancelButton), engine.Gone, false},
		"list with other items":    {".card h3", cards, results("card", "Lamp", "Desk", "Chair"), engine.Holds, false},
		"list with new classes":    {".card h3", cards, results("tile", "Kettle", "Toaster"), engine.Broken, true},
		"list of something else":   {"main > :nth-child(2) h3", cards, strings.Replace(cards, "<ul", "<div><h3>Sale</h3></div><ul", 1), engine.Mismatch, true},
		"no fingerprint":           {"#save", "", form, engine.Holds, false},
		"no fingerprint, none":     {"#send", "", form, engine.Broken, false},
		"no fingerprint, several":  {"button", "", form, engine.Ambiguous, false},
	} {
		t.Run(name, func(t *testing.T) {
			recorded := engine.Recorded{Selector: c.selector}
			if c.before != "" {
				recorded.Fingerprint = pickStarred(t, c.before, rank.Element).Fingerprint
			}
			e, _ := starred(t, c.after)
			verdict, err := e.Assess(t.Context(), recorded, settings.Settings{})
			require.NoError(t, err)
			assert.Equal(t, c.status, verdict.Status)
			assert.Equal(t, c.repaired, verdict.Repair != nil)
		})
	}
}

func TestAssessCallsNothingGoneOnAPageThatIsNotThere(t *testing.T) {
	recorded := engine.Recorded{Selector: "#save", Fingerprint: pickStarred(t, profile(saveButton+cancelButton), rank.Element).Fingerprint}
	for html, message := range map[string]string{
		`<div id=root></div>`: "blank",
		inApp(`<h1>Sign in</h1><input name=user><input type=password>`): "asks for a password",
	} {
		_, err := open(t, html).Assess(t.Context(), recorded, settings.Settings{})
		require.ErrorContains(t, err, message)
	}
}

func TestAPriceStaysWithItsProduct(t *testing.T) {
	shop := func(products ...string) (html string) {
		for _, product := range products {
			name, price, _ := strings.Cut(product, ":")
			amount, star, _ := strings.Cut(price, " ")
			html += `<div class=card><img alt="` + name + `"><h3>` + name + `</h3><span class=price ` + star + `>` + amount + `</span></div>`
		}
		return inApp(html)
	}
	taken := pickStarred(t, shop("Oak desk:$90", "Pine shelf:$21 ★", "Ash stool:$35"), rank.Auto).Fingerprint

	e, _ := starred(t, shop("Wool rug:$80", "Clay pot:$12", "Tin lamp:$30"))
	found, err := e.Relocate(t.Context(), taken, settings.Settings{})
	require.NoError(t, err)
	require.False(t, found.Found)

	e, wanted := starred(t, shop("Pine shelf:$19 ★", "Ash stool:$35", "Oak desk:$90"))
	found, err = e.Relocate(t.Context(), taken, settings.Settings{})
	require.NoError(t, err)
	require.True(t, found.Found)
	require.Equal(t, wanted[0], found.Members[0].Path())
}
