package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"
	"unicode"
	"unicode/utf8"
)

// inert escapes the characters with which a page's text could steer a terminal. The escapes are
// JSON's, so JSON keeps its meaning. Each write must hold whole characters.
type inert struct{ io.Writer }

func (w inert) Write(text []byte) (int, error) {
	out := make([]byte, 0, len(text))
	for i, r := range string(text) {
		endsLine := r == '\n' || r == '\r' && i+1 < len(text) && text[i+1] == '\n'
		reorders := '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
		if reorders || unicode.IsControl(r) && !endsLine && r != '\t' {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	_, err := w.Writer.Write(out)
	return len(text), err
}

// readerLeft reports whether the error only says that a pipe's reader, such as head, has had enough.
func readerLeft(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && errors.Is(failed, syscall.EPIPE)
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(inert{w})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// note tells the person something that is not part of the result.
func (e *env) note(format string, args ...any) {
	fmt.Fprintf(inert{e.stderr}, "holdfast: "+format+"\n", args...)
}
