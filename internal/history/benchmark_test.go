package history_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/history"
)

func BenchmarkFullHistory(b *testing.B) {
	entries := make([]history.Entry, history.Kept)
	for n := range entries {
		entries[n] = entry(n, "")
	}
	store, memory := filled(b, entries...)
	b.Run("first list", func(b *testing.B) {
		for b.Loop() {
			_, err := history.New(memory).List(b.Context())
			require.NoError(b, err)
		}
	})
	b.Run("add", func(b *testing.B) {
		for n := history.Kept; b.Loop(); n++ {
			require.NoError(b, store.Add(b.Context(), entry(n, "")))
		}
	})
}
