package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/snippet"
)

type pickInput struct {
	List      bool     `json:"list,omitempty" help:"Ask for a list."`
	Tab       string   `placeholder:"TEXT" json:"tab,omitempty" help:"Pick in the tab whose URL contains this, in place of the active one."`
	Timeout   duration `default:"5m" json:"timeout,omitempty" help:"How long the person has."`
	Formatted `embed:""`
}

var pickOperation = operation[pickInput, selection]{
	name: "pick", summary: "Ask the person at the browser to pick, and print the selectors.", readOnly: true,
	details:  "The browser must have the Holdfast extension, whose own settings apply.",
	examples: []string{"pick --cdp http://127.0.0.1:9222", "pick --list --as scrapy"},
	run:      pick,
	text:     func(w io.Writer, out selection) { printCandidates(w, out.Candidates) },
}

func pick(ctx context.Context, e *env, in pickInput) (out selection, err error) {
	if err := in.check(); err != nil {
		return out, err
	}
	browser, err := e.session.Browser(ctx)
	if err != nil {
		return out, err
	}
	bridge, err := browser.Bridge(ctx)
	if err != nil {
		return out, err
	}
	defer bridge.Close()
	var session struct {
		ID string `json:"sessionId"`
	}
	start := struct {
		Mode agent.Mode `json:"mode"`
		Tab  string     `json:"urlContains,omitempty"`
	}{modeOf(in.List), in.Tab}
	if err := bridge.Send(ctx, "bg:startPickerSessionForTab", start, &session); err != nil {
		return out, err
	}
	e.note("pick in the browser; Escape cancels")
	limited, cancel := in.Timeout.limit(ctx)
	defer cancel()
	candidates, err := awaitPick(limited, bridge, session)
	if limited.Err() != nil {
		// The overlay must not stay on the page of a command that has ended.
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		late := fault.New(cdp.Timeout, "nothing was picked in %v; --timeout allows longer", time.Duration(in.Timeout))
		return out, errors.Join(late, bridge.Send(parting, "bg:cancelPickerSession", session, nil))
	}
	if err != nil {
		return out, err
	}
	out.Candidates, err = in.offerSome(candidates, snippet.Use{List: in.List})
	return out, err
}

func awaitPick(ctx context.Context, bridge *cdp.Bridge, session any) ([]selector.Candidate, error) {
	for {
		var state agent.State
		if err := bridge.Send(ctx, "bg:getSessionState", session, &state); err != nil {
			return nil, err
		}
		switch {
		case state.SessionID == "":
			return nil, fault.New(cancelled, "the pick was cancelled in the browser; run pick to ask again")
		case state.Status == agent.Done:
			return state.CorrectSelectors, nil
		case state.Status == agent.Failed && len(state.Errors) > 0:
			return nil, fault.New(fault.Name(state.Errors[0].Code), "%s", state.Errors[0].Message)
		case state.Status == agent.Failed:
			return nil, fault.New(fault.NoSelector, "the pick gave no selector; the extension's popup says why")
		}
		if err := cdp.Pause(ctx, 100*time.Millisecond); err != nil {
			return nil, err
		}
	}
}
