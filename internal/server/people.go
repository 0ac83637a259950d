package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// SignIn names the OpenID issuer whose tokens the server takes. The zero value takes none.
type SignIn struct {
	Issuer, ClientID, Scope string
	// Allow holds patterns for verified email addresses, or "*" for all whom the issuer knows.
	Allow []string
}

// DefaultScope asks for who someone is, and for a token to stay signed in with.
const DefaultScope = "openid email profile offline_access"

// people checks sign-ins.
type people struct {
	SignIn
	verifier *oidc.IDTokenVerifier
}

func discover(ctx context.Context, config SignIn) (*people, error) {
	if config.Issuer == "" && config.ClientID == "" && len(config.Allow) == 0 {
		return nil, nil
	}
	// A public issuer vouches for anyone, so who may use the server is never left to a default.
	if config.Issuer == "" || config.ClientID == "" || len(config.Allow) == 0 {
		return nil, fault.New(fault.InvalidPayload,
			"sign-in needs --oidc-issuer, --oidc-client-id and --oidc-allow, such as '*@example.com', or '*' for all whom the issuer knows")
	}
	if _, err := wire.SecureURL(config.Issuer); err != nil {
		return nil, err
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: headerTimeout}), config.Issuer)
	if err != nil {
		return nil, fault.New(CannotListen, "the issuer %s did not describe itself: %v; check --oidc-issuer", config.Issuer, err)
	}
	config.Scope = cmp.Or(config.Scope, DefaultScope)
	return &people{config, provider.Verifier(&oidc.Config{ClientID: config.ClientID})}, nil
}

func (p *people) identify(ctx context.Context, raw string) (caller, error) {
	var claims struct {
		wire.Identity
		Verified any `json:"email_verified"` // some issuers write a string
	}
	token, err := p.verifier.Verify(ctx, raw)
	if err != nil || token.Claims(&claims) != nil || token.Subject == "" {
		return caller{}, fault.New(wire.Unauthorized, "the sign-in has expired or is not for this server; sign in again")
	}
	allowed := slices.ContainsFunc(p.Allow, func(pattern string) bool {
		return pattern == "*" || fmt.Sprint(claims.Verified) == "true" && settings.Matches(strings.ToLower(pattern), strings.ToLower(claims.Email))
	})
	if !allowed {
		return caller{}, fault.New(wire.Forbidden, "this account may not use the server; sign in with another, or ask whoever runs it")
	}
	// A subject may be an email address, which should reach neither the log nor the store.
	sum := sha256.Sum256([]byte(token.Issuer + " " + token.Subject))
	return caller{Identity: claims.Identity, account: fmt.Sprintf("person:%x", sum[:12])}, nil
}
