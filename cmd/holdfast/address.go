package main

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

func isURL(text string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(text), "://")
	return strings.Contains(text, "://") && (scheme == "http" || scheme == "https" || scheme == "file")
}

// addressOf reads what a person would type into an address bar.
func addressOf(typed string) (string, error) {
	if isURL(typed) || typed == "about:blank" || strings.HasPrefix(typed, "data:") {
		return typed, nil
	}
	if _, err := os.Stat(typed); err == nil {
		path, err := filepath.Abs(typed)
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String(), err
	}
	address, err := url.Parse("https://" + typed)
	if err != nil || strings.Contains(typed, "://") {
		return "", errNoAddress(typed)
	}
	switch host := address.Hostname(); {
	case wire.IsLoopback(host):
		address.Scheme = "http"
	case !strings.Contains(strings.Trim(host, "."), ".") || strings.HasPrefix(filepath.Ext(host), ".htm"):
		return "", errNoAddress(typed)
	}
	return address.String(), nil
}

// withLocalScheme completes an address on this machine, where a file could be meant too. Any other
// stays as it is, so that a mistyped file name is not looked up on the network.
func withLocalScheme(typed string) string {
	address, err := url.Parse("http://" + typed)
	if _, missing := os.Stat(typed); missing != nil && err == nil && wire.IsLoopback(address.Hostname()) {
		return "http://" + typed
	}
	return typed
}

func errNoAddress(typed string) error {
	return fault.New(usage, "%s is neither a web address nor a file; write one such as https://example.com or ./page.html", typed)
}
