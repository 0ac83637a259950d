//go:build js

// Package jshost joins a module to the script that loaded it (js/shared/module.ts). It is the only
// package that imports syscall/js, and nothing but strings and numbers crosses.
package jshost

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/spare"
)

// gcPercent trades memory for fewer collections, which stop everything in a single thread.
const gcPercent = 300

// Host calls the loader's functions. Its state needs no lock: a module has one thread.
type Host struct {
	lastID  int32
	waiting map[int32]chan outcome
}

type outcome struct {
	text string
	err  error
}

// Connect returns the module's host.
func Connect() *Host {
	debug.SetGCPercent(gcPercent)
	return &Host{waiting: map[int32]chan outcome{}}
}

// Call runs one of the loader's functions and waits for its result. Ending ctx aborts it.
func (h *Host) Call(ctx context.Context, name string, args ...string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	h.lastID++
	id := h.lastID
	give(name)
	for _, arg := range args {
		give(arg)
	}
	if call(id) {
		return frozen(take()), nil
	}
	settled := make(chan outcome, 1)
	h.waiting[id] = settled
	defer delete(h.waiting, id)
	spare.Use(ctx)
	select {
	case result := <-settled:
		return result.text, result.err
	case <-ctx.Done():
		abort(id)
		return "", ctx.Err()
	}
}

// Serve answers the loader's requests, each in its own goroutine, until it asks the module to stop.
func (h *Host) Serve(answer func(ctx context.Context, request []byte) []byte) {
	stopped := make(chan struct{})
	request := js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, envelope := int32(args[0].Int()), take()
		go func() {
			growStack(0)
			give(frozen(answer(context.Background(), envelope)))
			reply(id)
		}()
		return nil
	})
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		close(stopped)
		return nil
	})
	js.Global().Call("__holdfastReady", request, js.FuncOf(h.settle), stop)
	<-stopped
}

// settle takes a call's id. Its result or error message follows, and the error's name if it failed.
func (h *Host) settle(_ js.Value, args []js.Value) any {
	result := outcome{text: frozen(take())}
	if name := take(); name != nil {
		result = outcome{err: fault.New(fault.Name(name), "%s", result.text)}
	}
	if settled, ok := h.waiting[int32(args[0].Int())]; ok {
		settled <- result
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
