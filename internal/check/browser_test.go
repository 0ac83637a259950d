package check_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/cdp"
	"github.com/holdfast-dev/holdfast/internal/check"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/rank"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

// shared is the one browser of these tests. TestMain ends it.
var (
	shared       *cdp.Browser
	launchShared = sync.OnceValue(func() (err error) {
		shared, err = cdp.Launch(context.Background(), cdp.Options{})
		return err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	if shared != nil {
		shared.Close()
	}
}

func livePages(t testing.TB, base string) *check.Pages {
	t.Helper()
	parsed, err := check.ParseBase(base)
	require.NoError(t, err)
	require.NoError(t, launchShared())
	return &check.Pages{Base: parsed, Timeout: time.Minute, Browser: func(context.Context) (*cdp.Browser, error) { return shared, nil }}
}

func TestLivePages(t *testing.T) {
	const account = `<h1>Account</h1><p>Your plan</p><button id=upgrade>Upgrade</button><p>Cancel at any time</p>`
	var changed atomic.Bool
	var loads atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, anonymous := r.Cookie("session")
		switch path := r.URL.Path; {
		case path == "/login":
			fmt.Fprint(w, `<h1>Welcome</h1><button id=go>Upgrade</button>`)
		case !changed.Load():
			fmt.Fprint(w, account)
		case path == "/same":
			loads.Add(1)
			fmt.Fprint(w, account)
		case path == "/private" && anonymous != nil:
			http.Redirect(w, r, "/login?state=s3cret", http.StatusFound)
		case path == "/private":
			fmt.Fprint(w, account)
		case path == "/scripted":
			fmt.Fprint(w, `<p>Wait</p><script>history.replaceState(null, "", "/login")</script>`)
		case path == "/late":
			fmt.Fprintf(w, `<p>Loading</p><script>onload = () => setTimeout(() => { document.body.innerHTML = %q }, 300)</script>`, account)
		case path == "/removed":
			fmt.Fprint(w, strings.Replace(account, "<button id=upgrade>Upgrade</button>", "", 1))
		default:
			http.Error(w, "<p>Sorry</p>", http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	options := check.Options{Pages: livePages(t, server.URL), Jobs: 2}
	wish := check.Wish{Entry: selectorfile.Entry{Name: "upgrade", URL: "https://shop.example/same", Selector: `internal:role=button[name="Upgrade"s]`}, Intent: rank.Element, Keep: true}
	recorded, _, err := check.Record(t.Context(), wish, options)
	require.NoError(t, err)
	changed.Store(true)
	standings := func(options check.Options, paths ...string) (all []engine.Standing) {
		var entries []selectorfile.Entry
		for _, path := range paths {
			recorded.URL = "https://shop.example" + path
			entries = append(entries, recorded)
		}
		report, err := check.Run(t.Context(), entries, options)
		require.NoError(t, err)
		for _, result := range report.Results {
			all = append(all, result.Status)
			assert.Nil(t, result.Repair, result.URL)
			assert.NotContains(t, fmt.Sprint(result.Error), "s3cret")
		}
		return all
	}

	assert.Equal(t, []engine.Standing{engine.Holds, engine.Gone, check.Unchecked, check.Unchecked, check.Unchecked, engine.Holds},
		standings(options, "/same", "/removed", "/private", "/scripted", "/down", "/same"))
	assert.EqualValues(t, 1, loads.Load())

	cookies := filepath.Join(t.TempDir(), "state.json")
	require.NoError(t, os.WriteFile(cookies, []byte("\uFEFF"+`{"cookies": [{"name": "session", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": -1, "sameSite": "Lax"}]}`), 0o600))
	options.Wait = time.Minute
	options.Pages.Cookies, err = check.ReadCookies(cookies)
	require.NoError(t, err)
	assert.Equal(t, []engine.Standing{engine.Holds, engine.Holds}, standings(options, "/private", "/late"))

	server.Close()
	options.Pages.Base.User = url.UserPassword("ada", "s3cret")
	assert.Equal(t, []engine.Standing{check.Unchecked}, standings(options, "/same"))
}

// catalogue is a page of about 1,000 elements with a style sheet and a script.
func catalogue(title string) string {
	var html strings.Builder
	fmt.Fprintf(&html, `<!doctype html><title>%s</title><link rel=stylesheet href=/site.css><script src=/site.js></script><nav><a href=/>Home</a></nav><main><h1>%[1]s</h1>`, title)
	for i := range 140 {
		fmt.Fprintf(&html, `<article class=card><h2><a href=/item/%d>Item %[1]d</a></h2><p>All about <b>item %[1]d</b>.</p><span class=price>$%[1]d</span><button>Add to cart</button></article>`, i)
	}
	return html.String()
}

// BenchmarkCheck reports, as check/load, the time to check 1,000 selectors on 50 local pages over
// the time to load those pages in the same tabs. The selectors are the best ones, as add records them.
func BenchmarkCheck(b *testing.B) {
	const pageCount, perPage, jobs = 50, 20, 4
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/site.css":
			w.Header().Set("Content-Type", "text/css")
			fmt.Fprint(w, `main { display: grid; grid-template-columns: repeat(4, 1fr) } .card { border: 1px solid; padding: 1em }`)
		case "/site.js":
			fmt.Fprint(w, `addEventListener("click", () => {})`)
		default:
			fmt.Fprint(w, catalogue("Catalogue"))
		}
	}))
	defer server.Close()
	options := check.Options{Pages: livePages(b, server.URL), Jobs: jobs}
	var entries []selectorfile.Entry
	for i := range perPage {
		part := []string{"a", "button", ".price", "h2"}[i%4]
		wish := check.Wish{Entry: selectorfile.Entry{URL: "/0", Selector: fmt.Sprintf("article:nth-of-type(%d) %s", 7*i+1, part)}}
		entry, _, err := check.Record(b.Context(), wish, options)
		require.NoError(b, err)
		for p := range pageCount {
			entry.URL = fmt.Sprintf("/%d", p)
			entries = append(entries, entry)
		}
	}
	var loading, checking time.Duration
	for b.Loop() {
		start := time.Now()
		var workers sync.WaitGroup
		for job := range jobs {
			workers.Go(func() {
				visitor := options.Pages.Visitor()
				defer visitor.Close()
				for p := job; p < pageCount; p += jobs {
					_, err := visitor.Open(b.Context(), check.Location{URL: fmt.Sprintf("%s/%d", server.URL, p)})
					assert.NoError(b, err)
				}
			})
		}
		workers.Wait()
		loading, start = loading+time.Since(start), time.Now()
		report, err := check.Run(b.Context(), entries, options)
		checking += time.Since(start)
		require.NoError(b, err)
		failed, unchecked := report.Count()
		require.Zero(b, failed+unchecked)
	}
	b.ReportMetric(loading.Seconds()/float64(b.N), "s/load")
	b.ReportMetric(checking.Seconds()/loading.Seconds(), "check/load")
}
