package turn_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/turn"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// Package server's tests take whole runs over HTTP. Here any state that is let in gets a turn, and
// a client that answers it may send it back.
func FuzzTurn(f *testing.F) {
	const start = `{"schemaVersion":2,"sessionId":"s","example":{"inspectionView":"<ul><li element_id=a>1<li element_id=b>2<li>3</ul>"},`
	f.Add(start + `"mode":"single","targets":[{"elementId":"a"}]}`)
	f.Add(start + `"mode":"list","targets":[{"elementId":"a"},{"elementId":"b","elementXpath":"//li"}],"correctSelectors":[{"type":"css","value":"ul>li"}],` +
		`"browserRequest":{"id":"r-1","toolCallId":"engine001","selectors":[{"type":"css","value":"li"}]},` +
		`"browserResult":{"requestId":"r-1","selectorResults":[{"selector":{"type":"css","value":"li"},"foundElementIds":["a","b"]}]}}`)
	proposer := turn.New(nil, time.Minute)
	f.Fuzz(func(t *testing.T, body string) {
		var state wire.State
		if json.Unmarshal([]byte(body), &state) != nil || wire.Validate(state) != nil {
			t.Skip()
		}
		next, action, err := proposer.Turn(t.Context(), state)
		require.NoError(t, err)
		if action.Type != agent.TestSelectors {
			require.Equal(t, action.Type == agent.Finish, next.FinalResult.BestSelector != nil)
		} else if len(state.Messages) < agent.MaxTurns {
			next.BrowserResult = &wire.BrowserResult{RequestID: action.RequestID}
			require.NoError(t, wire.Validate(next))
		}
	})
}
