package outline

import (
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/port"
)

// States are what an entry is like just now. A field's value is never among them.
type States struct {
	Disabled bool `json:"disabled,omitempty"`
	// Inert is set under the inert attribute and behind a modal dialog.
	Inert    bool  `json:"inert,omitempty"`
	Checked  *bool `json:"checked,omitempty"`
	Expanded *bool `json:"expanded,omitempty"`
	Pressed  bool  `json:"pressed,omitempty"`
	Selected bool  `json:"selected,omitempty"`
	Level    int   `json:"level,omitempty"`
}

// Pseudo-classes for the states that no attribute shows, with the tags that they bear on.
const (
	checked  = ":checked"
	disabled = ":disabled"
	modal    = "dialog:modal"
)

var statefulTags = []struct {
	state string
	tags  []string
}{
	{checked, []string{"input", "option"}},
	{disabled, []string{"input", "option", "button", "select", "textarea"}},
	{modal, []string{"dialog"}},
}

// stateQueries asks for each state in each tree that has an element which could be in it.
func stateQueries(doc *dom.Document) []port.Query {
	var queries []port.Query
	for _, each := range statefulTags {
		var trees []*dom.Node
		for _, tag := range each.tags {
			for _, n := range doc.WithTag(tag) {
				trees = append(trees, n.Tree)
			}
		}
		for _, tree := range dom.Sort(trees) {
			if tree == doc.Root {
				queries = append(queries, port.Query{CSS: []string{each.state}})
			} else {
				queries = append(queries, port.Query{CSS: []string{":scope", each.state}, Within: tree.Parent.ID})
			}
		}
	}
	return queries
}

type stateOf struct {
	id    dom.ID
	state string
}

func (s *survey) noteStates(queries []port.Query, answers []port.Matches) {
	for i, query := range queries {
		state := query.CSS[len(query.CSS)-1]
		for _, id := range answers[i].IDs {
			s.in[stateOf{id, state}] = true
		}
		s.hasModal = s.hasModal || state == modal && len(answers[i].IDs) > 0
	}
}

func (s *survey) statesOf(n *dom.Node, role string) States {
	says := func(attribute string) bool { return n.Attr(attribute) == "true" }
	on := s.in[stateOf{n.ID, checked}]
	states := States{
		Disabled: s.in[stateOf{n.ID, disabled}] || says("aria-disabled"),
		Pressed:  says("aria-pressed"),
		Selected: says("aria-selected") || n.Tag == "option" && on,
	}
	if slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}, role) {
		states.Checked = new(on || says("aria-checked"))
	}
	if n.Tag == "summary" {
		states.Expanded = new(n.Parent.Has("open"))
	} else if n.Has("aria-expanded") {
		states.Expanded = new(says("aria-expanded"))
	}
	if role == "heading" {
		if states.Level, _ = strconv.Atoi(n.Attr("aria-level")); states.Level == 0 {
			states.Level, _ = strconv.Atoi(n.Tag[1:])
		}
	}
	return states
}
