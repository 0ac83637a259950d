// Package address says what of a page's address may be kept or shown. It works on the text, because
// browsers allow more in an address than net/url does, and what stays must stay as it is written.
package address

import "strings"

// split returns an address's scheme with its "://", its host without a user, and the rest.
func split(address string) (scheme, host, rest string) {
	at := strings.Index(address, "://")
	if at < 0 || strings.ContainsAny(address[:at], "/?#") {
		return "", "", address
	}
	scheme, rest = address[:at+len("://")], address[at+len("://"):]
	end := strings.IndexAny(rest+"/", "/?#")
	return scheme, rest[strings.LastIndexByte(rest[:end], '@')+1 : end], rest[end:]
}

// Host returns the host, with any port.
func Host(address string) string {
	_, host, _ := split(address)
	return host
}

// Origin returns the scheme and the host.
func Origin(address string) string {
	scheme, host, _ := split(address)
	return scheme + host
}

// WithoutUser takes out the user name and password alone, so that the address leads where it did.
func WithoutUser(address string) string {
	scheme, host, rest := split(address)
	return scheme + host + rest
}

func isRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

// Place is an address without its scheme, query and fragment, though with a fragment that is a route.
func Place(address string) string {
	_, host, rest := split(address)
	rest, fragment, _ := strings.Cut(rest, "#")
	path, _, _ := strings.Cut(rest, "?")
	if route, _, _ := strings.Cut(fragment, "?"); isRoute(route) {
		return host + path + "#" + route
	}
	return strings.TrimSuffix(host+path, "/")
}

// SamePage reports whether a stored address and a tab's differ at most in their parameters and in
// the path segments that were not stored.
func SamePage(stored, current string) bool {
	before, now := strings.Split(Place(stored), "/"), strings.Split(Place(WithoutCredentials(current)), "/")
	if len(before) != len(now) {
		return false
	}
	for i, segment := range before {
		if segment != now[i] && segment != blank {
			return false
		}
	}
	return true
}
