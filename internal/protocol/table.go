package protocol

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Why a message was not handled.
const (
	UnknownMessageType fault.Name = "UnknownMessageType"
	Forbidden          fault.Name = "Forbidden"
)

// Table holds a receiver's handlers. Each is a function of its dependencies and the request.
type Table[Deps any] struct {
	// Around, if set, runs each handler.
	Around   func(ctx context.Context, deps Deps, handle func() error) error
	handlers map[string]func(ctx context.Context, deps Deps, request any) (any, error)
}

// Handle adds a message's handler to a table.
func Handle[Deps, Request, Reply any](t *Table[Deps], m Message[Request, Reply], handler func(context.Context, Deps, Request) (Reply, error)) {
	if t.handlers == nil {
		t.handlers = map[string]func(context.Context, Deps, any) (any, error){}
	}
	if t.handlers[m.Name] != nil {
		panic(m.Name + " has two handlers")
	}
	t.handlers[m.Name] = func(ctx context.Context, deps Deps, request any) (any, error) {
		return handler(ctx, deps, request.(Request))
	}
}

// Unhandled returns the messages with this prefix that have no handler.
func (t *Table[Deps]) Unhandled(prefix string) (names []string) {
	for name := range Definitions {
		if strings.HasPrefix(name, prefix) && t.handlers[name] == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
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

// Receive handles a message from the same module, with no encoding.
func (t *Table[Deps]) Receive(ctx context.Context, deps Deps, name string, request, reply any) error {
	result, err := t.run(ctx, deps, name, request)
	if err == nil && result != nil {
		reflect.ValueOf(reply).Elem().Set(reflect.ValueOf(result))
	}
	return err
}

func (t *Table[Deps]) run(ctx context.Context, deps Deps, name string, request any) (result any, err error) {
	handle := func() error {
		return Guard(func() (err error) {
			result, err = t.handlers[name](ctx, deps, request)
			return err
		})
	}
	if t.Around == nil {
		err = handle()
	} else {
		err = t.Around(ctx, deps, handle)
	}
	return result, err
}

// Answer handles an encoded envelope, and returns {ok, result} or {ok, error}.
func (t *Table[Deps]) Answer(ctx context.Context, deps Deps, encoded []byte) []byte {
	var result any
	err := Guard(func() (err error) {
		result, err = t.open(ctx, deps, encoded)
		return err
	})
	return encodeReply(result, err)
}

func (t *Table[Deps]) open(ctx context.Context, deps Deps, encoded []byte) (any, error) {
	var envelope Envelope
	if err := json.Unmarshal(encoded, &envelope); err != nil {
		return nil, fault.New(fault.InvalidPayload, "a message's type and access token must be strings; see docs/bridge.md")
	}
	definition, origin := Definitions[envelope.Type], envelope.Sender.Origin
	if t.handlers[envelope.Type] == nil {
		return nil, fault.New(UnknownMessageType, "there is no message %q; docs/bridge.md lists them", envelope.Type)
	}
	if origin != definition.From && (origin != Extension || definition.From != Content) {
		return nil, fault.New(Forbidden, "only the %s may send %s", definition.From, envelope.Type)
	}
	request := reflect.New(definition.Request)
	if err := decodePayload(envelope.Type, envelope.Payload, request.Interface()); err != nil {
		return nil, err
	}
	return t.run(context.WithValue(ctx, senderKey{}, envelope.Sender), deps, envelope.Type, request.Elem().Interface())
}
