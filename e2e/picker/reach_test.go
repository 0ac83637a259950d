package picker_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	h "github.com/holdfast-dev/holdfast/e2e/harness"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func TestAwkwardElementsArePicked(t *testing.T) {
	for name, html := range map[string]string{
		"disabled":          `<fieldset disabled><button id=it disabled>Pay</button></fieldset>`,
		"select":            `<select id=it><option>One</select>`,
		"no pointer events": `<div><p style="pointer-events: none"><span id=it>Badge</span></p></div>`,
		"floating badge":    `<p>Words under it</p><b id=it style="pointer-events: none; position: fixed; top: 16px; left: 8px">New</b>`,
		"tooltip": `<p style="margin: 0; height: 60px">Words under it</p><span style="position: relative">Help<span id=it
			style="pointer-events: none; position: absolute; top: -50px; left: 0">Tip</span></span>`,
		"portal":         `<p style="height: 90px">Words</p><div><div style="pointer-events: none; position: fixed; top: 30px"><b id=it>Tip</b></div></div>`,
		"unseen tooltip": `<p id=it style="height: 90px">Words</p><div><b style="pointer-events: none; position: fixed; inset: 0; opacity: 0">Tip</b></div>`,
		"dialog over a numb page": `<body style="pointer-events: none"><nav style="position: fixed; inset: 0">Site</nav><main style="height: 600px">Words</main>
			<div style="position: fixed; top: 0; pointer-events: auto"><button id=it>OK</button></div>`,
		"dialog over an inert page": `<div inert><nav style="position: fixed; inset: 0">Site</nav><main style="height: 600px">Words</main></div>
			<div style="position: fixed; top: 0"><button id=it>OK</button></div>`,
		"watermark":      `<b id=it>Under</b><div style="position: fixed; inset: 0; pointer-events: none; opacity: .1"><div>DRAFT</div></div>`,
		"back of a card": `<b id=it>Front</b><div style="position: fixed; inset: 0; pointer-events: none; rotate: y 180deg; backface-visibility: hidden">Back</div>`,
		"svg over html":  `<p id=it>Under</p><svg style="position: fixed; inset: 0" width=100% height=99><rect width=100% height=99 fill=transparent /></svg>`,
		"important":      `<div><b id=it style="pointer-events: none !important">Badge</b></div>`,
		"inert":          `<div inert><button id=it>Buy</button></div>`,
		"stretched link": `<style>a::after { content: ''; position: absolute; inset: 0 }</style>
			<div style="position: relative"><h2><a href=/1>Tea</a></h2><p id=it>$3</p></div>`,
		"svg label":         `<svg width=200 height=80><rect width=200 height=80 fill=orange /><text id=it x=10 y=40 pointer-events=none>Label</text></svg>`,
		"svg cover":         `<svg width=200 height=80><rect id=it width=200 height=80 fill=orange /><rect width=200 height=80 fill=transparent /></svg>`,
		"svg":               `<svg width=300 height=200><circle id=it cx=90 cy=90 r=60 /></svg>`,
		"transparent cover": `<p id=it>Under</p><div style="position: fixed; inset: 0"></div>`,
		"empty box":         `<body style="background: tan"><div id=it style="height: 90px"></div>`,
		"icon in a link":    `<a id=it href=/1><img width=16 height=16></a>`,
		"photo in a link":   `<a href=/1><img id=it width=200 height=200></a>`,
		"modal":             `<dialog id=box><button id=it>OK</button></dialog><script>box.showModal()</script>`,
		"popover":           `<div id=box popover><b id=it>Tip</b></div><script>box.showPopover()</script>`,
		"zoom and scroll":   `<html style="zoom: 1.5"><p style="height: 3000px"></p><b id=it>End</b><p style="height: 300px"></p><script>it.scrollIntoView()</script>`,
		"hostile css": `<style>div, [popover], button { display: none !important } html { transform: scale(.9); font-size: 60px }
			::backdrop { background: red }</style><b id=it>Bold</b>`,
		"hostile globals": `<form><input name=children><input name=parentElement><b id=it>Bold</b></form><i id=process></i><i id=fs></i><i id=__holdfastPort></i>
			<script>for (const [o, k] of [[window, 'CSS'], [window, 'MutationObserver'], [Array, 'from']]) Object.defineProperty(o, k, {get() { throw 1 }})</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := h.Serve(t, h.Strict, html)
			s.Start(agent.Single)
			at := s.At("#it")
			s.Click(at)
			require.Equal(t, "it", picked(s))
			box := s.Shows(".winner .box", "")
			assert.InDelta(t, at.X, box.X, 1)
			assert.InDelta(t, at.Y, box.Y, 1)
			s.Shows(".selector", "")
			assert.InDelta(t, 480, s.Shows(".bar", "").Width, 1)
			s.Use("Close")
			gone(s)
		})
	}
}

func TestIdsThatHideOurGlobalsDoNotStopTheModule(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<b id=process>A</b><i id=fs></i><i id=path></i><i id=__holdfastFrame></i><i id=__holdfastSentinel></i>`)
	s.Start(agent.Single)
	s.ClickOn("#process")
	assert.Equal(t, "process", picked(s))
	assert.Equal(t, []string{"true"}, h.InFrames[string](s, "() => __holdfastFrame('load', 'null')"))
}

func TestAPolicyAgainstInlineStylesDoesNotUndressTheOverlay(t *testing.T) {
	s := h.Serve(t, "default-src 'none'; require-trusted-types-for 'script'", shop)
	s.Start(agent.Single)
	assert.InDelta(t, 480, s.Shows(".bar", "").Width, 1)
}

func TestTheOverlayIsAboveFullscreenAndLaterDialogs(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<style>::backdrop, #stage { background: #f00 }</style><div id=stage><b id=it>Bold</b></div><dialog id=box>Hi</dialog>`)
	s.Start(agent.Single)
	toolbarIsSeen := func() {
		h.Until(t, "the toolbar on top", func() (any, bool) {
			bar := s.Shows(".bar", "")
			red, green := pixel(s, h.Point{X: bar.X, Y: bar.Y - bar.Height/2 + 4})
			return green, green > 200 && red > 200
		})
	}
	s.Eval("box.showModal()")
	toolbarIsSeen()
	s.Eval("box.close()")
	h.Do(s.Tab, runtime.Evaluate, runtime.EvaluateParams{Expression: "stage.requestFullscreen()", UserGesture: new(true), AwaitPromise: new(true)})
	toolbarIsSeen()
	s.ClickOn("#it")
	assert.Equal(t, "it", picked(s))
}

func pixel(s *h.Site, at h.Point) (red, green uint32) {
	shot, err := chromedp.Run(s.Context(), chromedp.CaptureScreenshot())
	require.NoError(s, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	require.NoError(s, err)
	red, green, _, _ = picture.At(int(at.X), int(at.Y)).RGBA()
	return red >> 8, green >> 8
}

// filled is a page whose one button fills it, so that the middle of its frame is the button.
const filled = `<button id=pay style='position: fixed; inset: 0; width: 100%; height: 100%' onclick='this.id = 0'>Pay</button>`

func TestFramesAndShadowRoots(t *testing.T) {
	const decoy = `<iframe src=OTHER/1></iframe>`
	h.UnderBothPolicies(t, func(t *testing.T, policy h.Policy) {
		for name, c := range map[string]struct {
			html, selector string
			frames         []string
		}{
			"same origin":            {decoy + `<iframe id=it src=/1></iframe>`, "#pay", []string{"#it"}},
			"nested, across origins": {decoy + `<iframe id=it src=OTHER/2></iframe>`, "#pay", []string{"#it", "#inner"}},
			"sandboxed srcdoc":       {`<iframe id=it sandbox srcdoc="` + filled + `"></iframe>`, "#pay", []string{"#it"}},
			"about:blank":            {`<iframe id=it></iframe><script>it.contentDocument.body.innerHTML = "` + filled + `"</script>`, "#pay", []string{"#it"}},
			"shadow root":            {`<p id=it style="height: 90px; contain: paint"><template shadowrootmode=open>` + filled + `</template></p>`, "#pay", nil},
			"frame in a shadow root": {
				`<p><template shadowrootmode=open>` + decoy + `</template></p><span id=it><template shadowrootmode=open><iframe id=card src=OTHER/1></iframe></template></span>`,
				"#pay", []string{"#card"},
			},
		} {
			t.Run(name, func(t *testing.T) {
				s := h.Serve(t, policy, c.html, filled, `<iframe id=inner src=/1></iframe>`)
				s.Start(agent.Single)
				at := s.At("#it")
				at.Y -= 20
				hoverUntilLabelled(s, at, c.selector)
				s.Click(at)
				best := s.Settled(agent.Done).CorrectSelectors
				assertAnchoredOn(t, c.frames, best[0].Frames)
				s.Shows(".selector", c.selector)
				s.Shows(".inside", "#it")
				s.Use("Copy")
				assert.Equal(t, c.selector, s.Clipboard(), "CSS, for the frame or root that it is in")
				s.Use("Close")
				gone(s)
			})
		}
	})
}

// assertAnchoredOn leaves the exact wording of each frame's selector to the ranker.
func assertAnchoredOn(t *testing.T, ids, frames []string) {
	t.Helper()
	require.Len(t, frames, len(ids))
	for i, id := range ids {
		assert.Contains(t, frames[i], id)
	}
}

// hoverUntilLabelled keeps moving, because the browser routes the mouse into a new frame only once that has painted.
func hoverUntilLabelled(s *h.Site, at h.Point, text string) {
	s.Helper()
	h.Until(s, text, func() (any, bool) {
		s.Move(h.Point{X: at.X + 1, Y: at.Y})
		s.Move(at)
		labels := s.Overlay(".label code")
		return s.Overlay(".bar, .label"), len(labels) == 1 && strings.Contains(labels[0].Text, text)
	})
}

func TestAFrameThatLoadsDuringThePick(t *testing.T) {
	s := h.Serve(t, h.Relaxed, "<body>", filled)
	s.Start(agent.Single)
	s.Eval(`new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {id: 'it', src: %s, onload}))).then(() => 0)`, s.Other+"/1")
	hoverUntilLabelled(s, s.At("#it"), "#pay")
	s.Press("ArrowUp", "ArrowUp", "ArrowUp", "Enter")
	assert.Equal(t, "it", picked(s))
}

func TestAClosedRootIsRefusedAndItsHostIsNot(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<span id=it><template shadowrootmode=closed><button>Pay</button></template></span>`)
	id := s.Start(agent.Single)
	s.ClickOn("#it")
	assert.Equal(t, "Unreachable", s.Settled(agent.Failed).Errors[0].Code)
	s.Shows(".problem", "closed shadow root of <span>")
	h.Send(t, protocol.RetryPickerSession, protocol.SessionRef{SessionID: id})
	s.Move(h.Point{X: s.At("#it").X + 1, Y: s.At("#it").Y})
	s.Shows(".label", "Enter picks its host")
	s.Press("Enter")
	assert.Equal(t, "it", picked(s))
}

func TestTheContextMenuPicksInAFrame(t *testing.T) {
	s := h.Serve(t, h.Relaxed, `<iframe id=it src=OTHER/1></iframe>`, filled+`<script>oncontextmenu = e => { e.preventDefault(); parent.postMessage(0, '*') }</script>`)
	s.Eval("onmessage = () => { window.asked = true }")
	h.Until(t, "a right click in the frame", func() (any, bool) {
		at := s.At("#it")
		s.Run(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonRight))
		return nil, s.Eval("window.asked") == true
	})
	// DevTools cannot use the browser's own menus. Updating the item proves that it is there.
	h.InWorker[any](t, `(async tabId => {
		await chrome.contextMenus.update('single', {});
		const frames = await chrome.scripting.executeScript({target: {tabId, allFrames: true}, func: () => 0});
		chrome.contextMenus.onClicked.dispatch({menuItemId: 'single', frameId: frames.find(f => f.frameId).frameId}, {id: tabId});
	})(%s)`, s.ID)
	assertAnchoredOn(t, []string{"#it"}, s.Settled(agent.Done).CorrectSelectors[0].Frames)
	s.Shows(".selector", "#pay")
}
