package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/llm"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

type serveCommand struct {
	Listen string `placeholder:"HOST:PORT" env:"HOLDFAST_LISTEN" help:"Listen here, not on 127.0.0.1:8787. Beyond loopback it needs keys or sign-in."`
	storeFlag
	Host      []string `placeholder:"NAME" env:"HOLDFAST_HOST" help:"Answer to this host name too, as behind a proxy."`
	TLSCert   string   `name:"tls-cert" placeholder:"FILE" and:"tls" help:"Serve https with this PEM certificate chain."`
	TLSKey    string   `name:"tls-key" placeholder:"FILE" and:"tls" help:"The certificate's PEM key."`
	Rate      uint32   `placeholder:"N" help:"Requests a minute for each caller (600 with a key or sign-in, otherwise no limit)."`
	Allowance uint32   `placeholder:"N" help:"Runs a month for each caller without a key (no limit)."`

	Model    string   `placeholder:"PROVIDER:NAME" env:"HOLDFAST_MODEL" group:"Model" help:"Also ask anthropic:NAME or openai:NAME. Its key is read from HOLDFAST_MODEL_KEY."`
	ModelURL string   `placeholder:"URL" env:"HOLDFAST_MODEL_URL" group:"Model" help:"Use this endpoint, such as http://localhost:11434/v1."`
	Deadline duration `placeholder:"TIME" group:"Model" help:"Stop asking the model when a run is this old (45s)."`

	Issuer   string   `name:"oidc-issuer" placeholder:"URL" env:"HOLDFAST_OIDC_ISSUER" group:"Sign-in" help:"Let people sign in with this OpenID issuer."`
	ClientID string   `name:"oidc-client-id" placeholder:"ID" env:"HOLDFAST_OIDC_CLIENT_ID" group:"Sign-in" help:"The extension's public client at the issuer."`
	Allow    []string `name:"oidc-allow" placeholder:"EMAIL" env:"HOLDFAST_OIDC_ALLOW" group:"Sign-in" help:"Who may sign in; * is a wildcard."`
	Scope    string   `name:"oidc-scope" placeholder:"SCOPES" group:"Sign-in" help:"Ask for these scopes (openid email profile offline_access)."`
}

// Help implements kong.HelpProvider.
func (serveCommand) Help() string {
	return help("On loopback, and until a key is made, it asks for none. The log goes to standard error, as JSON.",
		"serve", "serve --model openai:NAME --model-url http://localhost:11434/v1", "serve --host holdfast.example.com")
}

// Run serves until it is interrupted.
func (c *serveCommand) Run(ctx context.Context, e *env) error {
	config := server.Config{
		Address: c.Listen, Hosts: c.Host, Log: slog.New(slog.NewJSONHandler(e.stderr, nil)),
		Deadline: time.Duration(c.Deadline), Rate: int(c.Rate), Allowance: int(c.Allowance),
		SignIn: server.SignIn{Issuer: c.Issuer, ClientID: c.ClientID, Scope: c.Scope, Allow: c.Allow},
	}
	var err error
	if config.Model, err = c.model(); err != nil {
		return err
	}
	if c.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
		if err != nil {
			return fault.New(usage, "cannot use --tls-cert and --tls-key: %v", err)
		}
		config.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	if config.Store, err = c.open(); err != nil {
		return err
	}
	s, err := server.Listen(ctx, config)
	if err != nil {
		return err
	}
	// Whoever runs the server may have closed standard output; the log has the address too.
	_ = e.print(map[string]string{"url": s.URL()}, func(w io.Writer) {
		fmt.Fprintf(w, "Listening on %s. Enter that address in the extension's options.\n", s.URL())
	})
	return s.Serve(ctx)
}

func (c *serveCommand) model() (llm.Model, error) {
	if c.Model == "" {
		if c.ModelURL != "" {
			return nil, fault.New(usage, "--model-url needs --model, such as --model openai:NAME")
		}
		return nil, nil
	}
	config := llm.Config{URL: c.ModelURL, Key: strings.TrimSpace(os.Getenv("HOLDFAST_MODEL_KEY"))}
	config.Provider, config.Name, _ = strings.Cut(c.Model, ":")
	// A provider's own variable is for its own endpoint, and a key for no unencrypted one.
	if config.Key == "" && config.URL == "" {
		config.Key = os.Getenv(strings.ToUpper(config.Provider) + "_API_KEY")
	}
	model, err := llm.New(config)
	switch {
	case err != nil:
		return nil, err
	case config.URL == "" && config.Key == "":
		return nil, fault.New(usage, "the model needs a key; set HOLDFAST_MODEL_KEY")
	case config.URL != "" && (config.Key != "" || !strings.HasPrefix(config.URL, "http://")):
		_, err = wire.SecureURL(config.URL)
	}
	return model, err
}
