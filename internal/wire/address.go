package wire

import (
	"net/netip"
	"net/url"
	"strings"
)

// IsLoopback reports whether a host name or address, without a port, can only mean this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// SecureURL parses an address that credentials may be sent to: https, or http on this machine.
func SecureURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "https" && parsed.Scheme != "http":
		return nil, invalid("%q is not a web address; write one such as https://holdfast.example.com or http://localhost:8787", address)
	case parsed.User != nil:
		return nil, invalid("the address holds a user name or password; leave it out")
	case parsed.Scheme == "http" && !IsLoopback(parsed.Hostname()):
		return nil, invalid("%s is not encrypted; use https, or http on localhost only", address)
	default:
		return parsed, nil
	}
}
