package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheTypeScriptTypesAreCurrent(t *testing.T) {
	written, err := os.ReadFile("../" + typesFile)
	require.NoError(t, err)
	require.Equal(t, typeScript(), string(written), "run: go run ./build types")
}
