package cdp_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/page"
)

func TestALivePage(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/inner" {
			fmt.Fprintf(w, `<b>%s</b>`, r.Host)
			return
		}
		fmt.Fprintf(w, `<title>Top</title><p>%s</p><iframe id=near src=/inner></iframe><iframe id=far src="//%s/inner"></iframe>
			<x-a><template shadowrootmode=closed><i></i></template></x-a>%s<x-b><template shadowrootmode=closed></template></x-b>`,
			r.Header.Get("Cookie"), strings.Replace(r.Host, "127.0.0.1", "localhost", 1), strings.Repeat("<div>", 200))
	}))
	defer site.Close()
	ctx := t.Context()
	browser, err := cdp.Launch(ctx, cdp.Options{})
	require.NoError(t, err)
	defer browser.Close()
	tab, err := browser.NewTab(ctx, cdp.TabOptions{Private: true, Cookies: []*network.CookieParam{{Name: "who", Value: "me", URL: site.URL}}})
	require.NoError(t, err)
	defer tab.Close()
	document, err := tab.Navigate(ctx, site.URL)
	require.NoError(t, err)
	require.Equal(t, cdp.Document{URL: site.URL + "/", Title: "Top", Status: http.StatusOK}, document)
	top := page.Top(tab.Port())
	find := func(selector string, frames ...string) page.Element {
		found, err := top.Resolve(ctx, page.Pick{Selector: selector, Frames: frames})
		require.NoError(t, err)
		return found[0]
	}

	t.Run("cookies are sent", func(t *testing.T) { require.Equal(t, "who=me", find("p").Node.Text()) })
	t.Run("frames are entered, in and out of process", func(t *testing.T) {
		require.Contains(t, find("b", "#near").Node.Text(), "127.0.0.1")
		require.Contains(t, find("b", "#far").Node.Text(), "localhost")
	})
	t.Run("closed roots are refused at any depth", func(t *testing.T) {
		for _, host := range []string{"x-a", "x-b"} {
			_, err := top.Resolve(ctx, page.Pick{Path: append(find(host).Path(), page.Shadow, 0)})
			require.True(t, fault.Is(err, fault.Unreachable), err)
		}
	})
	t.Run("a handle outlives the session and dies with the document", func(t *testing.T) {
		first, err := browser.Tab(ctx, tab.ID())
		require.NoError(t, err)
		found, err := page.Top(first.Port()).Resolve(ctx, page.Pick{Selector: "b", Frames: []string{"#far"}})
		require.NoError(t, err)
		handle := page.Pick{Element: found[0].Handle()}
		first.Close()

		second, err := browser.Tab(ctx, tab.ID())
		require.NoError(t, err)
		defer second.Close()
		again := page.Top(second.Port())
		_, err = again.Resolve(ctx, handle)
		require.NoError(t, err)
		_, err = tab.Navigate(ctx, site.URL)
		require.NoError(t, err)
		_, err = again.Resolve(ctx, handle)
		require.True(t, fault.Is(err, fault.Stale), err)
	})
	t.Run("a page that does not load says so", func(t *testing.T) {
		_, err := tab.Navigate(ctx, deadAddress(t))
		require.True(t, fault.Is(err, cdp.LoadFailed), err)
	})
}

func deadAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return "http://" + listener.Addr().String()
}

func TestADeadEndpoint(t *testing.T) {
	_, err := cdp.Attach(t.Context(), deadAddress(t))
	require.True(t, fault.Is(err, cdp.NoConnection), err)
}
