package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

// rig holds what rows share. Each part starts when a row first needs it.
type rig struct {
	dist, scratch string
	runs          int
	site          *httptest.Server
	// life outlasts the rows.
	life    context.Context
	closers []func()

	served  sync.Map
	engines map[shop]*engine.Engine

	browser  func() (*browser, error)
	tools    func() (*mcp.ClientSession, error)
	backend  func() (string, error)
	marathon func() (*marathon, error)
}

func newRig(ctx context.Context, dist string, runs int) (r *rig, err error) {
	r = &rig{runs: runs, life: ctx, engines: map[shop]*engine.Engine{}}
	if r.dist, err = filepath.Abs(dist); err != nil {
		return nil, err
	}
	if r.scratch, err = os.MkdirTemp("", "holdfast-bench"); err != nil {
		return nil, err
	}
	r.site = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if serve, ok := r.served.Load(request.URL.Path); ok {
			serve.(func(http.ResponseWriter))(w)
		}
	}))
	r.closers = []func(){func() { os.RemoveAll(r.scratch) }, r.site.Close}
	r.browser, r.tools, r.backend = sync.OnceValues(r.launch), sync.OnceValues(r.startTools), sync.OnceValues(r.startBackend)
	r.marathon = sync.OnceValues(r.runMarathon)
	return r, nil
}

func (r *rig) close() {
	for _, end := range slices.Backward(r.closers) {
		end()
	}
}

func (s shop) fileName() string {
	return fmt.Sprintf("shop-%d-%t-%t-%t.html", s.size, s.listOnly, s.earlier, s.strict)
}

// url serves a page from now on.
func (r *rig) url(page shop) string {
	path := "/" + page.fileName()
	if _, ok := r.served.Load(path); !ok {
		html := page.html()
		r.served.Store(path, func(w http.ResponseWriter) {
			if page.strict {
				w.Header().Set("Content-Security-Policy", "script-src 'self'")
			}
			_, _ = io.WriteString(w, html) // a browser that hangs up fails the row
		})
	}
	return r.site.URL + path
}

// file writes a scratch file, and returns its path.
func (r *rig) file(name, content string) (string, error) {
	path := filepath.Join(r.scratch, name)
	return path, os.WriteFile(path, []byte(content), 0o600)
}

// engine returns an engine in this process, which prepares the input of other rows.
func (r *rig) engine(page shop) (*engine.Engine, error) {
	if r.engines[page] == nil {
		parsed, err := saved.ParseString(page.html())
		if err != nil {
			return nil, err
		}
		// A large index that is kept would slow this process's collector, beside what is being timed.
		r.engines = map[shop]*engine.Engine{page: engine.New(parsed)}
	}
	return r.engines[page], nil
}
