package server_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/mock"
	"github.com/holdfast-dev/holdfast/internal/server"
	"github.com/holdfast-dev/holdfast/internal/wire"
)

// catalogue returns a page of about that many characters, with so many prices marked.
func catalogue(length, marked int) string {
	var page strings.Builder
	page.WriteString(`<main id="catalogue"><h1>Products</h1><ul class="grid">`)
	for i := 0; page.Len() < length; i++ {
		mark := ""
		if place := i - 9; place >= 1 && place <= marked {
			mark = fmt.Sprintf(` element_id="el-%d"`, place)
		}
		fmt.Fprintf(&page, `<li class="card"><a href="/p/%d"><img alt="" src="/%[1]d.png"><h2>Product %[1]d</h2></a>`+
			`<span class="price"%s>%[1]d.99</span><button>Add</button></li>`, i, mark)
	}
	return page.String() + "</ul></main>"
}

func quietBackend(b *testing.B, rate int) *mock.Backend {
	return mock.NewBackend(b, server.Config{Rate: rate, Log: slog.New(slog.DiscardHandler)})
}

// BenchmarkTurn times each turn of a run on a view of the largest size, over HTTP, with its write to disk.
func BenchmarkTurn(b *testing.B) {
	url := quietBackend(b, 0).URL
	for marked, mode := range []string{"single", "list"} {
		f := newForge(b, mode, catalogue(250_000, marked+1), "")
		for _, name := range []string{"first", "last"} {
			body, _ := json.Marshal(f.state)
			session := strings.Index(string(body), `"sessionId":"`) + len(`"sessionId":"`)
			b.Run(mode+"/"+name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					copy(body[session:], fmt.Sprintf("%07d", i))
					require.Equal(b, http.StatusOK, post(b, url+wire.CreatePath, body).status)
				}
			})
			_, err := f.turn(b.Context(), url)
			require.NoError(b, err)
		}
	}
}

// BenchmarkClients has 200 clients, each with a key, make whole runs for 30 seconds. It fails if a
// turn does, if a usage count is off, or if the live heap grows after the first third.
func BenchmarkClients(b *testing.B) {
	const clients, third = 200, 10 * time.Second
	backend := quietBackend(b, 1<<20)
	var turns atomic.Int64
	var group sync.WaitGroup
	// Clients stand still while the heap is measured, so that it shows what is kept, not what is in flight.
	var moving sync.RWMutex
	var over atomic.Bool
	moving.Lock()
	for i := range clients {
		key, f := backend.Key(b, fmt.Sprint(i), 0), newForge(b, "single", catalogue(10_000, 1), "")
		group.Go(func() {
			runs := 0
			for fresh := f.state; !over.Load(); runs++ {
				f.state, f.turns, fresh["sessionId"] = fresh, 0, fmt.Sprint(runs)
				moving.RLock()
				action, err := f.settle(b.Context(), backend.URL, wire.KeyHeader, key)
				moving.RUnlock()
				if turns.Add(int64(f.turns)); !assert.Equal(b, "done", action, err) {
					return
				}
			}
			usage, err := send(b.Context(), http.MethodGet, backend.URL+wire.UsagePath, nil, wire.KeyHeader, key)
			assert.JSONEq(b, fmt.Sprintf(`{"used":%d,"included":0}`, runs), string(usage.body), err)
		})
	}
	var heap [3]float64
	for i := range heap {
		moving.Unlock()
		time.Sleep(third)
		moving.Lock()
		runtime.GC()
		runtime.GC() // pools take two
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		heap[i] = float64(stats.HeapAlloc) / (1 << 20)
		b.ReportMetric(heap[i], fmt.Sprintf("MiB@%ds", 10*(i+1)))
	}
	over.Store(true)
	moving.Unlock()
	group.Wait()
	b.ReportMetric(float64(turns.Load()), "turns")
	assert.Less(b, heap[2], 1.1*heap[0])
}
