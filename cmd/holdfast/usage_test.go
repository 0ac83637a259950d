package main

import (
	"strings"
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

func TestALocalAddressNeedsNoScheme(t *testing.T) {
	t.Chdir(t.TempDir())
	site := servePages(t, map[string]string{"/list": "<li>Tea"})
	bare, recipe := strings.TrimPrefix(site, "http://"), itemRecipe(t, "")
	require.Equal(t, "Tea", csvItems(succeed(t, "extract", recipe, bare+"/list")))
	require.Equal(t, site+"/list", succeedAs[addOutput](t, "add", "tea", bare+"/list", "li").URL)
	require.Equal(t, "1 of 1 hold", succeed(t, "check", "--base-url", bare))
	require.Contains(t, refuse(t, "Unreadable", "extract", recipe, "absent.html"), "start a web address with https://")
}
