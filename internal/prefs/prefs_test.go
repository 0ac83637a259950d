package prefs_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/prefs"
	"github.com/holdfast-dev/holdfast/internal/settings"
	"github.com/holdfast-dev/holdfast/internal/stored"
	"github.com/holdfast-dev/holdfast/internal/stored/storedtest"
)

func chooseCypress(p *prefs.Prefs) { p.Tool = "cypress" }

func TestChoicesLastAndAreReadOnce(t *testing.T) {
	memory := storedtest.New()
	require.NoError(t, prefs.New(memory).Update(t.Context(), chooseCypress))
	memory.Reads = 0
	store := prefs.New(memory)
	for range 3 {
		got, err := store.Get(t.Context())
		require.NoError(t, err)
		assert.Equal(t, "cypress", got.Tool)
	}
	assert.Equal(t, 1, memory.Reads)
}

func TestARefusedChangeChangesNothing(t *testing.T) {
	memory := storedtest.New()
	store := prefs.New(memory)
	for cause, change := range map[string]func(*prefs.Prefs){
		"watir":          func(p *prefs.Prefs) { p.Tool = "watir" },
		"intent":         func(p *prefs.Prefs) { p.Intent = "any" },
		"mode":           func(p *prefs.Prefs) { p.LastMode = "both" },
		"listed twice":   func(p *prefs.Prefs) { p.Sites = []prefs.Site{{Host: "a.test"}, {Host: "a.test"}} },
		"not a site":     func(p *prefs.Prefs) { p.Sites = []prefs.Site{{Host: "a b"}} },
		"attribute name": func(p *prefs.Prefs) { p.Settings.NeverAttributes = []string{"[id]"} },
	} {
		require.ErrorContains(t, store.Update(t.Context(), change), cause)
	}
	memory.Refusal = errors.New("full")
	require.ErrorIs(t, store.Update(t.Context(), chooseCypress), memory.Refusal)
	got, err := store.Get(t.Context())
	require.NoError(t, err)
	assert.Equal(t, prefs.Default(), got)
	assert.Empty(t, memory.Items)
}

func TestUnreadablePreferencesAreNeverOverwritten(t *testing.T) {
	for data, name := range map[string]fault.Name{`{"version":2,"tool":7}`: stored.Newer, `{"version":1,"tool":7}`: stored.Damaged, `"x"`: stored.Damaged} {
		memory := storedtest.New()
		memory.Items["prefs"] = json.RawMessage(data)
		store := prefs.New(memory)
		got, err := store.Get(t.Context())
		assert.Equal(t, prefs.Default(), got)
		assert.True(t, fault.Is(err, name), err)
		require.Error(t, store.Update(t.Context(), chooseCypress))
		assert.JSONEq(t, data, string(memory.Items["prefs"]))

		if err := store.Recover(t.Context()); name == stored.Newer {
			require.Error(t, err)
			assert.Len(t, memory.Items, 1)
		} else {
			require.NoError(t, store.Update(t.Context(), chooseCypress))
			assert.JSONEq(t, data, string(memory.Items["prefs.damaged.1"]))
		}
	}
}

func TestHost(t *testing.T) {
	for typed, want := range map[string]string{
		" Example.com ": "example.com", "https://ann:pw@shop.example.com/cart?x=1": "shop.example.com", "*.example.com": "example.com",
		"localhost:3000/": "localhost:3000", "[::1]:80": "[::1]:80", "": "", "a.test, b.test": "", "a*.test": "", "bücher.test": "",
	} {
		got, err := prefs.Host(typed)
		assert.Equal(t, want, got, typed)
		assert.Equal(t, want == "", err != nil, typed)
	}
}

func TestSettingsFor(t *testing.T) {
	ids := func(name string) settings.Settings {
		return settings.Settings{TestIDAttributes: []string{name}, NeverPatterns: []string{name}}
	}
	p := prefs.Prefs{Settings: ids("all"), Sites: []prefs.Site{
		{"shop.example.com", ids("shop")}, {"example.com", ids("site")}, {"localhost:3000", ids("dev")}, {"safe.test:443", ids("tls")},
	}}
	for address, want := range map[string][]string{
		"https://example.com/100%":       {"all", "site"},
		"https://shop.example.com:8443/": {"all", "site", "shop"},
		"https://notexample.com/":        {"all"},
		"https://a.test/example.com":     {"all"},
		"http://localhost:3000/":         {"all", "dev"},
		"http://localhost:4000/":         {"all"},
		"https://safe.test/":             {"all", "tls"},
		"file:///a.html":                 {"all"},
	} {
		assert.Equal(t, settings.Settings{TestIDAttributes: want[len(want)-1:], NeverPatterns: want}, p.SettingsFor(address), address)
	}
}
