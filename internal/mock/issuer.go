package mock

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
)

// The client that an Issuer knows, and the person whom it signs in.
const (
	ClientID = "holdfast-extension"
	Email    = "tester@example.com"
)

// Issuer is an OpenID provider that approves every sign-in at once. It insists on PKCE, and its
// codes and refresh tokens work once.
type Issuer struct {
	URL string
	key *rsa.PrivateKey

	mu sync.Mutex
	// grants holds each unspent code's authorization request, and an empty one for a refresh token.
	grants map[string]url.Values
}

// NewIssuer starts an issuer that lasts as long as the test.
func NewIssuer(t testing.TB) *Issuer {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	i := &Issuer{key: key, grants: map[string]url.Values{}}
	discovery := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "1", Algorithm: oidc.RS256}}}
	routes := http.NewServeMux()
	routes.Handle("/", discovery)
	routes.HandleFunc("GET /auth", i.authorize)
	routes.HandleFunc("POST /token", i.exchange)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	i.URL = server.URL
	discovery.SetIssuer(i.URL)
	return i
}

// Token returns a valid ID token, with the given claims in place of its own.
func (i *Issuer) Token(changes map[string]any) string {
	claims := object{
		"iss": i.URL, "aud": ClientID, "sub": "1", "email": Email, "email_verified": true,
		"exp": time.Now().Add(time.Hour).Unix(), "jti": rand.Text(),
	}
	maps.Copy(claims, changes)
	data, _ := json.Marshal(claims)
	return oidctest.SignIDToken(i.key, "1", oidc.RS256, string(data))
}

func (i *Issuer) grant(request url.Values) string {
	i.mu.Lock()
	defer i.mu.Unlock()
	code := rand.Text()
	i.grants[code] = request
	return code
}

func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	answer := url.Values{"state": {query.Get("state")}, "error": {"invalid_request"}}
	if query.Get("client_id") == ClientID && query.Get("response_type") == "code" && query.Get("code_challenge_method") == "S256" {
		answer = url.Values{"state": {query.Get("state")}, "code": {i.grant(query)}}
	}
	http.Redirect(w, r, query.Get("redirect_uri")+"?"+answer.Encode(), http.StatusFound)
}

func (i *Issuer) exchange(w http.ResponseWriter, r *http.Request) {
	code := r.PostFormValue("code") + r.PostFormValue("refresh_token")
	i.mu.Lock()
	request, granted := i.grants[code]
	delete(i.grants, code)
	i.mu.Unlock()
	proved := request == nil && r.PostFormValue("grant_type") == "refresh_token" ||
		oauth2.S256ChallengeFromVerifier(r.PostFormValue("code_verifier")) == request.Get("code_challenge") &&
			r.PostFormValue("redirect_uri") == request.Get("redirect_uri")
	if !granted || !proved || r.PostFormValue("client_id") != ClientID {
		respond(w, http.StatusBadRequest, object{"error": "invalid_grant"})
		return
	}
	respond(w, http.StatusOK, object{
		"token_type": "Bearer", "expires_in": 3600, "access_token": rand.Text(), "refresh_token": i.grant(nil), "id_token": i.Token(nil),
	})
}
