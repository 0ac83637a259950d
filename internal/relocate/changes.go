package relocate

import (
	"slices"
	"strconv"

	"github.com/holdfast-dev/holdfast/internal/fingerprint"
)

// Changes says in a few words each what differs between an element then and now.
func Changes(then, now *fingerprint.Mark) (changes []string) {
	note := func(changed bool, words string) {
		if changed {
			changes = append(changes, words)
		}
	}
	compare := func(part, then, now string) {
		value, fate := then, " became "+strconv.Quote(now)
		if then == "" {
			value, fate = now, " was added"
		} else if now == "" {
			fate = " was removed"
		}
		note(then != now, part+" "+strconv.Quote(value)+fate)
	}
	compare("tag", then.Tag, now.Tag)
	compare("text", then.Text, now.Text)
	compare("label", then.Label, now.Label)
	compare("id", then.ID, now.ID)
	compare("test id", then.TestID, now.TestID)
	compare("name", then.Name, now.Name)
	compare("type", then.Type, now.Type)
	note(!slices.Equal(then.Link, now.Link), "its link changed")
	note(!slices.Equal(then.Classes, now.Classes), "its classes changed")
	note(!slices.Equal(then.Traits, now.Traits) && then.TestID == now.TestID, "its attributes changed")
	note(!slices.Equal(then.Above, now.Above), "the elements around it changed")
	note(!sameAt(then.Route, now.Route, fingerprint.RouteExact), "it moved")
	note(now.Twins > then.Twins, "more elements look like it")
	return changes
}
