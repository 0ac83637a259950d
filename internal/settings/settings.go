// Package settings holds the choices that the engine honours in every interface.
package settings

import (
	"slices"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selector"
)

// Settings steers which anchors selectors may use. The zero value is the default.
type Settings struct {
	// TestIDAttributes replaces the usual test-id attributes; earlier ones win.
	TestIDAttributes []string `json:"testIdAttributes,omitempty"`
	// NeverAttributes names attributes, "id" and "class" included, that no selector may use.
	NeverAttributes []string `json:"neverAttributes,omitempty"`
	// NeverPatterns bars the ids, classes, values and texts that they match in whole.
	// In both lists "*" stands for any run of characters.
	NeverPatterns []string `json:"neverPatterns,omitempty"`
	// NoText bars everything that a translation would change.
	NoText bool `json:"noText,omitempty"`
}

var usualTestIDs = []string{
	"data-testid", "data-test-id", "data-test", "data-cy", "data-qa", "data-e2e", "data-pw", "data-automation-id", "data-test-selector",
}

// TestIDs returns the attributes that count as test ids, best first.
func (s *Settings) TestIDs() []string {
	if len(s.TestIDAttributes) > 0 {
		return s.TestIDAttributes
	}
	return usualTestIDs
}

// Validate refuses entries that could never take effect.
func (s *Settings) Validate() error {
	for _, name := range slices.Concat(s.TestIDAttributes, s.NeverAttributes) {
		if name == "" || strings.ContainsAny(name, " \t\r\n\"'=[]") || name != strings.ToLower(name) {
			return fault.New(fault.InvalidPayload, "%q is not an attribute name; write one in lower case, such as data-qa", name)
		}
	}
	if slices.Contains(s.NeverPatterns, "") {
		return fault.New(fault.InvalidPayload, "a pattern never to use is empty; write one such as css-*")
	}
	return nil
}

// IsTextAttribute reports whether the attribute may hold words that people read.
func IsTextAttribute(name string) bool {
	return selector.IsWorded(name) || name == "value" || name == "summary" || name == "aria-description"
}

// AllowsAttribute reports whether selectors may use the attribute at all.
func (s *Settings) AllowsAttribute(name string) bool {
	return !matchesAny(s.NeverAttributes, name) && (!s.NoText || !IsTextAttribute(name))
}

// AllowsValue reports whether selectors may use this id, class, value or text, or a part of it.
func (s *Settings) AllowsValue(value string) bool {
	return !strings.Contains(value, dom.Withheld) && !matchesAny(s.NeverPatterns, value)
}

// Allows reports whether a selector may contain the predicate.
func (s *Settings) Allows(pred selector.Pred) bool {
	switch pred.Kind {
	case selector.Class:
		return s.AllowsAttribute("class") && s.AllowsValue(pred.Value)
	case selector.Attr:
		return s.AllowsAttribute(pred.Name) && (pred.Op == selector.Exists || s.AllowsValue(pred.Value))
	case selector.Text, selector.HasText, selector.Wording, selector.Label, selector.Role:
		return pred.Op == selector.Exists || !s.NoText && s.AllowsValue(pred.Value)
	default:
		return true
	}
}

// AllowsSelector reports whether every predicate of the selector is allowed.
func (s *Settings) AllowsSelector(sel selector.Selector) bool {
	allowed := true
	for _, path := range sel.Paths() {
		selector.Walk(path, func(pred *selector.Pred) { allowed = allowed && s.Allows(*pred) })
	}
	return allowed
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Matches(pattern, text) })
}

// Matches reports whether the whole text fits a pattern in which "*" is any run of characters.
func Matches(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == text
	}
	rest, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
