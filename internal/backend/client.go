// Package backend is the extension's side of a backend: who is signed in, and the consultation
// that may improve a local answer. Nothing that a backend says is trusted.
package backend

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/webext"
	"github.com/holdfast-dev/holdfast/internal/wire"
	"github.com/holdfast-dev/holdfast/internal/words"
)

// Why a backend was of no use, beside the refusals of package wire.
const (
	NotSet       fault.Name = "NoBackend"
	Unavailable  fault.Name = "BackendUnavailable"
	Nonsense     fault.Name = "BackendNonsense"
	SignInFailed fault.Name = "SignInFailed"
)

const (
	// callTimeout bounds every request but a turn, which may wait for a model.
	callTimeout = 10 * time.Second
	maxReply    = 8 << 20
	maxQuote    = 200
)

// Browser is the part of the extension API that a backend needs.
type Browser interface {
	Fetch(ctx context.Context, request webext.Request) (webext.Response, error)
	NewProofKey(ctx context.Context) (webext.ProofKey, error)
	Do(ctx context.Context, path string, result any, args ...any) error
}

var (
	errNonsense = fault.New(Nonsense, "the backend's reply made no sense; check its address in the options")
	errSlow     = fault.New(Unavailable, "the backend took too long to answer")
)

var refusals = map[int]fault.Name{401: wire.Unauthorized, 402: wire.OverAllowance, 403: wire.Forbidden, 429: wire.RateLimited}

// exchange makes one request and decodes a successful reply.
func exchange(ctx context.Context, browser Browser, request webext.Request, reply any) error {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, callTimeout)
		defer cancel()
	}
	response, err := browser.Fetch(ctx, request)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return errSlow
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fault.New(Unavailable, "the backend could not be reached; check that it is running")
	case response.Status/100 != 2:
		return refusal(response)
	case len(response.Body) > maxReply || json.Unmarshal([]byte(response.Body), reply) != nil:
		return errNonsense
	default:
		return nil
	}
}

func refusal(response webext.Response) error {
	name, known := refusals[response.Status]
	if !known {
		name = Unavailable
	}
	var body wire.Refusal
	if json.Unmarshal([]byte(response.Body), &body) != nil || body.Error.Message == "" {
		return fault.New(name, "the backend answered with HTTP %d", response.Status)
	}
	return fault.New(name, "%s", quote(body.Error.Message))
}

// quote makes a backend's words fit for one short line.
func quote(text string) string {
	return words.Clip(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }), " "), maxQuote, "…")
}

func get(address string) webext.Request { return webext.Request{URL: address, Method: "GET"} }

func post(address, contentType, body string) webext.Request {
	return webext.Request{URL: address, Method: "POST", Headers: map[string]string{"Content-Type": contentType}, Body: body}
}
