package main

import (
	"context"
	"fmt"
	"io"

	"github.com/holdfast-dev/holdfast/internal/act"
	"github.com/holdfast-dev/holdfast/internal/cdp"
)

// Aimed holds what every action takes.
type Aimed struct {
	Target string `arg:"" json:"target" help:"A ref such as e3, a test id as testid:ID, or a CSS, XPath or Playwright selector."`
	Within string `placeholder:"TARGET" json:"within,omitempty" help:"An element that must contain the target. A selector is searched inside it; a ref is only checked."`
	Live   `embed:""`
}

// Answering holds the flag of the actions that may raise a dialog.
type Answering struct {
	Accept bool `json:"accept,omitempty" help:"Accept a confirm or prompt dialog, which is otherwise dismissed."`
}

type clickInput struct {
	Aimed     `embed:""`
	Answering `embed:""`
}

type typeInput struct {
	Aimed     `embed:""`
	Text      string `arg:"" json:"text" help:"What the field is to hold."`
	Submit    bool   `json:"submit,omitempty" help:"Press Enter afterwards."`
	Answering `embed:""`
}

type waitInput struct {
	Aimed `embed:""`
	Gone  bool `json:"gone,omitempty" help:"Wait until it is hidden or has left the page instead."`
}

// acted is the result of an action that reads nothing.
type acted struct {
	Target string `json:"target"`
	cdp.Aftermath
}

type shownText struct {
	Text string `json:"text"`
}

var clickOperation = operation[clickInput, acted]{
	name: "click", summary: "Click an element with the mouse.",
	details:  "It waits until the element is visible, enabled, still and not covered. Clicking an option of a select chooses it.",
	examples: []string{"click e3", "click testid:delete --within e7", `click "form > button" --timeout 5s`},
	run: func(ctx context.Context, e *env, in clickInput) (acted, error) {
		return in.perform(ctx, e, in.Accept, func(ctx context.Context, a act.Actor, find act.Finder) error { return a.Click(ctx, find) })
	},
	text: report("clicked"),
}

var typeOperation = operation[typeInput, acted]{
	name: "type", summary: "Replace a field's content by typing.",
	details:  "It waits until the field is visible, enabled and writable.",
	examples: []string{`type e2 "green tea" --submit`, `type "#note" ""`, "type e4 -- -5"},
	run: func(ctx context.Context, e *env, in typeInput) (acted, error) {
		return in.perform(ctx, e, in.Accept, func(ctx context.Context, a act.Actor, find act.Finder) error {
			return a.Type(ctx, find, in.Text, in.Submit)
		})
	},
	text: report("typed into"),
}

var waitOperation = operation[waitInput, acted]{
	name: "wait", summary: "Wait until an element is visible.", readOnly: true,
	examples: []string{"wait testid:receipt --timeout 30s", "wait .spinner --gone"},
	run: func(ctx context.Context, e *env, in waitInput) (acted, error) {
		return in.perform(ctx, e, false, func(ctx context.Context, _ act.Actor, find act.Finder) error {
			if in.Gone {
				return act.WaitGone(ctx, find)
			}
			return act.Wait(ctx, find)
		})
	},
	text: report("waited for"),
}

var textOperation = operation[Aimed, shownText]{
	name: "text", summary: "Print the text that an element shows.", readOnly: true,
	details:  "It waits until the element is visible. What was typed into a field is never read.",
	examples: []string{"text e5", "text .price --within e7"},
	run: func(ctx context.Context, e *env, in Aimed) (out shownText, err error) {
		_, err = in.perform(ctx, e, false, func(ctx context.Context, _ act.Actor, find act.Finder) (err error) {
			out.Text, err = act.Text(ctx, find)
			return err
		})
		return out, err
	},
	text: func(w io.Writer, out shownText) { fmt.Fprintln(w, out.Text) },
}

// perform runs an action on the target, all under the one deadline.
func (in Aimed) perform(ctx context.Context, e *env, accept bool, action func(context.Context, act.Actor, act.Finder) error) (acted, error) {
	ctx, cancel := in.Timeout.limit(ctx)
	defer cancel()
	s, err := e.live(ctx, in.Live, in.Target, in.Within)
	if err != nil {
		return acted{}, err
	}
	stop := s.Tab.Watch(accept)
	err = action(ctx, s.Actor, s.Target(in.Target, in.Within))
	return acted{in.Target, stop()}, err
}

func report(verb string) func(io.Writer, acted) {
	return func(w io.Writer, out acted) {
		fmt.Fprintln(w, verb, out.Target)
		for _, dialog := range out.Dialogs {
			answer := "dismissed"
			if dialog.Accepted {
				answer = "accepted"
			}
			fmt.Fprintf(w, "%s the %s dialog %q\n", answer, dialog.Kind, dialog.Message)
		}
		for _, address := range out.Opened {
			fmt.Fprintf(w, "the page opened %s in another tab; to go there, pass --tab with a part of its URL\n", address)
		}
		if out.Loading != "" {
			fmt.Fprintf(w, "the tab still waits for %s; wait for something on that page, or run open to leave it\n", out.Loading)
		}
		if out.Failed != "" {
			fmt.Fprintf(w, "%s did not load, and the tab shows the browser's error page\n", out.Failed)
		}
	}
}
