package backend

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// grant is what gets a new ID token from the issuer.
type grant struct {
	Endpoint     string `json:"endpoint"`
	ClientID     string `json:"clientId"`
	RefreshToken string `json:"refreshToken"`
}

type issuer struct {
	Name      string `json:"issuer"`
	Authorize string `json:"authorization_endpoint"`
	Token     string `json:"token_endpoint"`
}

// SignIn runs the OAuth code flow, with PKCE, at the issuer that the backend names. Unless it
// succeeds, the current sign-in stays.
func (a *Account) SignIn(ctx context.Context) error {
	address, err := a.required(ctx)
	if err != nil {
		return err
	}
	var offer wire.SignIn
	if err := exchange(ctx, a.Browser, get(address+wire.SignInPath), &offer); err != nil {
		return err
	}
	at, err := a.discover(ctx, offer.Issuer)
	if err != nil {
		return err
	}
	form, err := a.authorize(ctx, at.Authorize, offer)
	if err != nil {
		return err
	}
	c, err := a.redeem(ctx, address, grant{Endpoint: at.Token, ClientID: offer.ClientID}, form)
	if err != nil {
		return err
	}
	return a.adopt(ctx, c)
}

func (a *Account) discover(ctx context.Context, name string) (at issuer, err error) {
	if name == "" {
		return at, fault.New(SignInFailed, "this backend has no sign-in; use an API key")
	}
	if _, err := wire.SecureURL(name); err != nil {
		return at, fault.New(SignInFailed, "the backend names an issuer that is not safe to use: %s", quote(err.Error()))
	}
	if exchange(ctx, a.Browser, get(strings.TrimSuffix(name, "/")+"/.well-known/openid-configuration"), &at) != nil || at.Name != name {
		return at, fault.New(SignInFailed, "the issuer %s could not be reached, or goes by another name; tell whoever runs the backend", quote(name))
	}
	for _, endpoint := range []string{at.Authorize, at.Token} {
		if _, err := wire.SecureURL(endpoint); err != nil {
			return at, fault.New(SignInFailed, "the issuer names an endpoint that is not safe to use: %s", quote(err.Error()))
		}
	}
	return at, nil
}

// authorize has the person approve, and returns the form that redeems the approval.
func (a *Account) authorize(ctx context.Context, endpoint string, offer wire.SignIn) (url.Values, error) {
	var redirect, landed string
	if err := a.Browser.Do(ctx, "identity.getRedirectURL", &redirect); err != nil {
		return nil, err
	}
	key, err := a.Browser.NewProofKey(ctx)
	if err != nil {
		return nil, err
	}
	login, err := url.Parse(endpoint)
	if err != nil {
		return nil, err
	}
	query := login.Query()
	maps.Copy(query, url.Values{
		"response_type": {"code"}, "client_id": {offer.ClientID}, "redirect_uri": {redirect}, "scope": {offer.Scope}, "state": {key.State},
		"code_challenge": {key.Challenge}, "code_challenge_method": {"S256"},
	})
	login.RawQuery = query.Encode()
	if err := a.Browser.Do(ctx, "identity.launchWebAuthFlow", &landed, map[string]any{"url": login.String(), "interactive": true}); err != nil {
		return nil, fault.New(SignInFailed, "the sign-in was not finished (%s); try again", strings.TrimSuffix(err.Error(), "."))
	}
	back, err := url.Parse(landed)
	if err != nil || back.Query().Get("state") != key.State {
		return nil, fault.New(SignInFailed, "the issuer answered another sign-in than this one; try again")
	}
	answer := back.Query()
	if answer.Get("code") == "" {
		return nil, fault.New(SignInFailed, "the issuer refused the sign-in: %s", quote(cmp.Or(answer.Get("error_description"), answer.Get("error"))))
	}
	return url.Values{"grant_type": {"authorization_code"}, "code": {answer.Get("code")}, "redirect_uri": {redirect}, "code_verifier": {key.Verifier}}, nil
}

func (a *Account) redeem(ctx context.Context, address string, g grant, form url.Values) (credentials, error) {
	var tokens struct {
		ID      string `json:"id_token"`
		Refresh string `json:"refresh_token"`
	}
	form.Set("client_id", g.ClientID)
	if exchange(ctx, a.Browser, post(g.Endpoint, "application/x-www-form-urlencoded", form.Encode()), &tokens) != nil || tokens.ID == "" {
		return credentials{}, fault.New(SignInFailed, "the issuer gave no ID token; check that it knows the extension as a public client")
	}
	c := credentials{Backend: address, Method: protocol.BySession, Secret: tokens.ID}
	if g.RefreshToken = cmp.Or(tokens.Refresh, g.RefreshToken); g.RefreshToken != "" {
		c.Renewal = &g
	}
	return c, nil
}

// renew replaces a lapsed sign-in, unless another request, or the person, has changed it meanwhile.
func (a *Account) renew(ctx context.Context, lapsed credentials) (credentials, bool) {
	a.changing.Lock()
	defer a.changing.Unlock()
	// A cancel must not lose the new refresh token once the old one is spent.
	ctx = context.WithoutCancel(ctx)
	if now, err := a.current(ctx, lapsed.Backend); err != nil || now.Secret != lapsed.Secret {
		return now, err == nil
	}
	c, err := a.redeem(ctx, lapsed.Backend, *lapsed.Renewal, url.Values{"grant_type": {"refresh_token"}, "refresh_token": {lapsed.Renewal.RefreshToken}})
	return c, err == nil && Save(ctx, a.vault(ctx), credentialsKey, c) == nil
}
