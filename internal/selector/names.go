package selector

import (
	"slices"
	"strings"
)

// HasCamelCase reports whether the step names a tag or an attribute with capitals, as SVG has
// them. Libraries that lower every name miss those.
func (s Step) HasCamelCase() bool {
	return s.Tag != strings.ToLower(s.Tag) || slices.ContainsFunc(s.Preds, func(pred Pred) bool {
		return pred.Name != strings.ToLower(pred.Name) || slices.ContainsFunc(pred.Sub, Step.HasCamelCase)
	})
}

// IsWorded reports whether an attribute holds words for people rather than a name for programs.
func IsWorded(attribute string) bool {
	return attribute == "aria-label" || attribute == "title" || attribute == "alt" || attribute == "placeholder" || attribute == "label"
}

// IsAddress reports whether an attribute holds a URL.
func IsAddress(attribute string) bool {
	return attribute == "href" || attribute == "src" || attribute == "action"
}
