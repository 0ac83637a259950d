package worker

import (
	"context"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

type accountOnce struct {
	sync.Once
	backend.Account
}

// account returns the backend's account.
func (w *Worker) account() *backend.Account {
	a := Local[accountOnce](w)
	a.Do(func() { a.Browser, a.Local, a.Session = w.Browser, w.Browser.Local(), w.Browser.Session() })
	return &a.Account
}

// handleAuth adds a handler that changes the account, and answers with its new state.
func handleAuth[Request any](message protocol.Message[Request, protocol.AuthState], change func(context.Context, *backend.Account, Request) error) {
	protocol.Handle(&Handlers, message, func(ctx context.Context, w *Worker, request Request) (protocol.AuthState, error) {
		a := w.account()
		if err := change(ctx, a, request); err != nil {
			return protocol.AuthState{}, err
		}
		return a.State(ctx)
	})
}

func init() {
	handleAuth(protocol.InitializeAuth, func(ctx context.Context, a *backend.Account, _ protocol.None) error { return a.KeepLent(ctx) })
	handleAuth(protocol.SignIn, func(ctx context.Context, a *backend.Account, _ protocol.None) error { return a.SignIn(ctx) })
	handleAuth(protocol.SignOut, func(ctx context.Context, a *backend.Account, _ protocol.None) error { return a.SignOut(ctx) })
	handleAuth(protocol.SetAPIKey, func(ctx context.Context, a *backend.Account, r protocol.APIKey) error { return a.SetKey(ctx, r.APIKey) })
	handleAuth(protocol.SetBackend, func(ctx context.Context, a *backend.Account, r protocol.BackendAddress) error {
		return a.SetAddress(ctx, r.URL)
	})
	protocol.Handle(&Handlers, protocol.GetUsage, func(ctx context.Context, w *Worker, _ protocol.None) (wire.Usage, error) {
		return w.account().Usage(ctx)
	})
}
