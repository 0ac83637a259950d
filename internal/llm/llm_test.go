package llm

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Package server's tests put both SDKs before a mock of each API.
func FuzzArgumentsOfACall(f *testing.F) {
	f.Add(`{"selectors":[{"type":"css","value":"a"},{"type":"js","value":"b"}]}`)
	f.Add(`{"selectors":null}`)
	f.Fuzz(func(t *testing.T, arguments string) {
		selectors, err := reply{calls: []string{arguments}}.selectors()
		require.Equal(t, len(selectors) == 0, fault.Is(err, Failed))
		require.LessOrEqual(t, len(selectors), MaxSubmitted)
		for _, s := range selectors {
			require.True(t, s.WellFormed())
		}
	})
}
