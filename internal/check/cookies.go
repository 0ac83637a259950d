package check

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"

	"github.com/chromedp/cdproto/network"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// savedCookie is a cookie as Playwright, Puppeteer and Selenium save it. Its expiry is left to the
// server, which knows better whether a session still holds.
type savedCookie struct {
	Name, Value, URL, Domain, Path, SameSite string
	Secure, HTTPOnly                         bool
}

var sameSites = map[string]network.CookieSameSite{
	"strict": network.CookieSameSiteStrict, "lax": network.CookieSameSiteLax, "none": network.CookieSameSiteNone,
}

// ReadCookies reads a JSON list of cookies, or Playwright's storage state, which holds one.
func ReadCookies(path string) ([]*network.CookieParam, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New(fault.InvalidPayload, "the cookies cannot be read: %v", err)
	}
	var state struct{ Cookies []savedCookie }
	var into any = &state
	if data = bytes.TrimLeft(data, "\uFEFF \t\r\n"); bytes.HasPrefix(data, []byte("[")) {
		into = &state.Cookies
	}
	// The decoder's complaint would quote from a file of secrets.
	if json.Unmarshal(data, into) != nil || len(state.Cookies) == 0 {
		return nil, fault.New(fault.InvalidPayload, "%s holds no cookies; give a JSON list of them, or the file that Playwright's storageState writes", path)
	}
	cookies := make([]*network.CookieParam, len(state.Cookies))
	for i, c := range state.Cookies {
		if c.URL == "" && c.Domain == "" {
			return nil, fault.New(fault.InvalidPayload, "cookie %d in %s has neither a domain nor a url; add one", i+1, path)
		}
		cookies[i] = &network.CookieParam{
			Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
			SameSite: sameSites[strings.ToLower(c.SameSite)],
		}
	}
	return cookies, nil
}
