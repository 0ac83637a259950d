package webext

import (
	"context"
	"encoding/json"
)

// Request is an HTTP request. Redirects are refused, so that its headers reach no other host.
type Request struct {
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    string            `json:"body,omitempty"`
	// Cookies sends the browser's cookies for the URL.
	Cookies bool `json:"cookies,omitempty"`
}

// Response is an HTTP response of any status. Header names are in lower case.
type Response struct {
	Status     int               `json:"status"`
	StatusText string            `json:"statusText"`
	Headers    map[string]string `json:"headers"`
	Body       string            `json:"body"`
}

// Fetch makes a request, and keeps the worker alive while it lasts. Ending ctx aborts it.
func (b Browser) Fetch(ctx context.Context, request Request) (response Response, err error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	err = b.decode(ctx, &response, "fetch", string(encoded))
	return response, err
}
