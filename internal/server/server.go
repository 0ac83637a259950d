// Package server is the HTTP side of `holdfast serve`: routes, guards, limits and logs.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/keys"
	"github.com/holdfast-dev/holdfast/internal/llm"
	"github.com/holdfast-dev/holdfast/internal/turn"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// CannotListen names an address that the server cannot, or will not, listen on.
const CannotListen fault.Name = "CannotListen"

// Defaults and limits.
const (
	DefaultAddress = "127.0.0.1:8787"
	// DefaultDeadline ends a run before the extension lets go of an idle page, after a minute.
	DefaultDeadline = 45 * time.Second
	// DefaultRate is the number of requests a minute that a key or a person may make.
	DefaultRate = 600
	// MaxBody leaves room for the longest view with every character escaped, and a run's history.
	MaxBody = 4 << 20

	maxHeaders      = 64 << 10
	headerTimeout   = 10 * time.Second
	transferTimeout = 30 * time.Second
	idleTimeout     = 2 * time.Minute
	shutdownGrace   = 10 * time.Second
)

// Config holds a server's choices. Only Store and Log are required.
type Config struct {
	Address string
	// Hosts are the names that the server goes by, beyond localhost and addresses.
	Hosts []string
	TLS   *tls.Config
	Store *keys.Store
	Log   *slog.Logger
	// Model is asked until a run is Deadline old.
	Model    llm.Model
	Deadline time.Duration
	// Rate, in requests a minute, replaces DefaultRate and then holds without a key too.
	Rate int
	// Allowance is the number of runs a month for a caller without a key, or 0 for no limit.
	Allowance int
	SignIn    SignIn
}

// Server is listening, and answers once Serve is called.
type Server struct {
	config   Config
	listener net.Listener
	proposer *turn.Proposer
	people   *people
	// limiters has an entry for each account that was let in, so strangers cannot grow it.
	limiters sync.Map
	// exposed is set if other machines can reach it, directly or through a proxy.
	exposed bool
}

// Listen opens the address, unless that would let other machines in without a key or sign-in.
func Listen(ctx context.Context, config Config) (*Server, error) {
	config.Address, config.Deadline = cmp.Or(config.Address, DefaultAddress), cmp.Or(config.Deadline, DefaultDeadline)
	host, _, err := net.SplitHostPort(config.Address)
	if err != nil {
		return nil, fault.New(fault.InvalidPayload, "%q is not HOST:PORT; write an address such as %s", config.Address, DefaultAddress)
	}
	s := &Server{config: config, exposed: !wire.IsLoopback(host) || len(config.Hosts) > 0}
	if s.people, err = discover(ctx, config.SignIn); err != nil {
		return nil, err
	}
	hasKeys, err := config.Store.Any()
	if err != nil {
		return nil, err
	}
	if s.exposed && !hasKeys && s.people == nil {
		return nil, fault.New(CannotListen, "other machines could use this server unchecked; first run `holdfast keys create NAME`, or set --oidc-issuer")
	}
	if s.listener, err = net.Listen("tcp", config.Address); err != nil {
		return nil, fault.New(CannotListen, "%v; choose another address with --listen", err)
	}
	if config.TLS != nil {
		s.listener = tls.NewListener(s.listener, config.TLS)
	}
	return s, nil
}

// URL returns the address that the server listens on.
func (s *Server) URL() string {
	if s.config.TLS != nil {
		return "https://" + s.listener.Addr().String()
	}
	return "http://" + s.listener.Addr().String()
}

// Serve answers until ctx ends. It then finishes the requests under way; a turn that waits for the
// model ends its run with what it has.
func (s *Server) Serve(ctx context.Context) error {
	s.proposer = turn.New(s.model(ctx), s.config.Deadline)
	server := &http.Server{
		Handler: s, MaxHeaderBytes: maxHeaders, ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: transferTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: s.config.Deadline + 2*transferTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	s.config.Log.Info("listening", "url", s.URL(), "model", s.config.Model != nil, "signIn", s.people != nil)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err := server.Shutdown(grace)
	s.config.Log.Info("stopped", "drained", err == nil)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}

// model returns the configured model, cut short when stopping ends.
func (s *Server) model(stopping context.Context) llm.Model {
	if s.config.Model == nil {
		return nil
	}
	return modelFunc(func(ctx context.Context, state wire.State) ([]wire.Selector, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(stopping, cancel)()
		selectors, err := s.config.Model.Submit(ctx, state)
		if err != nil {
			s.config.Log.Warn("model", "error", err.Error())
		}
		return selectors, err
	})
}

type modelFunc func(context.Context, wire.State) ([]wire.Selector, error)

func (f modelFunc) Submit(ctx context.Context, state wire.State) ([]wire.Selector, error) {
	return f(ctx, state)
}
