package harness

import (
	"fmt"
	"strings"
)

// InFrames runs a JavaScript function in the extension's world of each frame, and returns its results.
func InFrames[T any](s *Site, function string, args ...any) []T {
	s.Helper()
	return Eval[[]T](Control(s), `chrome.scripting.executeScript({target: {tabId: %s, allFrames: true}, args: %s, func: `+function+`})
		.then(all => all.map(frame => frame.result))`, s.ID, append([]any{}, args...))
}

// Part is an element of the overlay.
type Part struct {
	Text string
	// Point is its middle, in its own frame.
	Point
	Width, Height float64
}

// Overlay returns the overlay's elements that match a CSS selector, in all frames.
func (s *Site) Overlay(selector string) (parts []Part) {
	s.Helper()
	for _, found := range InFrames[[]Part](s, `selector => [...document.documentElement.children]
		.flatMap(host => [...(chrome.dom ? chrome.dom.openOrClosedShadowRoot(host) : host.openOrClosedShadowRoot)?.querySelectorAll(selector) ?? []])
		.map(e => ({Text: e.textContent, Width: e.getBoundingClientRect().width, Height: e.getBoundingClientRect().height, ...`+Middle+`(e)}))`, selector) {
		parts = append(parts, found...)
	}
	return parts
}

// Shows waits for an element of the overlay that contains a text.
func (s *Site) Shows(selector, text string) (found Part) {
	s.Helper()
	Until(s, fmt.Sprintf("%q in the overlay's %s", text, selector), func() (any, bool) {
		for _, part := range s.Overlay(selector) {
			if found = part; strings.Contains(part.Text, text) {
				return nil, true
			}
		}
		return s.Overlay(".bar, .label"), false
	})
	return found
}

// Counts waits until this many elements of the overlay match.
func (s *Site) Counts(selector string, want int) {
	s.Helper()
	Until(s, fmt.Sprint(want, " of ", selector), func() (any, bool) {
		parts := s.Overlay(selector)
		return parts, len(parts) == want
	})
}

// Use clicks a button of the toolbar.
func (s *Site) Use(label string) {
	s.Helper()
	s.Click(s.Shows("button", label).Point)
}
