package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// readFile reads a file, or standard input for "-", and names it in any error.
func readFile[T any](e *env, path string, read func(io.Reader) (T, error)) (content T, err error) {
	switch {
	case path == "-" && e.stdin == nil:
		return content, fault.New(usage, "a tool has no standard input; name a file")
	case path == "-":
		path = "standard input"
		content, err = read(e.stdin)
	default:
		var file *os.File
		if file, err = os.Open(path); err == nil {
			defer file.Close()
			content, err = read(file)
		}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return content, fault.New(unreadable, "cannot read %s: %v; check the path", path, cause.Err)
	}
	if err != nil {
		return content, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// interruptible lets Ctrl-C end a wait for input.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	var count int
	buffer, done := make([]byte, min(len(into), 64<<10)), make(chan error, 1)
	go func() {
		var err error
		count, err = r.Reader.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(into, buffer[:count]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
