package mock

import (
	"bytes"
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/keys"
	"github.com/holdfast-dev/holdfast/internal/llm"
	"github.com/holdfast-dev/holdfast/internal/server"
)

// Backend is the real server, on a loopback port of its own, with an empty store.
type Backend struct {
	URL   string
	Store *keys.Store
	// Stop shuts the server down and waits for it.
	Stop func()

	mu  sync.Mutex
	log bytes.Buffer
}

// NewBackend starts a server that lasts as long as the test.
func NewBackend(t testing.TB, config server.Config) *Backend {
	b := &Backend{}
	var err error
	b.Store, err = keys.Open(filepath.Join(t.TempDir(), "server.db"))
	require.NoError(t, err)
	config.Address, config.Store = "127.0.0.1:0", b.Store
	if config.Log == nil {
		config.Log = slog.New(slog.NewJSONHandler(b, nil))
	}
	ctx, cancel := context.WithCancel(context.Background())
	s, err := server.Listen(ctx, config)
	stopped := make(chan error, 1)
	if err != nil {
		cancel()
		t.Fatal(err)
	}
	go func() { stopped <- s.Serve(ctx) }()
	b.URL, b.Stop = s.URL(), sync.OnceFunc(func() {
		cancel()
		assert.NoError(t, <-stopped)
	})
	t.Cleanup(b.Stop)
	return b
}

// Key makes a key and returns its secret.
func (b *Backend) Key(t testing.TB, name string, allowance int) string {
	_, secret, err := b.Store.Create(name, allowance)
	require.NoError(t, err)
	return secret
}

func (b *Backend) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.log.Write(line)
}

// Log returns what the server has logged.
func (b *Backend) Log() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.log.String()
}

// Through returns the model as a provider's SDK reaches it.
func (m *Model) Through(t testing.TB, provider string) llm.Model {
	model, err := llm.New(llm.Config{Provider: provider, Name: "mock", URL: m.URL, Key: ModelKey})
	require.NoError(t, err)
	return model
}

// SignIn returns the settings under which a server takes the issuer's person.
func (i *Issuer) SignIn() server.SignIn {
	return server.SignIn{Issuer: i.URL, ClientID: ClientID, Allow: []string{"*@example.com"}}
}
