package backend

import (
	"context"
	"maps"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/plainjson"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/stored"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	addressKey     = "backend.address"
	credentialsKey = "backend.credentials"
	lentKey        = "backend.lent"
)

// credentials are sent to Backend and nowhere else.
type credentials struct {
	Backend string              `json:"backend"`
	Method  protocol.AuthMethod `json:"method"`
	Secret  string              `json:"secret"`
	Renewal *grant              `json:"renewal,omitempty"`
}

func (c credentials) sign(request webext.Request) webext.Request {
	headers := map[string]string{}
	maps.Copy(headers, request.Headers)
	if c.Method == protocol.ByKey {
		headers[wire.KeyHeader] = c.Secret
	} else if c.Secret != "" {
		headers["Authorization"] = "Bearer " + c.Secret
	}
	request.Headers = headers
	return request
}

// Account holds the backend's address and the credentials for it.
type Account struct {
	Browser        Browser
	Local, Session stored.Storage

	// lent is the bridge's token.
	lent atomic.Pointer[credentials]
	// address spares each pick a read of the storage.
	address atomic.Pointer[string]
	// changing orders writes of the credentials. A refresh token may work only once.
	changing sync.Mutex
}

// vault returns a store that content scripts cannot read. Where the lasting one cannot be closed
// to them, credentials last only until the browser does.
func (a *Account) vault(ctx context.Context) stored.Storage {
	if a.Browser.Do(ctx, "storage.local.setAccessLevel", nil, map[string]string{"accessLevel": "TRUSTED_CONTEXTS"}) != nil {
		return a.Session
	}
	return a.Local
}

// Address returns the backend's URL, or "" if none is set.
func (a *Account) Address(ctx context.Context) (string, error) {
	if known := a.address.Load(); known != nil {
		return *known, nil
	}
	var address string
	err := Load(ctx, a.Local, addressKey, &address)
	if err == nil {
		a.address.CompareAndSwap(nil, &address)
	}
	return address, err
}

func (a *Account) required(ctx context.Context) (string, error) {
	address, err := a.Address(ctx)
	if err == nil && address == "" {
		err = fault.New(NotSet, "no backend is set; enter its address in the options first")
	}
	return address, err
}

// SetAddress sets the backend, or removes it for "". A change forgets all credentials.
func (a *Account) SetAddress(ctx context.Context, address string) error {
	if address = strings.TrimSpace(address); address != "" {
		parsed, err := wire.SecureURL(withScheme(address))
		if err != nil {
			return err
		}
		if parsed.RawQuery != "" || parsed.Fragment != "" {
			return fault.New(fault.InvalidPayload, "the backend's address takes no ? or # part; leave it out")
		}
		address = parsed.Scheme + "://" + strings.ToLower(parsed.Host) + strings.TrimRight(parsed.EscapedPath(), "/")
	}
	if before, err := a.Address(ctx); err != nil || before == address {
		return err
	}
	if err := a.SignOut(ctx); err != nil {
		return err
	}
	if err := Save(ctx, a.Local, addressKey, address); err != nil {
		return err
	}
	a.address.Store(&address)
	return nil
}

// withScheme completes an address as people type it: with http on this machine, and with https for any other.
func withScheme(typed string) string {
	if scheme, _, _ := strings.Cut(strings.ToLower(typed), ":"); strings.Contains(typed, "://") || scheme == "http" || scheme == "https" {
		return typed
	}
	if parsed, err := url.Parse("http://" + typed); err == nil && wire.IsLoopback(parsed.Hostname()) {
		return "http://" + typed
	}
	return "https://" + typed
}

// SignOut forgets the credentials of every method.
func (a *Account) SignOut(ctx context.Context) error {
	a.changing.Lock()
	defer a.changing.Unlock()
	a.lent.Store(nil)
	if err := a.Session.Remove(ctx, credentialsKey, lentKey); err != nil {
		return err
	}
	return a.Local.Remove(ctx, credentialsKey)
}

// SetKey signs in with an API key. One that the backend refuses changes nothing.
func (a *Account) SetKey(ctx context.Context, key string) error {
	address, err := a.required(ctx)
	if err != nil {
		return err
	}
	if key = strings.TrimSpace(key); key == "" || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fault.New(fault.InvalidPayload, "that is not a key; paste the one that `holdfast keys create` printed")
	}
	return a.adopt(ctx, credentials{Backend: address, Method: protocol.ByKey, Secret: key})
}

// adopt stores credentials once their backend has taken them.
func (a *Account) adopt(ctx context.Context, c credentials) error {
	if err := exchange(ctx, a.Browser, c.sign(get(c.Backend+wire.IdentityPath)), new(wire.Identity)); err != nil {
		return err
	}
	a.changing.Lock()
	defer a.changing.Unlock()
	return Save(ctx, a.vault(ctx), credentialsKey, c)
}

// Lend takes the bridge's access token for the current backend. It writes nothing.
func (a *Account) Lend(ctx context.Context, token string) {
	if address, err := a.Address(ctx); err == nil && address != "" {
		a.lent.Store(&credentials{Backend: address, Method: protocol.ByToken, Secret: token})
	}
}

// KeepLent makes a lent token outlive the worker, though not the browser.
func (a *Account) KeepLent(ctx context.Context) error {
	if lent := a.lent.Load(); lent != nil {
		return Save(ctx, a.Session, lentKey, lent)
	}
	return nil
}

func (a *Account) current(ctx context.Context, address string) (credentials, error) {
	var c credentials
	err := Load(ctx, a.vault(ctx), credentialsKey, &c)
	if c.Backend != address {
		c = credentials{Backend: address, Method: protocol.BySession}
	}
	return c, err
}

// call makes a request to the backend at address as the current sign-in, renewed if it has lapsed.
// Only if that is refused does it try a lent token. It returns the credentials that it ended with.
func (a *Account) call(ctx context.Context, address string, request webext.Request, reply any) (credentials, error) {
	c, err := a.current(ctx, address)
	if err != nil {
		return c, err
	}
	request.URL = address + request.URL
	if err = exchange(ctx, a.Browser, c.sign(request), reply); fault.Is(err, wire.Unauthorized) && c.Renewal != nil {
		if renewed, ok := a.renew(ctx, c); ok {
			c, err = renewed, exchange(ctx, a.Browser, renewed.sign(request), reply)
		}
	}
	if !fault.Is(err, wire.Unauthorized) && !fault.Is(err, wire.Forbidden) {
		return c, err
	}
	lent := a.lent.Load()
	if lent == nil {
		_ = Load(ctx, a.Session, lentKey, &lent) // without one, the refusal stands
	}
	if lent == nil || lent.Backend != address {
		return c, err
	}
	return *lent, exchange(ctx, a.Browser, lent.sign(request), reply)
}

// State asks the backend whom it takes us for. With no backend it makes no request.
func (a *Account) State(ctx context.Context) (protocol.AuthState, error) {
	address, err := a.Address(ctx)
	if err != nil || address == "" {
		return protocol.AuthState{Method: protocol.BySession}, err
	}
	var identity wire.Identity
	c, err := a.call(ctx, address, get(wire.IdentityPath), &identity)
	state := protocol.AuthState{Backend: address, Method: c.Method, HasToken: c.Secret != ""}
	switch {
	case err == nil && identity.Subject == "":
		state.Unavailable, state.Error = true, errNonsense.Error()
	case err == nil:
		state.Authenticated, state.Identity = true, &wire.Identity{Subject: quote(identity.Subject), Email: quote(identity.Email), Name: quote(identity.Name)}
	case fault.Is(err, wire.Unauthorized) || fault.Is(err, wire.Forbidden):
		var offer wire.SignIn
		if exchange(ctx, a.Browser, get(address+wire.SignInPath), &offer) == nil {
			state.Issuer = quote(offer.Issuer)
		}
		if state.HasToken || fault.Is(err, wire.Forbidden) {
			state.Error = err.Error()
		}
	default:
		state.Unavailable, state.Error = true, err.Error()
	}
	return state, nil
}

// Usage returns this month's runs and the allowance.
func (a *Account) Usage(ctx context.Context) (usage wire.Usage, err error) {
	address, err := a.required(ctx)
	if err == nil {
		_, err = a.call(ctx, address, get(wire.UsagePath), &usage)
	}
	return usage, err
}

// Rate sends a verdict on a run.
func (a *Account) Rate(ctx context.Context, feedback wire.Feedback) error {
	address, err := a.required(ctx)
	if err == nil {
		_, err = a.call(ctx, address, post(wire.FeedbackPath, "application/json", plainjson.Encode(feedback)), new(any))
	}
	return err
}
