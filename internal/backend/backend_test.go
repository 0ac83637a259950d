//go:build !js

package backend_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/backend"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/stored/storedtest"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// browser makes real requests, and records them.
type browser struct {
	requests []webext.Request
	// tamper, if set, may change each response.
	tamper func(webext.Request, *webext.Response)
	// openStorage makes it one that cannot close its lasting storage to content scripts.
	openStorage bool
}

var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (b *browser) Fetch(ctx context.Context, request webext.Request) (webext.Response, error) {
	b.requests = append(b.requests, request)
	outgoing, _ := http.NewRequestWithContext(ctx, request.Method, request.URL, strings.NewReader(request.Body))
	for name, value := range request.Headers {
		outgoing.Header.Set(name, value)
	}
	incoming, err := client.Do(outgoing)
	if err != nil {
		return webext.Response{}, err
	}
	defer incoming.Body.Close()
	body, err := io.ReadAll(incoming.Body)
	response := webext.Response{Status: incoming.StatusCode, Body: string(body), Headers: map[string]string{"location": incoming.Header.Get("Location")}}
	if b.tamper != nil {
		b.tamper(request, &response)
	}
	return response, err
}

// NewProofKey returns the example of RFC 7636.
func (b *browser) NewProofKey(context.Context) (webext.ProofKey, error) {
	return webext.ProofKey{State: "state", Verifier: "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk", Challenge: "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"}, nil
}

func (b *browser) Do(ctx context.Context, path string, result any, args ...any) error {
	switch path {
	case "identity.getRedirectURL":
		*result.(*string) = "https://extension.invalid/"
	case "identity.launchWebAuthFlow":
		response, err := b.Fetch(ctx, webext.Request{Method: http.MethodGet, URL: args[0].(map[string]any)["url"].(string)})
		*result.(*string) = response.Headers["location"]
		return err
	case "storage.local.setAccessLevel":
		if b.openStorage {
			return errors.New("not supported")
		}
	}
	return nil
}

func account(t *testing.T, address string) (*backend.Account, *browser) {
	t.Helper()
	b := &browser{}
	a := &backend.Account{Browser: b, Local: storedtest.New(), Session: storedtest.New()}
	require.NoError(t, a.SetAddress(t.Context(), address))
	return a, b
}

func state(t *testing.T, a *backend.Account) protocol.AuthState {
	t.Helper()
	s, err := a.State(t.Context())
	require.NoError(t, err)
	return s
}

func lasting(a *backend.Account) map[string]json.RawMessage {
	return a.Local.(*storedtest.Memory).Items
}
