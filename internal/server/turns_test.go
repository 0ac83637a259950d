package server_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/server"
)

const (
	checkout = `<main><button>Back</button><button data-testid="pay" element_id="el-1">Pay</button></main>`
	payment  = `[data-testid="pay"]`
	products = `<ul class="products"><li class="item" element_id="el-1">A</li><li class="item" element_id="el-2">B</li><li class="item">C</li></ul>` +
		`<footer><ul><li>Terms</li></ul></footer>`
)

func keysOf(value any) []string { return slices.Collect(maps.Keys(value.(object))) }

func TestSpeaksSelectorForgesFormatAndKeepsNoState(t *testing.T) {
	f := newForge(t, "single", checkout, "")
	sent := maps.Clone(f.state)
	action, err := f.turn(t.Context(), mock.NewBackend(t, server.Config{}).URL)
	require.NoError(t, err)
	require.Equal(t, "test_selectors", action)
	assert.ElementsMatch(t, keysOf(sent), keysOf(f.state))
	for _, field := range []string{"sessionId", "mode", "page", "targets", "example", "seedCandidates", "correctSelectors"} {
		assert.Equal(t, sent[field], f.state[field], field)
	}
	request := f.state["browserRequest"].(object)
	assert.ElementsMatch(t, []string{"id", "type", "createdAt", "selectors", "toolCallId"}, keysOf(request))
	call := object{"id": request["toolCallId"], "name": "submit_selectors", "args": object{"selectors": request["selectors"]}}
	assert.Equal(t, []any{object{"role": "assistant", "content": "", "toolCalls": []any{call}}}, f.state["messages"])

	final := f.run(t, mock.NewBackend(t, server.Config{}).URL)
	assert.ElementsMatch(t, []string{"status", "bestSelector", "langsmithRunId"}, keysOf(final))
	assert.Equal(t, object{"type": "css", "value": payment}, final["bestSelector"])
	assert.Equal(t, []any{"done", nil, 2}, []any{f.state["status"], f.state["browserRequest"], f.turns})
}

func TestTheAnswerIsExactOnThePageNotJustInTheView(t *testing.T) {
	url := mock.NewBackend(t, server.Config{}).URL
	f := newForge(t, "single", checkout, "<div>"+strings.Replace(checkout, `element_id="el-1"`, "", 1)+"</div>")
	assert.Equal(t, []string{"el-1"}, f.matches(t.Context(), f.run(t, url)["bestSelector"]))

	f = newForge(t, "list", products, "")
	assert.Len(t, f.matches(t.Context(), f.run(t, url)["bestSelector"]), 3)
}

func TestATargetThatTheViewLacksNeedsItsXPath(t *testing.T) {
	url := mock.NewBackend(t, server.Config{}).URL
	for _, view := range []string{"<body><main><!-- truncated -->", strings.Repeat("<div>", 5000)} {
		f := newForge(t, "single", checkout, "")
		f.state["example"].(object)["inspectionView"] = view
		action, err := f.settle(t.Context(), url)
		require.NoError(t, err)
		assert.Equal(t, "error", action)
		assert.Contains(t, fmt.Sprint(f.state["errors"]), "no selector matched")

		f.state["targets"] = []any{object{"elementId": "el-1", "elementXpath": "/html/body/main/button[2]"}}
		assert.Equal(t, "/html/body/main/button[2]", best(f.run(t, url)))
	}
}

func eachProvider(t *testing.T, test func(t *testing.T, provider string)) {
	t.Parallel()
	for _, provider := range mock.Providers {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			test(t, provider)
		})
	}
}

func TestAModelLearnsFromTheBrowserAndWinsOnMerit(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		model := mock.NewModel(t, mock.Reply{Selectors: []string{"button", "a[["}}, mock.Reply{Selectors: []string{payment}})
		f := newForge(t, "single", checkout, "")
		f.state["example"].(object)["inspectionView"] = strings.Replace(checkout, ` data-testid="pay"`, "", 1)
		assert.Equal(t, payment, best(f.run(t, mock.NewBackend(t, server.Config{Model: model.Through(t, provider)}).URL)))
		requests := model.Requests()
		require.Len(t, requests, 2)
		assert.Contains(t, requests[0], "untrusted-page-")
		assert.Contains(t, requests[1], `\"value\":\"button\",\"exact\":false,\"matches\":2`)
	})
}

func TestNoModelMakesTheAnswerWorse(t *testing.T) {
	var endless []mock.Reply
	for i := range 30 {
		endless = append(endless, mock.Reply{Selectors: []string{fmt.Sprint("#wrong", i)}})
	}
	cases := map[string]struct {
		script   []mock.Reply
		requests int
		note     string
	}{
		"401":         {[]mock.Reply{{Status: http.StatusUnauthorized}}, 1, "refused the server's key"},
		"429":         {[]mock.Reply{{Status: http.StatusTooManyRequests, RetryAfter: "0"}}, 3, "limiting"},
		"429 once":    {[]mock.Reply{{Status: http.StatusTooManyRequests, RetryAfter: "0"}, {Text: "No better."}}, 2, ""},
		"500":         {[]mock.Reply{{Status: http.StatusInternalServerError, RetryAfter: "0"}}, 3, "HTTP 500"},
		"empty":       {[]mock.Reply{{}}, 1, "empty"},
		"cut off":     {[]mock.Reply{{Selectors: []string{"main > button"}, CutOff: true}}, 1, "cut off"},
		"blank":       {[]mock.Reply{{Selectors: []string{""}}}, 1, "no usable selector"},
		"invalid":     {[]mock.Reply{{Selectors: []string{"a[[", "//*["}}}, 2, ""},
		"wrong":       {[]mock.Reply{{Selectors: []string{"button:first-child"}, Text: "This one is exact."}}, 2, ""},
		"weaker":      {[]mock.Reply{{Selectors: []string{"main > :nth-child(2)", "button:nth-child(2n)"}}}, 1, ""},
		"never stops": {endless, 18, "20 turns"},
	}
	eachProvider(t, func(t *testing.T, provider string) {
		for name, c := range cases {
			model := mock.NewModel(t, c.script...)
			backend := mock.NewBackend(t, server.Config{Model: model.Through(t, provider)})
			final := newForge(t, "single", checkout, "").run(t, backend.URL)
			assert.Equal(t, payment, best(final), name)
			assert.Len(t, model.Requests(), c.requests, name)
			note, _ := final["note"].(string)
			assert.Contains(t, note, c.note, name)
			assert.Equal(t, c.note == "", note == "", name)
			assert.NotContains(t, note+backend.Log(), mock.ModelKey, name)
		}
	})
}

func TestAModelCannotWidenAList(t *testing.T) {
	model := mock.NewModel(t, mock.Reply{Selectors: []string{"li", "*"}})
	f := newForge(t, "list", products, "")
	f.run(t, mock.NewBackend(t, server.Config{Model: model.Through(t, "openai")}).URL)
	for _, s := range f.state["correctSelectors"].([]any) {
		assert.Len(t, f.matches(t.Context(), s), 3, s)
	}
}

func TestASlowModelEndsAtTheDeadline(t *testing.T) {
	eachProvider(t, func(t *testing.T, provider string) {
		for _, slow := range []mock.Reply{{Hold: make(chan struct{})}, {Status: http.StatusTooManyRequests, RetryAfter: "50"}} {
			backend := mock.NewBackend(t, server.Config{Model: mock.NewModel(t, slow).Through(t, provider), Deadline: 300 * time.Millisecond})
			final := newForge(t, "single", checkout, "").run(t, backend.URL)
			assert.Equal(t, payment, best(final))
			assert.Contains(t, final["note"], "in time")
		}
	})
}

func TestShutdownAnswersATurnThatWaitsForTheModel(t *testing.T) {
	model := mock.NewModel(t, mock.Reply{Hold: make(chan struct{})})
	backend := mock.NewBackend(t, server.Config{Model: model.Through(t, "anthropic")})
	go func() {
		assert.Eventually(t, func() bool { return len(model.Requests()) > 0 }, time.Minute, time.Millisecond)
		backend.Stop()
	}()
	assert.Equal(t, payment, best(newForge(t, "single", checkout, "").run(t, backend.URL)))
}
