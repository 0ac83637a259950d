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

func TestMistakesLeadToTheRightHelp(t *testing.T) {
	require.Contains(t, succeed(t, "help"), "Usage: holdfast <command>")
	require.Contains(t, succeed(t, "help", "click"), "Usage: holdfast click")
	require.Contains(t, refuse(t, "Usage", "type", "e2", "-5"), "see holdfast type --help")
	require.Contains(t, refuse(t, "Usage", "clik"), "see holdfast --help")

	saved := tempFile(t, "page.html", "<button>Sort</button>")
	require.Contains(t, refuse(t, "NotFound", "select", "Sort", "--html", saved), "text=Sort")
	require.Contains(t, succeed(t, "select", "text=Sort", "--html", saved), "button")
	require.Equal(t, "matches: 0\n", holdfast(t, "test", "nav", "--html", saved).stdout)
	require.Contains(t, holdfast(t, "snapshot", "--root", "nav", "--html", saved).stderr, "nav matches nothing")
}

// FuzzArguments covers the arguments that we read ourselves.
func FuzzArguments(f *testing.F) {
	for _, seed := range []string{"localhost:3000/a", "example.com", "[::1]:80", "5s", "200", "9223372036854775807"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if address, err := addressOf(typed); err == nil {
			require.Regexp(t, `^(?i:https?:|file:|data:|about:blank$)`, address)
		}
		var d duration
		if d.UnmarshalText([]byte(typed)) == nil {
			require.Positive(t, d)
		}
	})
}
