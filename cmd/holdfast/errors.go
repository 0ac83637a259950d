package main

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/recipe"
	"github.com/holdfast-dev/holdfast/internal/ref"
	"github.com/holdfast-dev/holdfast/internal/saved"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/session"
)

const (
	usage       fault.Name = "Usage"
	interrupted fault.Name = "Interrupted"
	unreadable  fault.Name = "Unreadable"
	cancelled   fault.Name = "Cancelled"
)

const (
	exitOK = iota
	// exitRefused is for a sound request that the page cannot satisfy.
	exitRefused
	exitBadInput
	exitNoBrowser
	exitInternal
	exitInterrupted = 130
	exitReaderLeft  = 141
)

func exitCodeOf(name fault.Name) int {
	switch name {
	case usage, unreadable, fault.InvalidPayload, fault.InvalidSelector, fault.TooLarge, recipe.Invalid, ref.Unknown,
		saved.NotHTML, selectorfile.InvalidFile, server.CannotListen, session.Damaged:
		return exitBadInput
	case chrome.NoBrowser, cdp.NoConnection, cdp.NoExtension, cdp.LoadFailed, cdp.NoPage:
		return exitNoBrowser
	case fault.Internal:
		return exitInternal
	case interrupted:
		return exitInterrupted
	default:
		return exitRefused
	}
}

// failure is an error as --json and MCP give it.
type failure struct {
	Error *fault.Error `json:"error"`
}

func explain(ctx context.Context, err error) *fault.Error {
	switch {
	case ctx.Err() != nil:
		return &fault.Error{Name: interrupted, Message: "stopped before the end"}
	case errors.Is(err, context.DeadlineExceeded):
		return &fault.Error{Name: cdp.Timeout, Message: "the page did not answer in time; try again, with a longer --timeout"}
	case errors.Is(err, context.Canceled):
		// chromedp reports a lost connection so.
		return &fault.Error{Name: cdp.NoConnection, Message: "the tab or its browser was closed; open the page again"}
	default:
		return fault.From(err)
	}
}
