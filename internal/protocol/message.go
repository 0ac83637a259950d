// Package protocol defines every message of the extension. A name's prefix is its receiver: "bg:" is
// the worker, "cs:" a tab's page host and "popup:" the extension's pages; "on:" is the browser
// telling the worker. A message is added by calling Define in any file here.
package protocol

import (
	"context"
	"reflect"
)

//go:generate go run ../../build types

// Origin is a kind of sender.
type Origin string

// The kinds of sender.
const (
	// Extension is the popup, another page of ours, the bridge or the worker itself.
	Extension Origin = "extension"
	// Content is a content script. It shares a process with a web page, so it is trusted least.
	Content Origin = "content"
	Browser Origin = "browser"
)

// Definition describes a message to the tables and to the generator of the TypeScript types.
type Definition struct {
	Request, Reply reflect.Type
	// From is who may send it. The extension may also send what a content script may.
	From Origin
}

// Definitions holds every message by name.
var Definitions = map[string]Definition{}

// Message is the typed name of a message.
type Message[Request, Reply any] struct{ Name string }

// None is an empty request or reply. It crosses as null.
type None = *struct{}

// Define declares a message.
func Define[Request, Reply any](name string, from Origin) Message[Request, Reply] {
	if _, taken := Definitions[name]; taken {
		panic(name + " is defined twice")
	}
	Definitions[name] = Definition{reflect.TypeFor[Request](), reflect.TypeFor[Reply](), from}
	return Message[Request, Reply]{name}
}

// Receiver takes messages, in this process or another. It fills in reply, which is a pointer.
type Receiver interface {
	Receive(ctx context.Context, name string, request, reply any) error
}

// Send delivers the message and waits for its reply.
func (m Message[Request, Reply]) Send(ctx context.Context, to Receiver, request Request) (reply Reply, err error) {
	err = to.Receive(ctx, m.Name, request, &reply)
	return reply, err
}
