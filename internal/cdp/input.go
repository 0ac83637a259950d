package cdp

import (
	"context"
	"unicode"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/holdfast-dev/holdfast/internal/page"
)

// keyByKey is the length up to which text is typed as keystrokes. Longer text goes in as a paste does.
const keyByKey = 200

// World returns the world of a frame that was entered through the tab's Port.
func (t *Tab) World(frame *page.Frame) *World {
	if frame.Parent == nil {
		return t.top
	}
	if inner := t.World(frame.Parent).inner[frame.Owner]; inner != nil {
		return inner
	}
	// The outer document has gone, and a world without a frame says so at every call.
	return &World{tab: t}
}

// Wake makes a tab in the background paint and take focus as if it were in front.
func (t *Tab) Wake(ctx context.Context) error {
	_, err := cdp.Call(ctx, t.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return err
}

// Hover moves the mouse to a point of the viewport.
func (t *Tab) Hover(ctx context.Context, x, y float64) error {
	_, err := cdp.Call(ctx, t.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: x, Y: y})
	return err
}

// Click presses and releases the left button there.
func (t *Tab) Click(ctx context.Context, x, y float64) error {
	event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMousePressed, X: x, Y: y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1}
	if _, err := cdp.Call(ctx, t.session, input.DispatchMouseEvent, event); err != nil {
		return err
	}
	event.Type, event.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	_, err := cdp.Call(ctx, t.session, input.DispatchMouseEvent, event)
	return err
}

// Keys for Press.
const (
	Enter  = '\r'
	Delete = '\x7f'
)

// Press presses and releases a key of a US keyboard.
func (t *Tab) Press(ctx context.Context, key rune) error {
	for _, event := range kb.Encode(key) {
		if _, err := cdp.Call(ctx, t.session, input.DispatchKeyEvent, *event); err != nil {
			return err
		}
	}
	return nil
}

// Type enters text where the focus is. A tab or a line break in it is a character, never a key.
func (t *Tab) Type(ctx context.Context, text string) (err error) {
	insert := func(text string) error {
		_, err := cdp.Call(ctx, t.session, input.InsertText, input.InsertTextParams{Text: text})
		return err
	}
	if len(text) > keyByKey {
		return insert(text)
	}
	for _, r := range text {
		if r < unicode.MaxASCII && unicode.IsPrint(r) {
			err = t.Press(ctx, r)
		} else {
			err = insert(string(r))
		}
		if err != nil {
			break
		}
	}
	return err
}
