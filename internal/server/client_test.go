package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

type object = map[string]any

// send makes one request, with headers in pairs, and returns the reply with its body read.
func send(ctx context.Context, method, url string, body []byte, headers ...string) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, data}, err
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 200}}

type reply struct {
	status int
	header http.Header
	body   []byte
}

func get(t testing.TB, url string, headers ...string) reply {
	t.Helper()
	r, err := send(t.Context(), http.MethodGet, url, nil, headers...)
	require.NoError(t, err)
	return r
}

func post(t testing.TB, url string, body any, headers ...string) reply {
	t.Helper()
	data, isRaw := body.([]byte)
	if !isRaw {
		data, _ = json.Marshal(body)
	}
	r, err := send(t.Context(), http.MethodPost, url, data, headers...)
	require.NoError(t, err)
	return r
}

// forge is a client written from Selector Forge's wire format alone, with none of our types. It
// sends marks and no candidates.
type forge struct {
	top   *page.Frame
	ids   map[*dom.Node]string
	state object
	turns int
}

// newForge picks the elements of body that have an element_id. The real page lacks the marks, and
// also holds unseen, which the view lacks.
func newForge(t testing.TB, mode, body, unseen string) *forge {
	t.Helper()
	live, err := saved.ParseString("<!doctype html><body>" + strings.ReplaceAll(body, "element_id=", "data-picked=") + unseen)
	require.NoError(t, err)
	f := &forge{top: page.Top(live), ids: map[*dom.Node]string{}}
	require.NoError(t, f.top.Sync(t.Context()))
	var targets, ids []any
	for _, n := range live.Doc.WithAttr("data-picked") {
		f.ids[n] = n.Attr("data-picked")
		targets, ids = append(targets, object{"elementId": f.ids[n]}), append(ids, f.ids[n])
	}
	f.state = object{
		"schemaVersion": 2, "sessionId": "session", "mode": mode, "status": "running", "targets": targets,
		"page":           object{"url": "https://shop.example/", "origin": "https://shop.example", "title": "Shop", "capturedAt": "2030-01-01T00:00:00.000Z"},
		"example":        object{"inspectionView": "<body>" + body + "</body>", "targetElementIds": ids},
		"seedCandidates": []any{}, "messages": []any{}, "browserRequest": nil, "browserResult": nil, "correctSelectors": []any{},
	}
	return f
}

func (f *forge) matches(ctx context.Context, s any) []string {
	c := selector.Candidate{Kind: selector.Dialect(s.(object)["type"].(string)), Selector: s.(object)["value"].(string)}
	_, nodes, _ := f.top.Find(ctx, c)
	found := []string{}
	for _, n := range nodes {
		if f.ids[n] == "" {
			f.ids[n] = fmt.Sprint("el-", len(f.ids)+1)
		}
		found = append(found, f.ids[n])
	}
	return found
}

// turn posts the state, runs any selectors that it is asked to, and returns the action's type.
func (f *forge) turn(ctx context.Context, url string, headers ...string) (string, error) {
	body, _ := json.Marshal(f.state)
	r, err := send(ctx, http.MethodPost, url+"/api/selectors/create", body, headers...)
	var answer struct{ State, Action object }
	if err != nil || r.status != http.StatusOK || json.Unmarshal(r.body, &answer) != nil {
		return "", fmt.Errorf("status %d, body %.200s: %w", r.status, r.body, err)
	}
	f.state, f.turns = answer.State, f.turns+1
	if answer.Action["type"] != "test_selectors" {
		return answer.Action["type"].(string), nil
	}
	request := f.state["browserRequest"].(object)
	var results []any
	for _, s := range request["selectors"].([]any) {
		results = append(results, object{"selector": s, "foundElementIds": f.matches(ctx, s)})
	}
	f.state["browserResult"] = object{"requestId": answer.Action["requestId"], "completedAt": "2030-01-01T00:00:01.000Z", "selectorResults": results}
	return "test_selectors", nil
}

func (f *forge) settle(ctx context.Context, url string, headers ...string) (action string, err error) {
	for action = "test_selectors"; action == "test_selectors" && f.turns < 20; {
		action, err = f.turn(ctx, url, headers...)
	}
	return action, err
}

// run requires an answer, and returns the final result.
func (f *forge) run(t testing.TB, url string, headers ...string) object {
	t.Helper()
	action, err := f.settle(t.Context(), url, headers...)
	require.NoError(t, err)
	require.Equal(t, "done", action, "%v", f.state["errors"])
	return f.state["finalResult"].(object)
}

func best(final object) string { return final["bestSelector"].(object)["value"].(string) }
