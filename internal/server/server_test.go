package server_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

func TestWebPagesCannotCallIt(t *testing.T) {
	url := mock.NewBackend(t, server.Config{}).URL + wire.HealthPath
	for header, status := range map[string]int{
		"Origin https://shop.example": 403, "Origin null": 403, "Origin http://localhost:3000": 403, "Sec-Fetch-Site cross-site": 403,
		"Host shop.example": 403, "Host localhost.shop.example:80": 403, "Host 192.0.2.1": 403,
		"Host localhost:1": 200, "Host [::1]:1": 200, "Origin chrome-extension://abc": 200, "Origin moz-extension://abc": 200,
	} {
		r := get(t, url, strings.Fields(header)...)
		assert.Equal(t, status, r.status, header)
		assert.Empty(t, r.header.Get("Access-Control-Allow-Origin"))
	}
}

func TestItIsNotExposedWithoutKeysOrSignIn(t *testing.T) {
	store := mock.NewBackend(t, server.Config{}).Store
	for _, config := range []server.Config{{Address: ":0"}, {Address: "0.0.0.0:0"}, {Address: "127.0.0.1:0", Hosts: []string{"proxy.example"}}} {
		config.Store, config.Log = store, slog.New(slog.DiscardHandler)
		_, err := server.Listen(t.Context(), config)
		assert.True(t, fault.Is(err, server.CannotListen), config.Address)
	}
	url := mock.NewBackend(t, server.Config{Hosts: []string{"proxy.example"}, SignIn: mock.NewIssuer(t).SignIn()}).URL + wire.UsagePath
	assert.Equal(t, http.StatusUnauthorized, get(t, url, "Host", "Proxy.example").status)
	assert.Equal(t, http.StatusForbidden, get(t, url, "Host", "shop.example").status)
}

func TestKeysAllowanceUsageAndFeedback(t *testing.T) {
	backend := mock.NewBackend(t, server.Config{})
	usage := backend.URL + wire.UsagePath
	assert.Equal(t, http.StatusOK, get(t, usage).status)
	assert.Equal(t, http.StatusUnauthorized, get(t, usage, wire.KeyHeader, "hf_wrong").status)

	key := []string{wire.KeyHeader, backend.Key(t, "ci", 1)}
	assert.Equal(t, http.StatusUnauthorized, get(t, usage).status)
	assert.Regexp(t, `"token":"[\w-]+\.[\w-]+\."`, string(get(t, backend.URL+wire.KeyCheckPath, key...).body))
	run := newForge(t, "single", checkout, "").run(t, backend.URL, key...)["langsmithRunId"]
	assert.JSONEq(t, `{"used":1,"included":1}`, string(get(t, usage, "Authorization", "Bearer "+key[1]).body))
	over := post(t, backend.URL+wire.CreatePath, newForge(t, "list", products, "").state, key...)
	assert.Equal(t, http.StatusPaymentRequired, over.status)
	assert.Equal(t, http.StatusOK, post(t, backend.URL+wire.FeedbackPath, object{"langsmithRunId": run, "value": "up", "comment": "Pay"}, key...).status)
	assert.Equal(t, http.StatusNotFound, post(t, backend.URL+wire.FeedbackPath, object{"langsmithRunId": "other", "value": "up"}, key...).status)

	_, err := backend.Store.Revoke("ci")
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnauthorized, get(t, usage, key...).status)
	assert.Equal(t, http.StatusUnauthorized, get(t, usage).status, "revoking the last key does not open the server")

	get(t, backend.URL+"/shop?Pay")
	backend.Stop()
	assert.Contains(t, backend.Log(), `"action":"done"`)
	assert.NotRegexp(t, `Pay|testid|shop|hf_`, backend.Log())
}

func TestSignIn(t *testing.T) {
	issuer := mock.NewIssuer(t)
	url := mock.NewBackend(t, server.Config{SignIn: issuer.SignIn()}).URL
	assert.Contains(t, string(get(t, url+wire.SignInPath).body), issuer.URL)
	for name, c := range map[string]struct {
		token  string
		status int
	}{
		"valid":          {issuer.Token(nil), 200},
		"none":           {"", 401},
		"expired":        {issuer.Token(object{"exp": 1}), 401},
		"other audience": {issuer.Token(object{"aud": "other"}), 401},
		"other signer":   {mock.NewIssuer(t).Token(object{"iss": issuer.URL}), 401},
		"stranger":       {issuer.Token(object{"email": "a@example.com.example"}), 403},
		"unverified":     {issuer.Token(object{"email_verified": false}), 403},
	} {
		assert.Equal(t, c.status, get(t, url+wire.IdentityPath, "Authorization", "Bearer "+c.token).status, name)
	}
}

func TestTheRateIsLimitedForEachCaller(t *testing.T) {
	backend := mock.NewBackend(t, server.Config{Rate: 1})
	first, second := backend.Key(t, "a", 0), backend.Key(t, "b", 0)
	assert.Equal(t, http.StatusOK, get(t, backend.URL+wire.UsagePath, wire.KeyHeader, first).status)
	limited := get(t, backend.URL+wire.UsagePath, wire.KeyHeader, first)
	assert.Equal(t, http.StatusTooManyRequests, limited.status)
	assert.Equal(t, "60", limited.header.Get("Retry-After"))
	assert.Equal(t, http.StatusOK, get(t, backend.URL+wire.UsagePath, wire.KeyHeader, second).status)
}

func TestBadRequestsNameTheirCauseAndCostNothing(t *testing.T) {
	base := mock.NewBackend(t, server.Config{}).URL
	url, good := base+wire.CreatePath, newForge(t, "single", checkout, "").state
	for field, value := range (object{
		"schemaVersion": 3, "sessionId": 5, "mode": "many", "targets": nil, "example": object{}, "browserRequest": object{"id": "a"},
		"messages": []any{object{"role": "system"}}, "seedCandidates": []any{object{}}, "correctSelectors": []any{object{"type": "text"}},
	}) {
		state := maps.Clone(good)
		state[field] = value
		r := post(t, url, state)
		assert.Equal(t, http.StatusBadRequest, r.status, field)
		assert.Contains(t, string(r.body), field)
	}
	assert.Equal(t, http.StatusBadRequest, post(t, url, []byte(`{"mode":`)).status)
	assert.Equal(t, http.StatusUnsupportedMediaType, post(t, url, good, "Content-Type", "text/plain").status)
	assert.Equal(t, http.StatusRequestEntityTooLarge, post(t, url, bytes.Repeat([]byte(" "), server.MaxBody+1)).status)
	assert.Equal(t, http.StatusMethodNotAllowed, get(t, url).status)
	assert.JSONEq(t, `{"used":0,"included":0}`, string(get(t, base+wire.UsagePath).body))

	body, _ := json.Marshal(good)
	assert.Equal(t, http.StatusOK, post(t, url, append([]byte("\uFEFF"), body...)).status)
}
