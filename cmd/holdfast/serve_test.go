package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/wire"
)

func TestKeysWorkWhileTheServerRuns(t *testing.T) {
	t.Setenv("HOLDFAST_DATA", filepath.Join(t.TempDir(), "server.db"))
	ctx, interrupt := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	exited := make(chan int)
	go func() {
		code := run(ctx, []string{"serve", "--json", "--listen", "127.0.0.1:0"}, nil, stdout, io.Discard)
		stdout.Close()
		exited <- code
	}()
	var listening struct{ URL string }
	require.NoError(t, json.NewDecoder(output).Decode(&listening))
	keys := func(args ...string) string {
		var out bytes.Buffer
		require.Equal(t, exitOK, run(ctx, append([]string{"keys"}, args...), nil, &out, io.Discard))
		return strings.TrimSpace(out.String())
	}
	status := func(key string) int {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, listening.URL+wire.UsagePath, nil)
		request.Header.Set(wire.KeyHeader, key)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}

	assert.Equal(t, http.StatusOK, status(""))
	key := keys("create", "ci", "--allowance", "5")
	assert.Equal(t, http.StatusUnauthorized, status(""))
	assert.Equal(t, http.StatusOK, status(key))
	assert.Regexp(t, `ci +0 +5 .* live`, keys("list"))
	keys("revoke", "ci")
	assert.Equal(t, http.StatusUnauthorized, status(key))
	interrupt()
	assert.Equal(t, exitOK, <-exited)
}

func TestServeExplainsBadFlags(t *testing.T) {
	t.Setenv("HOLDFAST_DATA", filepath.Join(t.TempDir(), "server.db"))
	t.Setenv("HOLDFAST_MODEL_KEY", "made-up")
	for flags, advice := range map[string]string{
		"--listen 8787":                  "HOST:PORT",
		"--listen :0":                    "holdfast keys create",
		"--model mock":                   "anthropic:NAME",
		"--model-url http://localhost:1": "needs --model",
		"--model openai:mock --model-url http://model.invalid": "not encrypted",
		"--oidc-issuer http://localhost:1":                     "--oidc-allow",
	} {
		var stderr bytes.Buffer
		assert.NotEqual(t, exitOK, run(t.Context(), strings.Fields("serve "+flags), nil, io.Discard, &stderr), flags)
		assert.Contains(t, stderr.String(), advice, flags)
	}
}
