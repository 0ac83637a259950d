package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestType(t *testing.T) {
	openPage(t, `<form onsubmit="out.textContent += ' sent'; return false" oninput="out.textContent = JSON.stringify(event.target.value ?? event.target.innerText)">
		<input id=line value=old onkeydown="keys.textContent += event.isTrusted ? event.key : '?'"><textarea id=area>old</textarea>
		<div id=rich contenteditable>old</div><input id=day type=date><select><option>S<option>M</select>
		<input id=count type=number step=any><input id=code maxlength=3><input id=jumpy oninput="line.focus()"><button>Send</button></form><p id=out>-</p><p id=keys></p>`)
	for _, c := range []struct{ target, text, want string }{
		{"#line", "Hi!", `"Hi!"`}, {"#line", "", `""`}, {"#area", "é😀\tx\r\ny", `"é😀\tx\ny"`}, {"#rich", "new", `"new"`}, {"#day", "2030-12-31", `"2030-12-31"`},
		{"#count", "0.5", `"0.5"`}, {"#code", "abé", `"abé"`},
	} {
		succeed(t, "type", c.target, c.text)
		require.Equal(t, c.want, succeed(t, "text", "#out"))
	}
	require.Equal(t, "Hi!Delete", succeed(t, "text", "#keys"))
	succeed(t, "type", "#line", "secret", "--submit")
	require.Equal(t, `"secret" sent`, succeed(t, "text", "#out"))
	succeed(t, "click", refsNamed(t, "option", "M")[0].Ref)
	require.Equal(t, `"M"`, succeed(t, "text", "#out"))

	refuse(t, "NotActionable", "type", "#jumpy", "ab")
	require.Equal(t, `"a"`, succeed(t, "text", "#out"), "the second key reached no other field")
	refuse(t, "NotActionable", "type", "#day", "tomorrow")
	refuse(t, "NotActionable", "type", "#count", "NaN")
	refuse(t, "NotActionable", "type", "#code", "abcd")
	refuse(t, "NotActionable", "type", "#line", "two\nlines")
	refuse(t, "NotActionable", "type", "button", "x")
	refuse(t, "NotActionable", "text", "#line")
	require.NotContains(t, succeed(t, "snapshot", "--json")+succeed(t, "text", "form"), "secret")
}

func TestTextIsWhatShows(t *testing.T) {
	openPage(t, `<main><h1>A <b>title</b></h1><p hidden>no</p><x-a><template shadowrootmode=open>in <slot></slot></template>slot</x-a>
		<table><tr><td>1<td>2</table><p>bell&#7;</p><script>0</script></main>`)
	require.Equal(t, "A title\nin slot\n1 2\nbell\\u0007", succeed(t, "text", "main"))
}

func TestActionsWait(t *testing.T) {
	openPage(t, clickLog+`<p id=spinner>Loading</p><button id=start onclick="setTimeout(() => {
		spinner.remove(); document.body.insertAdjacentHTML('beforeend', '<button id=late data-n=late disabled>Late</button>');
		setTimeout(() => { late.disabled = false }, 200) }, 200)">Start</button>`)
	require.NotZero(t, holdfast(t, "wait", "#late", "--timeout", "200").code)
	require.NotZero(t, holdfast(t, "wait", "#spinner", "--gone", "--timeout", "200").code)
	succeed(t, "click", "#start")
	requireHit(t, "late", "#late")
	succeed(t, "wait", "#spinner", "--gone")
}

func TestDialogsAreAnsweredAndReported(t *testing.T) {
	openPage(t, `<button onclick="out.textContent = confirm('Sure?')">Delete</button><p id=out>-</p><script>alert('on load')</script>`)
	require.Contains(t, succeed(t, "click", "button"), `dismissed the confirm dialog "Sure?"`)
	require.Equal(t, "false", succeed(t, "text", "#out"))
	succeed(t, "click", "button", "--accept")
	require.Equal(t, "true", succeed(t, "text", "#out"))
}

func TestAClickWaitsForThePageThatItLoads(t *testing.T) {
	succeed(t, "open", servePages(t, map[string]string{
		"/": `<a href=OTHER/second>On</a>`, "/second": `<form action=/third><input type=checkbox hidden id=c><button>On</button></form>`, "/third": `<h1>Third</h1>`,
	}))
	succeed(t, "click", "a")
	require.Equal(t, `e1 button "On"`, succeed(t, "snapshot"))
	succeed(t, "click", "e1")
	require.Equal(t, `e1 heading "Third" level=1`, succeed(t, "snapshot", "--root", "h1"))
}

func TestAClickSaysThatItOpenedATab(t *testing.T) {
	site := servePages(t, map[string]string{"/start": `<h1>Start</h1><a href=/receipt target=_blank>Receipt</a>`, "/receipt": `<h1>Paid</h1>`})
	t.Setenv("HOLDFAST_SESSION", "popup")
	succeed(t, "open", site+"/start")
	defer succeed(t, "close")
	require.Equal(t, []string{site + "/receipt"}, succeedAs[acted](t, "click", "a").Opened)
	require.Equal(t, "Start", succeed(t, "text", "h1"))
	require.Eventually(t, func() bool { return holdfast(t, "text", "h1", "--tab", "receipt").stdout == "Paid\n" }, time.Minute, 50*time.Millisecond)
}
