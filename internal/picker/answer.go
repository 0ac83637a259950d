package picker

import (
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/present"
)

// Answer is a pick's result, with what can be said of it only while its elements are at hand.
type Answer struct {
	engine.Result
	// Label names what was picked, for people.
	Label string `json:"label,omitempty"`
	// Advice is set when the best candidate is weak.
	Advice *inspect.Advice `json:"advice,omitempty"`
}

func answerFor(request engine.Request, result engine.Result) Answer {
	answer := Answer{Result: result, Label: present.Label(result.Members, request.Mode == agent.List), Advice: result.Advice(&request.Settings)}
	answer.Members = nil // a session outlives the index
	return answer
}
