package server

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"time"

	"github.com/holdfast-dev/holdfast/internal/turn"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

type route struct {
	method string
	public bool
	handle func(*Server, *exchange) (any, error)
}

var routes = map[string]route{
	wire.HealthPath:   {http.MethodGet, true, (*Server).health},
	wire.SignInPath:   {http.MethodGet, true, (*Server).signIn},
	wire.IdentityPath: {http.MethodGet, false, (*Server).identity},
	wire.KeyCheckPath: {http.MethodGet, false, (*Server).checkKey},
	wire.UsagePath:    {http.MethodGet, false, (*Server).usage},
	wire.CreatePath:   {http.MethodPost, false, (*Server).create},
	wire.FeedbackPath: {http.MethodPost, false, (*Server).feedback},
}

var acknowledged = map[string]bool{"ok": true}

func (s *Server) health(*exchange) (any, error) {
	_, err := s.config.Store.Any()
	return acknowledged, err
}

func (s *Server) signIn(*exchange) (any, error) {
	required, err := s.asksWho()
	if s.people == nil {
		return wire.SignIn{Required: required}, err
	}
	return wire.SignIn{Required: required, Issuer: s.people.Issuer, ClientID: s.people.ClientID, Scope: s.people.Scope}, err
}

func (s *Server) identity(x *exchange) (any, error) { return x.caller.Identity, nil }

// checkKey serves Selector Forge's client, which takes a key as good once it gets a readable JWT
// for it. This one is unsigned, and opens nothing.
func (s *Server) checkKey(x *exchange) (any, error) {
	claims, err := json.Marshal(map[string]any{"sub": x.caller.Subject, "exp": time.Now().Add(time.Hour).Unix()})
	encode := base64.RawURLEncoding.EncodeToString
	return map[string]string{"token": encode([]byte(`{"alg":"none"}`)) + "." + encode(claims) + "."}, err
}

func (s *Server) usage(x *exchange) (any, error) {
	used, err := s.config.Store.Used(x.caller.account)
	return wire.Usage{Used: used, Included: x.caller.allowance}, err
}

func (s *Server) create(x *exchange) (any, error) {
	var state wire.State
	if err := x.decode(&state); err != nil {
		return nil, err
	}
	if err := wire.Validate(state); err != nil {
		return nil, err
	}
	run := turn.RunID(state)
	x.log("run", run, "mode", state.Mode, "viewBytes", len(state.Example.InspectionView))
	if err := s.config.Store.Charge(x.caller.account, x.caller.allowance, run); err != nil {
		return nil, err
	}
	state, action, err := s.proposer.Turn(x.r.Context(), state)
	x.log("action", action.Type)
	return wire.Turn{State: state, Action: action}, err
}

func (s *Server) feedback(x *exchange) (any, error) {
	var given wire.Feedback
	if err := x.decode(&given); err != nil {
		return nil, err
	}
	return acknowledged, s.config.Store.Rate(x.caller.account, given)
}
