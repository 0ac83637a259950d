package protocol

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Envelope is a message as it crosses between contexts.
type Envelope struct {
	Type    string          `json:"type"`
	Payload json.RawMessage `json:"payload,omitempty"`
	// Sender is filled in by the receiving script, from what the browser says.
	Sender Sender `json:"sender,omitzero"`
}

// Sender says where a message came from.
type Sender struct {
	Origin  Origin `json:"origin"`
	TabID   int    `json:"tabId,omitempty"`
	FrameID int    `json:"frameId,omitempty"`
	// AccessToken is the bridge's third argument.
	AccessToken string `json:"accessToken,omitempty"`
}

type senderKey struct{}

// SenderOf returns the sender of the message that is being handled.
func SenderOf(ctx context.Context) Sender {
	sender, _ := ctx.Value(senderKey{}).(Sender)
	return sender
}

type success struct {
	OK     bool `json:"ok"`
	Result any  `json:"result"`
}

type failure struct {
	OK    bool         `json:"ok"`
	Error *fault.Error `json:"error"`
}

func encodeReply(result any, err error) (encoded []byte) {
	if err == nil {
		encoded, err = json.Marshal(success{true, result})
	}
	if err != nil {
		encoded, _ = json.Marshal(failure{false, fault.From(err)}) // strings always encode
	}
	return encoded
}

// decodePayload refuses unknown fields: a misspelt "urlContains" must not mean the active tab.
func decodePayload(name string, payload []byte, request any) error {
	if len(payload) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(payload))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if err == nil {
		return nil
	}
	cause := strings.TrimPrefix(err.Error(), "json: ")
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		cause = strings.TrimSpace(field + " must be " + jsonKind(wrong.Type) + ", not " + wrong.Value)
	}
	return fault.New(fault.InvalidPayload, "the payload of %s is malformed: %s; see docs/bridge.md", name, cause)
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice:
		return "an array"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	default:
		return "a number"
	}
}

// Remote is a Receiver in another context: a function that takes an envelope and returns the reply.
type Remote func(ctx context.Context, envelope string) (string, error)

// Receive implements Receiver.
func (send Remote) Receive(ctx context.Context, name string, request, reply any) error {
	envelope, err := json.Marshal(map[string]any{"type": name, "payload": request})
	if err != nil {
		return err
	}
	answer, err := send(ctx, string(envelope))
	if err != nil {
		return err
	}
	decoded := struct {
		Result any          `json:"result"`
		Error  *fault.Error `json:"error"`
	}{Result: reply}
	if err := json.Unmarshal([]byte(answer), &decoded); err != nil {
		return err
	}
	if decoded.Error != nil {
		return decoded.Error
	}
	return nil
}
