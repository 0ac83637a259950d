package check

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Location is where a page is read from: a URL for the browser, or else a file of saved HTML.
type Location struct{ URL, File string }

// ParseBase reads the address that takes the place of each page's origin.
func ParseBase(written string) (*url.URL, error) {
	base, err := url.Parse(written)
	if err != nil || !isWeb(base) {
		return nil, fault.New(fault.InvalidPayload, "%q cannot be a base URL; write one such as http://localhost:3000", written)
	}
	return base, nil
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" }

// Locate returns where the page that an entry names is read from.
func (p *Pages) Locate(written string) (Location, error) {
	u, err := url.Parse(written)
	hasScheme := strings.Contains(written, ":") && filepath.VolumeName(written) == "" && (err != nil || u.Scheme != "")
	switch rooted := err == nil && strings.HasPrefix(written, "/") && (p.Base != nil || p.Saved != ""); {
	case !hasScheme && !rooted:
		return p.besideTheFile(written)
	case err != nil || hasScheme && !isWeb(u) && u.Scheme != "file":
		return Location{}, fault.New(cdp.LoadFailed, "%q is not the address of a page; start it with https://, http:// or file://", written)
	case p.Saved != "":
		return p.amongSaved(u)
	case p.Base != nil && u.Scheme != "file":
		u.Scheme, u.User, u.Host = p.Base.Scheme, p.Base.User, p.Base.Host
		if prefix := strings.TrimSuffix(p.Base.Path, "/"); !strings.HasPrefix(u.Path+"/", prefix+"/") {
			u.Path, u.RawPath = prefix+u.Path, strings.TrimSuffix(p.Base.EscapedPath(), "/")+u.EscapedPath()
		}
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return Location{URL: u.String()}, nil
}

func (p *Pages) besideTheFile(name string) (Location, error) {
	file := filepath.FromSlash(name)
	if !filepath.IsAbs(file) {
		file = filepath.Join(p.Dir, file)
	}
	if !isFile(file) {
		return Location{}, fault.New(cdp.LoadFailed, "there is no saved page %s; write a whole URL, or give --base-url for one that starts with /", file)
	}
	return Location{File: file}, nil
}

// amongSaved finds a URL's page as a static server would.
func (p *Pages) amongSaved(u *url.URL) (Location, error) {
	if isFile(p.Saved) {
		return Location{File: p.Saved}, nil
	}
	file := filepath.Join(p.Saved, filepath.FromSlash(path.Clean("/"+u.Path)))
	if u.RawQuery != "" {
		// Another query is another page. This is the name that wget gives it.
		file += "?" + strings.NewReplacer("/", "%2F", `\`, "%5C").Replace(u.RawQuery)
	}
	for _, name := range []string{file, file + ".html", filepath.Join(file, "index.html")} {
		if isFile(name) && filepath.Clean(p.Saved)+".html" != name {
			return Location{File: name}, nil
		}
	}
	return Location{}, fault.New(cdp.LoadFailed, "there is no saved page %s, with .html or /index.html after it; save the page there", file)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// samePage overlooks the redirects that lead to the same page: to https, to or from www, to a
// trailing slash or a file's ending, into a language's folder, and to another query or anchor. A
// fragment that starts with "/" is a route, and counts.
func samePage(asked, reached string) bool {
	identity := func(address string) string {
		u, err := url.Parse(address)
		if err != nil {
			return address
		}
		route, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
		if !strings.HasPrefix(route, "/") {
			route = ""
		}
		path := pageEnding.ReplaceAllString(languageFolder.ReplaceAllString(strings.ToLower(u.Path), "/"), "")
		return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.") + path + strings.TrimSuffix(route, "/")
	}
	return identity(asked) == identity(reached)
}

var (
	languageFolder = regexp.MustCompile(`^/[a-z]{2}([-_][a-z]{2})?(/|$)`)
	pageEnding     = regexp.MustCompile(`(/index)?(\.html?|/)?$`)
)
