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
