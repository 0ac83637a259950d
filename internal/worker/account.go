package worker

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// accountStanding is what the backend last said of the account, so that the popup need not wait for it.
type accountStanding struct {
	sync.Mutex
	auth  protocol.AuthState
	usage *wire.Usage
	// fresh is unset by whatever may have changed either.
	fresh atomic.Bool
}

// authState answers a message that changes the account, unless the change failed.
func (w *Worker) authState(ctx context.Context, failure error) (protocol.AuthState, error) {
	if failure != nil {
		return protocol.AuthState{}, failure
	}
	w.standing.fresh.Store(false)
	return w.account.State(ctx)
}

func (w *Worker) initializeAuth(ctx context.Context, _ protocol.None) (protocol.AuthState, error) {
	return w.authState(ctx, w.account.KeepLent(ctx))
}

func (w *Worker) signIn(ctx context.Context, _ protocol.None) (protocol.AuthState, error) {
	return w.authState(ctx, w.account.SignIn(ctx))
}

func (w *Worker) signOut(ctx context.Context, _ protocol.None) (protocol.AuthState, error) {
	return w.authState(ctx, w.account.SignOut(ctx))
}

func (w *Worker) setAPIKey(ctx context.Context, key protocol.APIKey) (protocol.AuthState, error) {
	return w.authState(ctx, w.account.SetKey(ctx, key.APIKey))
}

func (w *Worker) setBackend(ctx context.Context, to protocol.BackendAddress) (protocol.AuthState, error) {
	return w.authState(ctx, w.account.SetAddress(ctx, to.URL))
}

func (w *Worker) usage(ctx context.Context, _ protocol.None) (wire.Usage, error) {
	return w.account.Usage(ctx)
}

func (w *Worker) checkAccount(ctx context.Context, _ protocol.None) error {
	w.standing.fresh.Store(true)
	auth, err := w.account.State(ctx)
	var usage *wire.Usage
	if auth.Authenticated {
		usage = new(wire.Usage)
		if *usage, err = w.account.Usage(ctx); err != nil {
			usage = nil
		}
		// A backend that stops between the two calls is shown like one that stopped before them.
		if fault.Is(err, backend.Unavailable) {
			auth.Unavailable, auth.Error, err = true, err.Error(), nil
		}
	}
	w.standing.Lock()
	defer w.standing.Unlock()
	w.standing.auth, w.standing.usage = auth, usage
	// Another page of ours may have been told meanwhile that nothing is stale.
	w.refreshPopup(ctx)
	return err
}

// backendView says of the entry that is on show, if any, what the backend made of it.
func (w *Worker) backendView(ctx context.Context, entryID string) (*protocol.BackendView, error) {
	url, err := w.account.Address(ctx)
	shown := &protocol.BackendView{BackendAddress: protocol.BackendAddress{URL: url}}
	if url == "" {
		return shown, err
	}
	shown.Account, shown.Stale = w.standing.view(url), !w.standing.fresh.Load()
	if entryID != "" {
		shown.Opened, _ = w.consulted(ctx, protocol.PickRef{EntryID: entryID}) // the result panel reports an entry that cannot be read
	}
	// What the pick's note says already is not said twice.
	if shown.Opened != nil && strings.Contains(shown.Opened.Note, shown.Account.Problem) {
		shown.Account.Problem = ""
	}
	shown.Account.Problem = present.Sentence(shown.Account.Problem)
	return shown, nil
}

func (s *accountStanding) view(url string) *protocol.AccountView {
	s.Lock()
	defer s.Unlock()
	view := &protocol.AccountView{Label: address.Host(url)}
	switch auth := &s.auth; {
	case auth.Backend != url:
	case auth.Unavailable:
		view.Problem, view.CanRetry = auth.Error, true
	case !auth.Authenticated:
		view.Problem, view.Invitation, view.Issuer = auth.Error, "Sign in to "+view.Label+".", auth.Issuer
	default:
		if who := cmp.Or(auth.Identity.Email, auth.Identity.Name); who != "" {
			view.Label = "Signed in as " + who
		}
		if view.CanSignOut = auth.HasToken; s.usage != nil {
			view.Used, view.Included, view.Usage = s.usage.Used, s.usage.Included, strconv.Itoa(s.usage.Used)
			if view.Included > 0 {
				view.Usage += " of " + strconv.Itoa(view.Included)
			}
			view.Usage += " this month"
		}
	}
	return view
}
