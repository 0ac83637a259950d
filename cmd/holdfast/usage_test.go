package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestASmallNumberNeedsItsUnit(t *testing.T) {
	require.Contains(t, refuse(t, "Usage", "extract", "recipe.json", "--delay", "2"), "write 2s or 2ms")
	for written, want := range map[string]time.Duration{"5000": 5 * time.Second, "5s": 5 * time.Second, "5ms": 5 * time.Millisecond} {
		var got duration
		require.NoError(t, got.UnmarshalText([]byte(written)))
		require.Equal(t, want, time.Duration(got))
	}
}
