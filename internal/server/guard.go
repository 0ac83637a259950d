package server

import (
	"cmp"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/time/rate"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// guard keeps web pages out. A page's request names its origin or its kind of site; and a page
// that points its own name at this machine, to count as the same origin, still sends that name.
func (s *Server) guard(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	_, notAddress := netip.ParseAddr(host)
	named := slices.ContainsFunc(s.config.Hosts, func(name string) bool { return strings.EqualFold(name, host) })
	if !wire.IsLoopback(host) && !named && (!s.exposed || notAddress != nil) {
		return fault.New(wire.Forbidden, "this server does not go by that host name; start it with --host NAME")
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	fromExtension := strings.HasPrefix(origin, "chrome-extension://") || strings.HasPrefix(origin, "moz-extension://")
	if !fromExtension && (origin != "" || site == "cross-site" || site == "same-site") {
		return fault.New(wire.Forbidden, "web pages may not call this server")
	}
	return nil
}

// caller is whom a request counts against.
type caller struct {
	wire.Identity
	account   string
	allowance int
}

// localAccount is that of a server which asks nobody who they are.
const localAccount = "local"

func (s *Server) asksWho() (bool, error) {
	if s.exposed || s.people != nil {
		return true, nil
	}
	return s.config.Store.Any()
}

// identify never lets a credential that fails pass as none.
func (s *Server) identify(r *http.Request) (caller, error) {
	secret := r.Header.Get(wire.KeyHeader)
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); secret == "" && strings.EqualFold(scheme, "Bearer") {
		if strings.Contains(token, ".") && s.people != nil {
			person, err := s.people.identify(r.Context(), token)
			person.allowance = s.config.Allowance
			return person, err
		}
		secret = token
	}
	if secret != "" {
		key, err := s.config.Store.Check(secret)
		return caller{wire.Identity{Subject: key.Account(), Name: key.Name}, key.Account(), key.Allowance}, err
	}
	asks, err := s.asksWho()
	if err == nil && asks {
		err = fault.New(wire.Unauthorized, "this server needs a key or a sign-in")
	}
	return caller{wire.Identity{Subject: localAccount}, localAccount, s.config.Allowance}, err
}

func (s *Server) throttle(x *exchange) error {
	if x.caller.account == localAccount && s.config.Rate == 0 {
		return nil
	}
	perMinute := cmp.Or(s.config.Rate, DefaultRate)
	limiter, _ := s.limiters.LoadOrStore(x.caller.account, rate.NewLimiter(rate.Limit(perMinute)/60, perMinute))
	if limiter.(*rate.Limiter).Allow() {
		return nil
	}
	wait := int(math.Ceil(60 / float64(perMinute)))
	x.w.Header().Set("Retry-After", strconv.Itoa(wait))
	return fault.New(wire.RateLimited, "more than %d requests a minute; try again in %d s", perMinute, wait)
}
