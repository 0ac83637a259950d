// Package worker is the extension's service worker: it finds tabs, keeps the sessions, and answers
// the "bg:" messages and the browser's events. A feature is a file that adds its handlers and hooks
// in an init function.
package worker

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// Handlers is the "bg:" and "on:" table.
var Handlers = protocol.Table[*Worker]{Around: offerToken}

// OnAccessToken get the token that a caller of the bridge passed, before its message is handled.
var OnAccessToken []func(ctx context.Context, w *Worker, token string) error

func offerToken(ctx context.Context, w *Worker, handle func() error) error {
	if token := protocol.SenderOf(ctx).AccessToken; token != "" {
		for _, take := range OnAccessToken {
			if err := take(ctx, w, token); err != nil {
				return err
			}
		}
	}
	return handle()
}

// Worker holds what the handlers depend on. The browser stops it when it is idle, so all that must
// last is in storage.
type Worker struct {
	Browser webext.Browser
	Now     func() time.Time

	locals sync.Map
}

// New returns a worker in a browser.
func New(host webext.Host, now func() time.Time) *Worker {
	return &Worker{Browser: webext.Browser{Host: host}, Now: now}
}

// Local returns the worker's one value of type T, zero at first: a feature's cache or lock.
func Local[T any](w *Worker) *T {
	value, ok := w.locals.Load(reflect.TypeFor[T]())
	if !ok {
		value, _ = w.locals.LoadOrStore(reflect.TypeFor[T](), new(T))
	}
	return value.(*T)
}

// Answer handles an encoded message.
func (w *Worker) Answer(ctx context.Context, envelope []byte) []byte {
	return Handlers.Answer(ctx, w, envelope)
}

// Receive implements protocol.Receiver, for the page hosts that run in the worker.
func (w *Worker) Receive(ctx context.Context, name string, request, reply any) error {
	return Handlers.Receive(ctx, w, name, request, reply)
}
