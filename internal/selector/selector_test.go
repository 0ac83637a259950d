package selector_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/selector"
)

func classes(s selector.Selector) []string {
	var all []string
	for _, path := range s.Paths() {
		selector.Walk(path, func(pred *selector.Pred) {
			if pred.Kind == selector.Class {
				all = append(all, pred.Value)
			}
		})
	}
	return all
}

func TestRewriteReachesEveryPredicateAndLeavesTheOriginal(t *testing.T) {
	s := selector.Of(selector.Any(selector.WithClass("a"), selector.Having(selector.Any(selector.WithClass("b")))))
	s.Or = [][]selector.Step{{selector.Any(selector.WithClass("c"))}}
	rewritten := s.Rewrite(func(pred selector.Pred) selector.Pred {
		pred.Value += "!"
		return pred
	})
	assert.Equal(t, []string{"a!", "b!", "c!"}, classes(rewritten))
	assert.Equal(t, []string{"a", "b", "c"}, classes(s))
}

func TestStepsMadeFromOneDoNotSharePredicates(t *testing.T) {
	base := selector.Step{Preds: make([]selector.Pred, 0, 4)}
	a, b := base.With(selector.WithClass("a")), base.With(selector.WithClass("b"))
	assert.Equal(t, []string{"a", "b"}, classes(selector.Of(a, b)))
}
