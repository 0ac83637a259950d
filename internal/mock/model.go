// Package mock starts a backend on loopback for tests, and stand-ins for the services that it uses.
package mock

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// ModelKey is the only key that a Model takes.
const ModelKey = "made-up-model-key"

// Providers lists the APIs that a Model speaks.
var Providers = []string{"anthropic", "openai"}

// Reply is one scripted answer. The zero value is an empty reply.
type Reply struct {
	// Status, unless 0, makes it a failure, with RetryAfter as that header.
	Status     int
	RetryAfter string
	Text       string
	// Selectors are submitted by a tool call; one that starts with "/" as XPath.
	Selectors []string
	CutOff    bool
	// Hold, if set, delays the answer until it is closed or the caller hangs up.
	Hold chan struct{}
}

// Model answers the Messages and the Chat Completions API from a script, whose last reply repeats.
type Model struct {
	URL string

	mu        sync.Mutex
	script    []Reply
	requests  []string
	abandoned int
}

// NewModel starts a model that lasts as long as the test.
func NewModel(t testing.TB, script ...Reply) *Model {
	m := &Model{script: script}
	server := httptest.NewServer(m)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	m.URL = server.URL
	return m
}

// Requests returns the bodies received so far.
func (m *Model) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return append([]string(nil), m.requests...)
}

// Abandoned counts the callers that hung up on a held reply.
func (m *Model) Abandoned() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.abandoned
}

type object = map[string]any

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	reply := m.script[min(len(m.requests), len(m.script)-1)]
	m.requests = append(m.requests, string(body))
	m.mu.Unlock()
	if reply.Hold != nil {
		select {
		case <-reply.Hold:
		case <-r.Context().Done():
			m.mu.Lock()
			defer m.mu.Unlock()
			m.abandoned++
			return
		}
	}
	answer, key := reply.completion(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if r.URL.Path == "/v1/messages" {
		answer, key = reply.message(), cmp.Or(r.Header.Get("X-Api-Key"), key)
	}
	if key != ModelKey {
		reply.Status = http.StatusUnauthorized
	}
	if reply.Status == 0 {
		respond(w, http.StatusOK, answer)
		return
	}
	if reply.RetryAfter != "" {
		w.Header().Set("Retry-After", reply.RetryAfter)
	}
	// Both services nest an error this way, and a real one may quote the key.
	respond(w, reply.Status, object{"type": "error", "error": object{"type": "api_error", "message": "refused for " + key}})
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (r Reply) arguments() (args wire.ToolArgs) {
	for _, value := range r.Selectors {
		kind := selector.CSS
		if strings.HasPrefix(value, "/") {
			kind = selector.XPath
		}
		args.Selectors = append(args.Selectors, wire.Selector{Type: kind, Value: value})
	}
	return args
}

func (r Reply) message() object {
	content, stop := []object{}, "end_turn"
	if r.Text != "" {
		content = append(content, object{"type": "text", "text": r.Text})
	}
	if r.Selectors != nil {
		var input any = r.arguments()
		if stop = "tool_use"; r.CutOff {
			input, stop = object{}, "max_tokens"
		}
		content = append(content, object{"type": "tool_use", "id": "toolu_1", "name": wire.Tool, "input": input})
	}
	return object{
		"id": "msg_1", "type": "message", "role": "assistant", "model": "mock", "content": content, "stop_reason": stop,
		"usage": object{"input_tokens": 1, "output_tokens": 1},
	}
}

func (r Reply) completion() object {
	message, finish := object{"role": "assistant", "content": r.Text}, "stop"
	if r.Selectors != nil {
		arguments, _ := json.Marshal(r.arguments())
		if finish = "tool_calls"; r.CutOff {
			arguments, finish = arguments[:len(arguments)/2], "length"
		}
		message["tool_calls"] = []object{{"id": "call_1", "type": "function", "function": object{"name": wire.Tool, "arguments": string(arguments)}}}
	}
	return object{
		"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "mock",
		"choices": []object{{"index": 0, "message": message, "finish_reason": finish}},
	}
}
