package act

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
)

// pickedTypes are the inputs whose keys depend on the browser's language, or that have none.
var pickedTypes = []string{"date", "time", "datetime-local", "month", "week", "color", "range"}

// Type replaces the content of a field with text, and with submit presses Enter in it.
func (a Actor) Type(ctx context.Context, find Finder, text string, submit bool) error {
	if err := a.Tab.Wake(ctx); err != nil {
		return err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return until(ctx, func() error {
		element, writable, err := a.enabled(ctx, find)
		if err != nil {
			return err
		}
		switch n := element.Node; {
		case n.Has("readonly"):
			return waiting(NotActionable, "the field is read-only")
		case slices.Contains(pickedTypes, n.InputType()):
			return a.assign(ctx, element, element, text)
		case !writable:
			return fault.New(NotActionable, "<%s> takes no text; type into a textbox, or click an option or a checkbox", n.Tag)
		case n.Tag == "input" && strings.ContainsAny(text, "\r\n"):
			return fault.New(NotActionable, "the field holds one line, and the text has a line break; to press Enter, use --submit")
		case n.InputType() == "number" && !isNumber(text):
			return fault.New(NotActionable, "the field takes a number; write one such as 12 or -0.5")
		case !fitsLength(n, text):
			return fault.New(NotActionable, "the field holds at most %s characters, and would drop the rest", n.Attr("maxlength"))
		}
		if err := a.focus(ctx, element); err != nil {
			return err
		}
		if err := a.afterPaint(ctx, element, find); err != nil {
			return err
		}
		strayed, err := a.guarded(ctx, element, func() error { return a.keys(ctx, text, submit) })
		if strayed {
			return fault.New(NotActionable, "the page moved the focus away, so the rest of the text was held back; take a new snapshot, and type into each field in turn")
		}
		return err
	})
}

// keys types over the field's content, which is selected.
func (a Actor) keys(ctx context.Context, text string, submit bool) (err error) {
	if text == "" {
		err = a.Tab.Press(ctx, cdp.Delete)
	} else {
		err = a.Tab.Type(ctx, text)
	}
	if err != nil || !submit {
		return err
	}
	return a.Tab.Press(ctx, cdp.Enter)
}

func (a Actor) focus(ctx context.Context, field page.Element) error {
	var focused bool
	if err := a.call(ctx, field, &focused, "focus"); err != nil || focused {
		return err
	}
	return waiting(NotActionable, "the field does not take the focus: it is inert, or behind a modal dialog")
}

// assign gives a field, or one of its options, a value as the browser's own picker would.
func (a Actor) assign(ctx context.Context, field, element page.Element, value string) error {
	if err := a.focus(ctx, field); err != nil {
		return err
	}
	var fits bool
	if err := a.call(ctx, element, &fits, "assign", value); err != nil {
		return err
	}
	if !fits {
		return fault.New(NotActionable, "a field of type %s does not take that text; write it as HTML does, such as 2030-12-31, 23:59 or #ff8800", element.Node.InputType())
	}
	a.settle(ctx)
	return nil
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return text == "" || err == nil && strings.Trim(text, "0123456789.eE+-") == ""
}

func fitsLength(n *dom.Node, text string) bool {
	most, err := strconv.Atoi(n.Attr("maxlength"))
	limited := err == nil && most >= 0 && (n.Tag == "textarea" || n.Tag == "input" && n.InputType() != "number")
	return !limited || len(utf16.Encode([]rune(text))) <= most
}
