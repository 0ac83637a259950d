package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/outline"
)

// clickLog shows the data-n of the last element that got a real click, in any frame.
const clickLog = `<output id=log>none</output><script>{
	const log = document.getElementById('log'), up = top, root = window;
	addEventListener('message', (e) => { log.textContent = e.data; log.dataset.hit = e.data; });
	addEventListener('click', (e) => {
		const hit = e.composedPath().find((n) => n.dataset?.n);
		if (!hit || !e.isTrusted) return;
		if (up === root) log.textContent = log.dataset.hit = hit.dataset.n;
		else up.postMessage(hit.dataset.n, '*');
	}, true);
}</script>`

func numbered(count int, format string) string {
	var html strings.Builder
	for i := range count {
		html.WriteString(strings.ReplaceAll(format, "#", strconv.Itoa(i)))
	}
	return html.String()
}

func refsNamed(t *testing.T, role, name string) []outline.Node {
	t.Helper()
	var found []outline.Node
	for _, node := range succeedAs[outline.Outline](t, "snapshot").Nodes {
		if node.Role == role && node.Name == name {
			found = append(found, node)
		}
	}
	return found
}

func requireHit(t *testing.T, want string, args ...string) {
	t.Helper()
	succeed(t, append([]string{"click"}, args...)...)
	succeed(t, "wait", fmt.Sprintf(`#log[data-hit="%s"]`, want))
}

// requireOwnHits checks that the buttons named Go are numbered from 0 in the outline's order.
func requireOwnHits(t *testing.T, count int) {
	t.Helper()
	buttons := refsNamed(t, "button", "Go")
	require.Len(t, buttons, count)
	for i, button := range buttons {
		requireHit(t, strconv.Itoa(i), button.Ref)
		if len(button.Candidate.Frames) == 0 && count < 10 {
			requireHit(t, strconv.Itoa(i), button.Candidate.Selector)
		}
	}
}

func TestEveryRefHitsItsOwnElement(t *testing.T) {
	const open = `<template shadowrootmode=open>`
	pages := map[string]struct {
		html  string
		count int
	}{
		"open and nested roots": {`<x-a>` + open + `<button data-n=0>Go</button><x-a>` + open + `<button data-n=1>Go</button><button data-n=2>Go</button>
			</template></x-a></template></x-a><x-a>` + open + `<button data-n=3>Go</button></template></x-a>`, 4},
		"slots in another order": {`<x-a>` + open + `<slot name=b></slot><button data-n=1>Go</button><slot></slot></template>
			<button data-n=2>Go</button><button slot=b data-n=0>Go</button></x-a>`, 3},
		"slotted text": {numbered(2, `<x-a>`+open+`<button data-n=# style="padding:0;border:0"><slot></slot></button></template>Go</x-a>`), 2},
		"aria-owns":    {`<div role=group aria-owns="b a"></div><button id=a data-n=0>Go</button><button id=b data-n=1>Go</button>`, 2},
		"throwing globals": {numbered(2, `<button data-n=#>Go</button>`) + `<script>
			const fail = { get() { throw new Error('scuttled'); } }, define = Object.defineProperty;
			for (const name of ['JSON', 'CSS', 'Node', 'Element', 'MutationObserver', 'getComputedStyle', 'Map', 'Promise', 'Array']) define(window, name, fail);
			define(document, 'querySelectorAll', fail);</script>`, 2},
		"a form that hides its members": {`<form><input name=parentNode><input name=closest><input name=assignedSlot>` + numbered(2, `<button type=button data-n=#>Go</button>`) + `</form>`, 2},
		"under a sticky header, far down": {`<div style="position:fixed;inset:0 0 40% 0;background:#eee"></div>` +
			numbered(2, `<p style="margin:2000px 0"><button data-n=#>Go</button>`), 2},
	}
	for _, count := range []int{2, 9, 13, 40} {
		pages[fmt.Sprint(count, " rows")] = struct {
			html  string
			count int
		}{"<ul>" + numbered(count, `<li style="height:50px"><button data-n=#>Go</button>`) + "</ul>", count}
	}
	for name, page := range pages {
		t.Run(name, func(t *testing.T) {
			openPage(t, clickLog+page.html)
			requireOwnHits(t, page.count)
		})
	}
}

func TestAPlainElementWithAHandlerHasARef(t *testing.T) {
	openPage(t, clickLog+`<div data-n=buy onclick="this.textContent = 'Bought'">Buy <i style="visibility:hidden">later</i></div>`)
	buy := refsNamed(t, "generic", "Buy")[0].Ref
	requireHit(t, "buy", buy)
	refuse(t, "Stale", "click", buy)
}

func TestStylesDecideWhatIsListedAndItsName(t *testing.T) {
	openPage(t, `<style>.star::before { content: "* " }</style>
		<a href=# class=star>Saved<b style="display:block">items</b><i hidden><u>none</u></i></a>
		<div hidden><ul><li><a href=# style="display:contents">Buried</a></ul><span id=why class=star>Help<p>me</p></span></div>
		<button aria-labelledby=why></button>
		<ul style="visibility:hidden"><li style="visibility:visible">Seen <s hidden>not</s></ul>
		<ol style="display:contents"><li style="display:contents"><b>Boxless</b></ol>
		<details><summary>More</summary><p><button>Folded</button></details>`)
	require.Equal(t, `e1 link "* Saved items"
e2 button "* Help me"
e3 listitem text="Seen"
e4 list
  e5 listitem text="Boxless"
e6 generic "More" collapsed`, succeed(t, "snapshot"))
}

func TestRefsReachIntoFrames(t *testing.T) {
	succeed(t, "open", servePages(t, map[string]string{
		"/": clickLog + `<iframe src=/near style="border:9px solid;padding:20px"></iframe><p style="height:1500px"></p>
			<iframe src=OTHER/far style="transform:scale(.7)" height=400></iframe>`,
		"/near": clickLog + `<button data-n=0>Go</button><button data-n=1>Go</button>`,
		"/far":  clickLog + `<button data-n=2>Go</button><input aria-label=Code oninput="top.postMessage(this.value, '*')"><iframe src=/deep></iframe>`,
		"/deep": clickLog + `<p style="height:500px"></p><button data-n=3>Go</button>`,
	}))
	requireOwnHits(t, 4)
	succeed(t, "type", refsNamed(t, "textbox", "Code")[0].Ref, "1234")
	succeed(t, "wait", `#log[data-hit="1234"]`)
	requireHit(t, "1", "button:last-of-type", "--within", `iframe[src="/near"]`)
}

func TestWhatCannotBeClickedIsRefused(t *testing.T) {
	openPage(t, clickLog+`<div inert><button data-n=inert>Go</button></div><button data-n=behind>Go</button>
		<dialog><button data-n=modal>Go</button><button disabled>Off</button><x-a></x-a></dialog>
		<script>document.querySelector('dialog').showModal();
		document.querySelector('x-a').attachShadow({mode: 'closed'}).innerHTML = '<button>Go</button>'</script>`)
	buttons := refsNamed(t, "button", "Go")
	require.Equal(t, []bool{true, true, false}, []bool{buttons[0].Inert, buttons[1].Inert, buttons[2].Inert})
	refuse(t, "Unreachable", "click", refsNamed(t, "generic", "")[0].Ref)
	for _, target := range []string{buttons[0].Ref, buttons[1].Ref, "[disabled]"} {
		require.NotZero(t, holdfast(t, "click", target, "--timeout", "400ms").code)
	}
	require.Equal(t, "none", succeed(t, "text", "#log"))
	requireHit(t, "modal", buttons[2].Ref)
	require.Contains(t, refuse(t, "UnknownRef", "click", "e99"), "e1 to e7")
	refuse(t, "Ambiguous", "click", "button")
	refuse(t, "InvalidSelector", "click", "a[")
}

func TestAClickThatWouldLandElsewhereIsHeldBack(t *testing.T) {
	openPage(t, clickLog+`<button data-n=mine onmouseover="trap.hidden = false">Go</button>
		<button id=trap data-n=trap hidden style="position:fixed;inset:0;width:100%;height:100%">Trap</button>`)
	require.NotZero(t, holdfast(t, "click", "[data-n=mine]", "--timeout", "1s").code)
	require.Equal(t, "none", succeed(t, "text", "#log"))
}

func TestARefRemembersItsNodeAndItsRow(t *testing.T) {
	const swap = `const [a, b] = document.querySelectorAll('b'); [a.textContent, b.textContent] = [b.textContent, a.textContent]`
	items := "<div id=rows>" + numbered(3, `<div><b>Item #</b><p><button>Edit</button><button data-n=#>Go</button></div>`) + "</div>"
	for name, c := range map[string]struct {
		html, change string
		stale        bool
	}{
		"reordered":            {items, `rows.append(rows.firstChild)`, false},
		"a row put before":     {items, `rows.prepend(rows.lastChild.cloneNode(true))`, false},
		"another row changed":  {items, `rows.lastChild.firstChild.textContent = 'New'`, false},
		"replaced":             {items, `rows.innerHTML += ''`, true},
		"recycled":             {items, swap, true},
		"recycled, only a key": {"<ul>" + numbered(2, `<li data-id=#><button data-n=#>Go</button>`) + "</ul>", `document.querySelector('li').dataset.id = 7`, true},
		"recycled, flat":       {"<div>" + numbered(3, `<b>Item #</b><button data-n=#>Go</button>`) + "</div>", swap, true},
		"recycled, alone":      {`<table><tr><td><b>One</b><td><button data-n=0>Go</button></table><b>Two</b>`, swap, true},
		"renamed":              {`<button data-n=0>Go</button>`, `document.querySelector('[data-n]').textContent = 'Stop'`, true},
		"reloaded":             {items, `location.reload()`, true},
	} {
		t.Run(name, func(t *testing.T) {
			openPage(t, clickLog+`<button id=change onclick="`+c.change+`">Change</button>`+c.html)
			first := refsNamed(t, "button", "Go")[0].Ref
			succeed(t, "click", "#change")
			if !c.stale {
				requireHit(t, "0", first)
				return
			}
			refuse(t, "Stale", "click", first)
			require.Equal(t, "none", succeed(t, "text", "#log"))
		})
	}
}

func TestWithin(t *testing.T) {
	openPage(t, clickLog+"<ul>"+numbered(2, `<li data-testid=row-#>Row #<button data-testid=go data-n=#>Go</button>`)+`</ul><button data-n=one>Only</button>
		<a href=# id=twin onclick="document.querySelector('li').append(this.previousElementSibling.cloneNode(true))">Twin</a>`)
	buttons, only := refsNamed(t, "button", "Go"), refsNamed(t, "button", "Only")[0].Ref
	require.Contains(t, refuse(t, "NotWithin", "click", buttons[1].Ref, "--within", "testid:row-0", "--timeout", "1h"), buttons[1].Ref)
	require.Equal(t, "none", succeed(t, "text", "#log"))
	requireHit(t, "1", buttons[1].Ref, "--within", "row-1")
	requireHit(t, "0", "go", "--within", refsNamed(t, "listitem", "")[0].Ref)
	refuse(t, "Ambiguous", "click", "go", "--within", "li")
	succeed(t, "click", "#twin")
	require.Contains(t, refuse(t, "Ambiguous", "click", only, "--within", "row-0"), "2 elements")
	requireHit(t, "one", only)
}

// BenchmarkWithinRefusal times the whole process, which includes the 100 ms before the recheck.
func BenchmarkWithinRefusal(b *testing.B) {
	succeed(b, "open", "data:text/html,<ul>"+numbered(40, "<li>Row #<button>Go</button>"))
	succeed(b, "snapshot")
	for b.Loop() {
		message, _ := asProcess("click", "e5", "--within", "e2").CombinedOutput()
		require.Contains(b, string(message), "NotWithin")
	}
}
