package main

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/holdfast-dev/holdfast/internal/cdp"
)

type openInput struct {
	URL       string   `arg:"" json:"url" help:"The page's address, or the path of an HTML file."`
	Headed    bool     `json:"headed,omitempty" help:"Show the browser's window."`
	Profile   string   `placeholder:"FOLDER" type:"path" json:"-" help:"Keep cookies and logins in this folder, in place of a temporary one."`
	Extension string   `placeholder:"FOLDER" type:"existingdir" json:"-" help:"Load this unpacked extension, for pick."`
	Timeout   duration `default:"30s" json:"timeout,omitempty" help:"How long the browser and the page may take."`
}

type closed struct {
	// Ended is false if the session had started no browser.
	Ended bool `json:"ended"`
}

var openOperation = operation[openInput, cdp.Document]{
	name: "open", summary: "Load a page in a browser that later commands reuse.",
	details:  "It starts a browser if the session has none. With --cdp it opens a new tab in that browser, which later commands then use.",
	examples: []string{"open https://example.com", "open ./saved.html --headed", "open https://example.com --cdp http://127.0.0.1:9222"},
	run: func(ctx context.Context, e *env, in openInput) (cdp.Document, error) {
		address, err := addressOf(in.URL)
		if err != nil {
			return cdp.Document{}, err
		}
		ctx, cancel := in.Timeout.limit(ctx)
		defer cancel()
		return e.session.Open(ctx, address, cdp.Options{Headed: in.Headed, Profile: in.Profile, Extension: in.Extension})
	},
	text: func(w io.Writer, document cdp.Document) {
		fmt.Fprintf(w, "%s %q", document.URL, document.Title)
		if document.Status >= http.StatusBadRequest {
			fmt.Fprintf(w, " (HTTP status %d)", document.Status)
		}
		fmt.Fprintln(w)
	},
}

var closeOperation = operation[struct{}, closed]{
	name: "close", summary: "End the browser that open started, and forget its refs.",
	details:  "A browser that was reached with --cdp keeps running, with all its tabs.",
	examples: []string{"close", "close --session checkout"},
	run: func(ctx context.Context, e *env, _ struct{}) (closed, error) {
		ended, err := e.session.Close(ctx)
		return closed{ended}, err
	},
	text: func(w io.Writer, out closed) {
		if out.Ended {
			fmt.Fprintln(w, "ended the browser")
		} else {
			fmt.Fprintln(w, "no browser of this session was running")
		}
	},
}
