//go:build !js

package backend_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

func TestWithoutABackendThereIsNoRequest(t *testing.T) {
	a, b := account(t, "")
	assert.Empty(t, state(t, a).Backend)
	_, err := a.Usage(t.Context())
	for _, err := range []error{err, a.SignIn(t.Context()), a.SetKey(t.Context(), "hf_a"), a.Rate(t.Context(), wire.Feedback{})} {
		assert.True(t, fault.Is(err, backend.NotSet))
	}
	assert.Empty(t, b.requests)
}

func TestAnAddressIsEncryptedOrOnThisMachine(t *testing.T) {
	for typed, stored := range map[string]string{
		"HTTPS://Team.example/holdfast/": "https://team.example/holdfast", "http://localhost:8787": "http://localhost:8787", "http://[::1]:1/": "http://[::1]:1",
		"http://team.example": "", "http://localhost.example": "", "https://a:b@team.example": "", "https://team.example/?a": "",
		"Team.example": "https://team.example", "team.example:8787/hf/": "https://team.example:8787/hf", "192.0.2.1:80": "https://192.0.2.1:80",
		"localhost:8787": "http://localhost:8787", "127.0.0.1:8787/": "http://127.0.0.1:8787", "[::1]:1": "http://[::1]:1",
		"localhost.example": "https://localhost.example", "localhost@team.example": "", "http:/team.example": "", "ftp://localhost": "", "my team": "",
	} {
		a, _ := account(t, "")
		err := a.SetAddress(t.Context(), " "+typed+"\n")
		address, _ := a.Address(t.Context())
		assert.Equal(t, stored, address)
		assert.Equal(t, stored == "", fault.Is(err, fault.InvalidPayload), typed)
	}
}

func TestAKeyGoesOnlyToItsOwnBackend(t *testing.T) {
	first, second := mock.NewBackend(t, server.Config{}), mock.NewBackend(t, server.Config{})
	key := first.Key(t, "ci", 0)
	a, b := account(t, first.URL)
	require.NoError(t, a.SetKey(t.Context(), key+"\r\n"))
	assert.True(t, fault.Is(a.SetKey(t.Context(), "hf_wrong"), wire.Unauthorized))
	assert.Equal(t, "ci", state(t, a).Identity.Name)
	assert.NotContains(t, fmt.Sprint(state(t, a)), key)

	// Even an address that is changed behind the account's back gets no key.
	lasting(a)["backend.address"], b.requests = fmt.Appendf(nil, `{"version":1,"value":%q}`, second.URL), nil
	a = restarted(a)
	assert.True(t, state(t, a).Authenticated)
	assert.NotContains(t, fmt.Sprint(b.requests), key)

	require.NoError(t, a.SetAddress(t.Context(), first.URL))
	assert.False(t, state(t, a).HasToken)
}

func TestAKeyIsNotKeptWhereContentScriptsCanRead(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	a, b := account(t, team.URL)
	b.openStorage = true
	require.NoError(t, a.SetKey(t.Context(), team.Key(t, "ci", 0)))
	assert.True(t, state(t, a).Authenticated)
	assert.NotContains(t, fmt.Sprintf("%s", lasting(a)), "hf_")
}

func TestSignInRenewsItselfUntilSignOut(t *testing.T) {
	issuer := mock.NewIssuer(t)
	a, b := account(t, mock.NewBackend(t, server.Config{SignIn: issuer.SignIn()}).URL)
	assert.Equal(t, issuer.URL, state(t, a).Issuer)

	b.tamper = func(_ webext.Request, r *webext.Response) {
		r.Headers["location"] = strings.Replace(r.Headers["location"], "state=", "state=x", 1)
	}
	assert.True(t, fault.Is(a.SignIn(t.Context()), backend.SignInFailed))
	b.tamper = nil
	require.NoError(t, a.SignIn(t.Context()))

	for range 2 {
		b.tamper = func(_ webext.Request, r *webext.Response) { r.Status, b.tamper = http.StatusUnauthorized, nil }
		assert.Equal(t, mock.Email, state(t, a).Identity.Email)
	}
	require.NoError(t, a.SignOut(t.Context()))
	assert.False(t, state(t, a).Authenticated)
}

func TestALentTokenServesOnlyWhenTheSignInDoesNot(t *testing.T) {
	team := mock.NewBackend(t, server.Config{})
	a, b := account(t, team.URL)
	lent := team.Key(t, "tool", 0)
	require.NoError(t, a.SetKey(t.Context(), team.Key(t, "person", 0)))
	a.Lend(t.Context(), lent)
	assert.Equal(t, protocol.ByKey, state(t, a).Method)
	assert.NotContains(t, fmt.Sprint(b.requests), lent)

	_, err := team.Store.Revoke("person")
	require.NoError(t, err)
	assert.Equal(t, "tool", state(t, a).Identity.Name)
	require.NoError(t, a.KeepLent(t.Context()))
	assert.Equal(t, protocol.ByToken, state(t, restarted(a)).Method)
	require.NoError(t, a.SignOut(t.Context()))
	assert.False(t, state(t, a).Authenticated)
}

func TestNewerSettingsAreLeftAlone(t *testing.T) {
	a, _ := account(t, "")
	newer := json.RawMessage(`{"version":2,"value":{}}`)
	lasting(a)["backend.address"] = newer
	require.ErrorContains(t, restarted(a).SetAddress(t.Context(), "https://team.example"), "update Holdfast")
	assert.Equal(t, newer, lasting(a)["backend.address"])
}

func restarted(a *backend.Account) *backend.Account {
	return &backend.Account{Browser: a.Browser, Local: a.Local, Session: a.Session}
}
