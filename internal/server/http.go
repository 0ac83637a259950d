package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"mime"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/keys"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

const (
	wrongMethod fault.Name = "MethodNotAllowed"
	notJSON     fault.Name = "UnsupportedMediaType"
	abandoned   fault.Name = "Abandoned"
)

var statuses = map[fault.Name]int{
	fault.InvalidPayload: http.StatusBadRequest, wire.Unauthorized: http.StatusUnauthorized, wire.OverAllowance: http.StatusPaymentRequired,
	wire.Forbidden: http.StatusForbidden, fault.NotFound: http.StatusNotFound, wrongMethod: http.StatusMethodNotAllowed,
	abandoned: http.StatusRequestTimeout, fault.TooLarge: http.StatusRequestEntityTooLarge, notJSON: http.StatusUnsupportedMediaType,
	wire.RateLimited: http.StatusTooManyRequests, keys.Unusable: http.StatusServiceUnavailable,
}

// exchange is one request on its way through the server.
type exchange struct {
	w      http.ResponseWriter
	r      *http.Request
	caller caller
	// logged holds only words of ours: nothing that a caller wrote goes into a log.
	logged []any
}

func (x *exchange) log(pairs ...any) { x.logged = append(x.logged, pairs...) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start, x := time.Now(), &exchange{w: w, r: r}
	status, level := http.StatusOK, slog.LevelInfo
	reply, err := s.answer(x)
	if err != nil {
		refusal := *fault.From(err)
		status = cmp.Or(statuses[refusal.Name], http.StatusInternalServerError)
		if x.log("error", refusal.Name); status >= http.StatusInternalServerError {
			x.log("cause", refusal.Message)
			level, refusal.Message = slog.LevelError, "the server failed; its log says why"
		}
		reply = wire.Refusal{Error: refusal}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	x.log("status", status, "delivered", encoder.Encode(reply) == nil, "ms", time.Since(start).Milliseconds())
	s.config.Log.Log(r.Context(), level, "request", x.logged...)
}

func (s *Server) answer(x *exchange) (reply any, err error) {
	defer func() {
		// A panic's value may quote the page; its type and stack do not.
		if value := recover(); value != nil {
			err = fmt.Errorf("panic of type %T at %s", value, debug.Stack())
		}
	}()
	if err := s.guard(x.r); err != nil {
		return nil, err
	}
	route, known := routes[x.r.URL.Path]
	if !known {
		return nil, fault.New(fault.NotFound, "there is no such endpoint; enter this server's address in the extension's options")
	}
	if x.log("path", x.r.URL.Path); x.r.Method != route.method && (x.r.Method != http.MethodHead || route.method != http.MethodGet) {
		x.w.Header().Set("Allow", route.method)
		return nil, fault.New(wrongMethod, "this endpoint takes %s", route.method)
	}
	if !route.public {
		if x.caller, err = s.identify(x.r); err != nil {
			return nil, err
		}
		x.log("account", x.caller.account)
		if err := s.throttle(x); err != nil {
			return nil, err
		}
	}
	if reply, err = route.handle(s, x); errors.Is(err, context.Canceled) {
		err = fault.New(abandoned, "the caller hung up")
	}
	return reply, err
}

var errTooLarge = fault.New(fault.TooLarge, "the request is over %d MiB; trim the inspection view", MaxBody>>20)

func (x *exchange) decode(into any) error {
	if kind, _, _ := mime.ParseMediaType(x.r.Header.Get("Content-Type")); kind != "application/json" {
		return fault.New(notJSON, "send the body as Content-Type: application/json")
	}
	if x.r.ContentLength > MaxBody {
		return errTooLarge
	}
	var body bytes.Buffer
	body.Grow(int(max(0, x.r.ContentLength)) + bytes.MinRead)
	if _, err := body.ReadFrom(http.MaxBytesReader(x.w, x.r.Body, MaxBody)); errors.As(err, new(*http.MaxBytesError)) {
		return errTooLarge
	} else if err != nil {
		return fault.New(abandoned, "the body did not arrive whole within %s", transferTimeout)
	}
	err := json.Unmarshal(bytes.TrimPrefix(body.Bytes(), []byte("\uFEFF")), into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.New(fault.InvalidPayload, "%s must not be a JSON %s", cmp.Or(wrong.Field, "the body"), wrong.Value)
	}
	if err != nil {
		return fault.New(fault.InvalidPayload, "the body is not JSON: %v", err)
	}
	return nil
}
