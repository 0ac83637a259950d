//go:build js

// Package jshost joins a module to the script that loaded it (js/shared/module.ts). It is the only
// package that imports syscall/js, and nothing but strings and numbers crosses.
package jshost

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// gcPercent trades memory for fewer collections, which stop everything in a single thread.
const gcPercent = 300

// Host calls the loader's functions. Its state needs no lock: a module has one thread.
type Host struct {
	call, abort, loader js.Value
	lastID              int
	waiting             map[int]chan outcome
}

type outcome struct {
	text string
	err  error
}

// Connect returns the host that the loader has put in the global __holdfastLoader.
func Connect() *Host {
	debug.SetGCPercent(gcPercent)
	loader := js.Global().Get("__holdfastLoader")
	return &Host{loader: loader, call: loader.Get("call"), abort: loader.Get("abort"), waiting: map[int]chan outcome{}}
}

// Call runs one of the loader's functions and waits for its result. Ending ctx aborts it.
func (h *Host) Call(ctx context.Context, name string, args ...string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	h.lastID++
	id := h.lastID
	values := []any{id, name}
	for _, arg := range args {
		values = append(values, arg)
	}
	if result := h.call.Invoke(values...); !result.IsUndefined() {
		return result.String(), nil
	}
	settled := make(chan outcome, 1)
	h.waiting[id] = settled
	defer delete(h.waiting, id)
	select {
	case result := <-settled:
		return result.text, result.err
	case <-ctx.Done():
		h.abort.Invoke(id)
		return "", ctx.Err()
	}
}

// Serve answers the loader's requests, each in its own goroutine, until it asks the module to stop.
func (h *Host) Serve(answer func(ctx context.Context, request []byte) []byte) {
	reply, stopped := h.loader.Get("reply"), make(chan struct{})
	request := js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, text := args[0].Int(), args[1].String()
		go func() {
			growStack(0)
			reply.Invoke(id, string(answer(context.Background(), []byte(text))))
		}()
		return nil
	})
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		close(stopped)
		return nil
	})
	h.loader.Call("ready", request, js.FuncOf(h.settle), stop)
	<-stopped
}

// settle takes a call's id, its result or error message, and the error's name if it failed.
func (h *Host) settle(_ js.Value, args []js.Value) any {
	settled, ok := h.waiting[args[0].Int()]
	switch {
	case ok && len(args) > 2:
		settled <- outcome{err: fault.New(fault.Name(args[2].String()), "%s", args[1].String())}
	case ok:
		settled <- outcome{text: args[1].String()}
	}
	return nil
}

// growStack makes a new goroutine's stack large in one step, while there is nothing on it to
// copy. Growing it deep inside a request means unwinding it, which is slow in WebAssembly.
//
//go:noinline
func growStack(at int) byte {
	var room [24 << 10]byte
	room[at] = 1
	return room[len(room)-1-at]
}
