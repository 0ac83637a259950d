package worker_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/worker"
)

// browser has tabs, storage, and pages that accept every call but cannot be read.
type browser struct {
	sync.Mutex
	tabs    []webext.Tab
	stored  map[string]map[string]json.RawMessage
	queries int
}

func newBrowser() *browser {
	return &browser{
		tabs:   []webext.Tab{{ID: 1, URL: "https://ann:secret@shop.test/cart"}, {ID: 2, URL: "https://shop.test/help"}, {ID: 3, URL: "chrome://version/"}},
		stored: map[string]map[string]json.RawMessage{"local": {}, "session": {}},
	}
}

func (b *browser) Call(_ context.Context, name string, args ...string) (string, error) {
	b.Lock()
	defer b.Unlock()
	switch {
	case name == "callAllFrames":
		return "{}", nil
	case name == "callFrame" && args[2] == "read":
		panic("a bug")
	case name == "callFrame":
		return "false", nil
	}
	var result any
	switch path := strings.Split(args[0], "."); path[len(path)-1] {
	case "query":
		b.queries++
		result = b.tabs
	case "getKeys":
		result = slices.Collect(maps.Keys(b.stored[path[1]]))
	case "get":
		result = b.stored[path[1]]
	case "set":
		return "null", json.Unmarshal([]byte(args[1]), &[]map[string]json.RawMessage{b.stored[path[1]]})
	case "remove":
		var keys [1][]string
		if err := json.Unmarshal([]byte(args[1]), &keys); err != nil {
			return "", err
		}
		for _, key := range keys[0] {
			delete(b.stored[path[1]], key)
		}
	}
	encoded, err := json.Marshal(result)
	return string(encoded), err
}

func (b *browser) wake() *worker.Worker { return worker.New(b, time.Now) }

var (
	popup   = protocol.Sender{Origin: protocol.Extension}
	runtime = protocol.Sender{Origin: protocol.Browser}
)

func scriptIn(tabID int) protocol.Sender {
	return protocol.Sender{Origin: protocol.Content, TabID: tabID}
}

// try sends a message with a JSON payload, and returns its error or an empty one.
func try(t *testing.T, w *worker.Worker, from protocol.Sender, name, payload string) fault.Error {
	envelope, err := json.Marshal(protocol.Envelope{Type: name, Payload: json.RawMessage(payload), Sender: from})
	require.NoError(t, err)
	var reply struct{ Error fault.Error }
	require.NoError(t, json.Unmarshal(w.Answer(t.Context(), envelope), &reply))
	return reply.Error
}

// mortal is the browser as a worker has it that is stopped after some calls.
type mortal struct {
	*browser
	left atomic.Int32
}

func (m *mortal) Call(ctx context.Context, name string, args ...string) (string, error) {
	if m.left.Add(-1) < 0 {
		return "", errors.New("the worker was stopped")
	}
	return m.browser.Call(ctx, name, args...)
}
