package protocol

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Why a message was not handled.
const (
	UnknownMessageType fault.Name = "UnknownMessageType"
	Forbidden          fault.Name = "Forbidden"
)

// Table is a Receiver that has a handler for each of its messages, by name.
type Table map[string]func(ctx context.Context, request any) (any, error)

// Handle gives a message its handler.
func Handle[Request, Reply any](t Table, m Message[Request, Reply], handler func(context.Context, Request) (Reply, error)) {
	t[m.Name] = func(ctx context.Context, request any) (any, error) { return handler(ctx, request.(Request)) }
}

// Obey is Handle for a message without a reply.
func Obey[Request any](t Table, m Message[Request, None], handler func(context.Context, Request) error) {
	t[m.Name] = func(ctx context.Context, request any) (any, error) { return nil, handler(ctx, request.(Request)) }
}

// Guard runs work, and turns a panic into an error, so that it fails one request and no other.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Internal, "Holdfast hit a bug (%v); try again, and please report it", cause)
		}
	}()
	return work()
}

// Receive implements Receiver, with no encoding.
func (t Table) Receive(ctx context.Context, name string, request, reply any) error {
	if t[name] == nil {
		return unknown(name)
	}
	return Guard(func() error {
		result, err := t[name](ctx, request)
		if err == nil && result != nil {
			reflect.ValueOf(reply).Elem().Set(reflect.ValueOf(result))
		}
		return err
	})
}

func unknown(name string) error {
	return fault.New(UnknownMessageType, "there is no message %q; docs/bridge.md lists them", name)
}

// Answer hands an encoded envelope to a receiver, and returns {ok, result} or {ok, error}.
func Answer(ctx context.Context, to Receiver, encoded []byte) []byte {
	var result any
	err := Guard(func() error { return open(ctx, to, encoded, &result) })
	return encodeReply(result, err)
}

func open(ctx context.Context, to Receiver, encoded []byte, result *any) error {
	var envelope Envelope
	if err := json.Unmarshal(encoded, &envelope); err != nil {
		return fault.New(fault.InvalidPayload, "a message's type and access token must be strings; see docs/bridge.md")
	}
	definition, defined := Definitions[envelope.Type]
	if !defined {
		return unknown(envelope.Type)
	}
	if origin := envelope.Sender.Origin; origin != definition.From && (origin != Extension || definition.From != Content) {
		return fault.New(Forbidden, "only the %s may send %s", definition.From, envelope.Type)
	}
	request := reflect.New(definition.Request)
	if err := decodePayload(envelope.Type, envelope.Payload, request.Interface()); err != nil {
		return err
	}
	return to.Receive(context.WithValue(ctx, senderKey{}, envelope.Sender), envelope.Type, request.Elem().Interface(), result)
}
