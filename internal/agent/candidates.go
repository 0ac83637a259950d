package agent

import "github.com/holdfast-dev/holdfast/internal/selector"

// The loop and its state over our own candidates, as everything but a backend has them.
type (
	// Loop is LoopOf candidates.
	Loop = LoopOf[selector.Candidate]
	// Proposer is ProposerOf candidates.
	Proposer = ProposerOf[selector.Candidate]
	// State is StateOf candidates.
	State = StateOf[selector.Candidate]
	// BrowserRequest is BrowserRequestOf candidates.
	BrowserRequest = BrowserRequestOf[selector.Candidate]
	// BrowserResult is BrowserResultOf candidates.
	BrowserResult = BrowserResultOf[selector.Candidate]
	// SelectorResult is SelectorResultOf a candidate.
	SelectorResult = SelectorResultOf[selector.Candidate]
	// Final is FinalOf a candidate.
	Final = FinalOf[selector.Candidate]
)

// NewState is NewStateOf candidates.
func NewState(sessionID string, mode Mode, page Page) State {
	return NewStateOf[selector.Candidate](sessionID, mode, page)
}
