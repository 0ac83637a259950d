package protocol_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
)

type echo struct{}

func (echo) Receive(_ context.Context, _ string, request, reply any) error {
	*reply.(*any) = request
	return nil
}

func FuzzAMessageIsDecodedOrRefusedByName(f *testing.F) {
	f.Add(`{"type": "bg:generate", "payload": {"picks": [{"path": [0, "shadow"]}]}, "sender": {"origin": "extension"}}`)
	f.Add(`{"type": "bg:startAgent", "payload": {"answer": {"fingerprint": {}}}, "sender": {"origin": "content", "tabId": 1}}`)
	f.Fuzz(func(t *testing.T, envelope string) {
		var reply struct {
			OK    bool
			Error fault.Error
		}
		require.NoError(t, json.Unmarshal(protocol.Answer(t.Context(), echo{}, []byte(envelope)), &reply))
		if !reply.OK {
			require.Contains(t, []fault.Name{fault.InvalidPayload, protocol.UnknownMessageType, protocol.Forbidden}, reply.Error.Name)
		}
	})
}
