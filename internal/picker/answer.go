package picker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/aria"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/inspect"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/words"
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
	answer := Answer{Result: result, Label: Label(result.Members, request.Mode == agent.List), Advice: result.Advice(&request.Settings)}
	answer.Members = nil // a session outlives the index
	return answer
}

const maxLabel = 48

// Label says in a few words what was picked. Like Members, it needs the index as it was.
func Label(members []page.Element, list bool) string {
	n := members[0].Node
	label := aria.Role(n)
	if label == "" || label == "generic" || label == "presentation" || label == "none" {
		label = n.Tag
	}
	if said := strings.Join(strings.Fields(strings.ReplaceAll(cmp.Or(aria.Name(n), opening(n)), dom.Withheld, " ")), " "); said != "" {
		label += " “" + words.Clip(said, maxLabel, "…") + "”"
	}
	if list {
		return fmt.Sprintf("%d × %s", len(members), label)
	}
	return label
}

// opening returns n's text, or only the first part of a container's, whose parts would run together.
func opening(n *dom.Node) string {
	if n.OwnText() != "" {
		return n.TextUpTo(8 * maxLabel)
	}
	for _, child := range n.Children {
		if child.TextUpTo(1) != "" {
			return opening(child)
		}
	}
	return ""
}
