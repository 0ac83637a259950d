//go:build !js

package backend_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	checkout = `<form><input type=hidden name=csrf value=SECRET><input value=SECRET><button>Back</button><button data-testid=pay>Pay</button></form>` +
		`<a href="/next?session=SECRET">Next</a>`
	payment = `[data-testid="pay"]`
)

// weakAnswer returns a run about the Pay button whose own candidate leaves room for improvement.
func weakAnswer(t *testing.T, address string) (*engine.Engine, *backend.Run) {
	t.Helper()
	parsed, err := saved.ParseString(checkout)
	require.NoError(t, err)
	return engine.New(parsed), backend.NewRun(address, "session", "https://shop.example/cart?id=SECRET", engine.Consultation{
		Request: engine.Request{Mode: agent.Single, Picks: []page.Pick{{Selector: payment}}},
		Own: []selector.Candidate{
			{Kind: selector.CSS, Selector: `form:has(+ [href$="SECRET"]) > :last-child`, Score: 0.3, Count: 1},
			{Kind: selector.XPath, Selector: "//button[2]", Score: 0.3, Count: 1},
		},
	})
}

func TestABackendImprovesAnAnswerAndSeesNoSecret(t *testing.T) {
	model := mock.NewModel(t, mock.Reply{Selectors: []string{"input", "a", `input[value^="S"]`}}, mock.Reply{Text: "Done."})
	team := mock.NewBackend(t, server.Config{Model: model.Through(t, "openai")})
	a, b := account(t, team.URL)
	e, run := weakAnswer(t, team.URL)
	advice := a.Consult(t.Context(), e, run, func() {})
	require.True(t, advice.Improved, advice.Note)
	assert.Equal(t, payment, advice.Candidates[0].Selector)
	assert.Contains(t, advice.Candidates[0].Reasons, engine.FromBackend)
	require.NoError(t, a.Rate(t.Context(), wire.Feedback{RunID: advice.RunID, Value: wire.Up}))

	assert.NotContains(t, fmt.Sprint(b.requests), "SECRET")
	assert.Contains(t, b.requests[2].Body, `"elementHtmlById"`)
	assert.Contains(t, b.requests[2].Body, `"input[value^=\"S\"]"},"foundElementIds":[]`)
	require.Len(t, run.Sent.Requests, 3)
	for i, recorded := range run.Sent.Requests {
		view, _ := json.Marshal(run.Sent.View)
		assert.JSONEq(t, strings.Replace(recorded, `"inspectionView":""`, `"inspectionView":`+string(view), 1), b.requests[i].Body)
	}
}

func TestABadBackendLeavesTheLocalAnswer(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	done := func(winner string) string {
		return fmt.Sprintf(`{"action":{"type":"done"},"state":{"sessionId":"session","finalResult":{"status":"ok","bestSelector":%s}}}`, winner)
	}
	endless := `{"action":{"type":"test_selectors","requestId":"a"},"state":{"sessionId":"session","browserRequest":{"id":"a","selectors":[{}]}}}`
	for _, c := range []struct {
		status     int
		body, note string
	}{
		{200, "<html>", "made no sense"},
		{200, "{}", "made no sense"},
		{200, `{"action":{"type":"done"},"state":{"sessionId":"session"}}`, "gave no answer"},
		{200, endless, "20 turns"},
		{200, done("null"), "nothing sturdier"},
		{200, done(`{"type":"css","value":"[name=csrf]"}`), "nothing sturdier"},
		{200, done(`{"type":"css","value":"[data-testid=other]"}`), "nothing sturdier"},
		{200, done(`{"type":"css","value":"a[["}`), "nothing sturdier"},
		{200, done(`{"type":"playwright","value":"text=Pay"}`), "nothing sturdier"},
		{402, `{"error":{"message":"the allowance is\nused up"}}`, "the allowance is used up"},
		{502, "<html>", "HTTP 502"},
	} {
		a, b := account(t, team.URL)
		b.tamper = func(_ webext.Request, r *webext.Response) { r.Status, r.Body = c.status, c.body }
		e, run := weakAnswer(t, team.URL)
		advice := a.Consult(t.Context(), e, run, func() {})
		assert.Equal(t, run.About.Own, advice.Candidates, c.body)
		assert.Contains(t, advice.Note, c.note, c.body)
	}

	a, _ := account(t, team.URL)
	e, run := weakAnswer(t, team.URL)
	late, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	assert.Contains(t, a.Consult(late, e, run, func() {}).Note, "too long")
	team.Stop()
	e, run = weakAnswer(t, team.URL)
	assert.Contains(t, a.Consult(t.Context(), e, run, func() {}).Note, "could not be reached")
}

func TestTheSettingsHoldForABackendToo(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	a, _ := account(t, team.URL)
	e, run := weakAnswer(t, team.URL)
	run.About.Request.Settings.NeverAttributes = []string{"data-testid"}
	advice := a.Consult(t.Context(), e, run, func() {})
	assert.NotEmpty(t, advice.RunID)
	assert.NotContains(t, fmt.Sprint(advice.Candidates), "data-testid")
}

func TestARunGoesOnFromEverySaveAndIsChargedOnce(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	a, _ := account(t, team.URL)
	e, run := weakAnswer(t, team.URL)
	var saves [][]byte
	want := a.Consult(t.Context(), e, run, func() {
		data, _ := json.Marshal(run)
		saves = append(saves, data)
	})
	require.NotEmpty(t, saves)
	for _, data := range saves {
		var resumed backend.Run
		require.NoError(t, json.Unmarshal(data, &resumed))
		assert.Equal(t, want, a.Consult(t.Context(), e, &resumed, func() {}))
	}
	usage, err := a.Usage(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 1, usage.Used)
}

func TestListsFramesAndShadowRootsAreConsultedInTheirOwnTree(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	rows := "<ul>" + strings.Repeat("<li data-testid=row>A</li>", 30) + "</ul>"
	for _, c := range []struct {
		html  string
		mode  agent.Mode
		pick  page.Pick
		count int
	}{
		{rows, agent.List, page.Pick{Selector: "li:first-child"}, 30},
		{`<iframe id=f srcdoc="` + rows + `"></iframe>`, agent.List, page.Pick{Selector: "li:first-child", Frames: []string{"#f"}}, 30},
		{`<x-a id=h><template shadowrootmode=open><b></b><b data-testid=row></b></template></x-a>`, agent.Single, page.Pick{Selector: "css=#h >> css=b + b"}, 1},
	} {
		parsed, err := saved.ParseString(c.html)
		require.NoError(t, err)
		e, request := engine.New(parsed), engine.Request{Mode: c.mode, Picks: []page.Pick{c.pick}}
		request.Settings.NeverAttributes = []string{"data-testid"}
		weak, err := e.Generate(t.Context(), request)
		require.NoError(t, err)
		request.Settings.NeverAttributes = nil
		a, _ := account(t, team.URL)
		advice := a.Consult(t.Context(), e, backend.NewRun(team.URL, "session", "", engine.Consultation{Request: request, Own: weak.Candidates}), func() {})
		require.Contains(t, advice.Candidates[0].Selector, "data-testid", advice.Note)
		_, found, err := e.Top.Find(t.Context(), advice.Candidates[0])
		require.NoError(t, err)
		assert.Len(t, found, c.count)
	}
}
