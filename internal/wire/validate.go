package wire

import (
	"slices"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Validate refuses a state from which no turn can be taken, and names the field at fault.
func Validate(state State) error {
	request, result := state.BrowserRequest, state.BrowserResult
	switch {
	case state.SchemaVersion != agent.SchemaVersion:
		return invalid("schemaVersion is %d; this server speaks version %d", state.SchemaVersion, agent.SchemaVersion)
	case state.SessionID == "":
		return invalid("sessionId is empty; give each run an id of its own")
	case state.Mode != agent.Single && state.Mode != agent.List:
		return invalid(`mode must be "single" or "list"`)
	case len(state.Targets) == 0 || slices.ContainsFunc(state.Targets, func(t agent.Target) bool { return t.ElementID == "" }):
		return invalid("targets must hold at least one entry, each with an elementId")
	case state.Mode == agent.Single && len(state.Targets) > 1:
		return invalid(`mode "single" takes one target; use "list" for several`)
	case state.Example.InspectionView == "":
		return invalid("example.inspectionView is empty; send the page's HTML, with each target marked by %s", TargetAttribute)
	case request != nil && (result == nil || result.RequestID != request.ID):
		return invalid("browserResult must answer browserRequest: run its selectors, and set requestId to its id")
	case len(state.Messages) > 2*agent.MaxTurns || slices.ContainsFunc(state.Messages, malformed):
		return invalid("messages must come back as the server sent them")
	case request != nil && !wellFormed(request.Selectors, MaxSelectors) || !wellFormed(state.CorrectSelectors, MaxSelectors*agent.MaxTurns):
		return invalid("browserRequest and correctSelectors must come back as the server sent them")
	case slices.ContainsFunc(state.SeedCandidates, func(s Seed) bool { return !s.Selector.WellFormed() }):
		return invalid(`each of seedCandidates needs a selector with the type "css" or "xpath" and a value`)
	default:
		return nil
	}
}

func invalid(format string, args ...any) error {
	return fault.New(fault.InvalidPayload, format, args...)
}

func malformed(m Message) bool {
	return m.Role != Assistant && m.Role != ToolResult ||
		slices.ContainsFunc(m.ToolCalls, func(call ToolCall) bool { return !wellFormed(call.Args.Selectors, MaxSelectors) })
}

func wellFormed(selectors []Selector, limit int) bool {
	return len(selectors) <= limit && !slices.ContainsFunc(selectors, func(s Selector) bool { return !s.WellFormed() })
}
