// Package worker is the extension's service worker: it finds tabs, keeps the sessions, and answers
// the "bg:" messages and the browser's events. routes.go says which method answers which.
package worker

import (
	"context"
	"sync"
	"time"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// Worker holds what the handlers depend on. The browser stops it when it is idle, so all that must
// last is in storage, and what is here only spares reading it again.
type Worker struct {
	browser webext.Browser
	// memory is the browser's session storage, which is emptied when it closes or Holdfast is updated.
	memory   webext.Storage
	now      func() time.Time
	handlers protocol.Table

	prefs   *prefs.Store
	history *history.Store
	account *backend.Account

	tabs     tabList
	hostings sync.Map
	sessions sessionStore
	views    views
	runs     heldRuns
	standing accountStanding
	previews previews
	// drafting is held while a table is read or changed.
	drafting sync.Mutex
}

// New returns a worker in a browser.
func New(host webext.Host, now func() time.Time) *Worker {
	browser := webext.Browser{Host: host}
	w := &Worker{
		browser: browser, memory: browser.Session(), now: now,
		prefs: prefs.New(browser.Local()), history: history.New(browser.Local()),
		account: &backend.Account{Browser: browser, Local: browser.Local(), Session: browser.Session()},
	}
	w.handlers, w.views.byTab = w.routes(), map[int]*view{}
	return w
}

// Answer handles an encoded message.
func (w *Worker) Answer(ctx context.Context, envelope []byte) []byte {
	return protocol.Answer(ctx, w, envelope)
}

// Receive implements protocol.Receiver.
func (w *Worker) Receive(ctx context.Context, name string, request, reply any) error {
	if token := protocol.SenderOf(ctx).AccessToken; token != "" {
		w.account.Lend(ctx, token)
	}
	return w.handlers.Receive(ctx, name, request, reply)
}
