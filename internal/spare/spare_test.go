package spare_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/spare"
)

func TestOnlyTheFirstWaitRunsTheWork(t *testing.T) {
	runs := 0
	ctx := spare.Offer(t.Context(), func() { runs++ })
	spare.Use(t.Context())
	assert.Equal(t, 0, runs)
	spare.Use(ctx)
	spare.Use(ctx)
	assert.Equal(t, 1, runs)
}
