//go:build js

package jshost

import (
	"slices"
	"unsafe"
)

// The loader's imports. Text crosses through the module's own memory, since syscall/js copies each
// string three times and gives it a finalizer.

// give queues a string for the next call or reply.
//
//go:wasmimport holdfast give
func give(text string)

// call runs the function that the queued strings name, and reports whether its result is waiting.
//
//go:wasmimport holdfast call
func call(id int32) (done bool)

//go:wasmimport holdfast abort
func abort(id int32)

//go:wasmimport holdfast reply
func reply(id int32)

// unread returns how many UTF-16 units are left of the loader's next string. At none it moves on.
//
//go:wasmimport holdfast unread
func unread() int32

// read writes what fits of that string, and returns the number of bytes.
//
//go:wasmimport holdfast read
func read(into *byte, room int32) int32

// take returns the loader's next string.
func take() (text []byte) {
	for left := int(unread()); left > 0; left = int(unread()) {
		// Most text is ASCII. Three bytes for each unit hold any other.
		if text == nil {
			text = make([]byte, 0, left+left/16+4)
		} else {
			text = slices.Grow(text, 3*left)
		}
		room := text[len(text):cap(text)]
		text = text[:len(text)+int(read(&room[0], int32(len(room))))]
	}
	return text
}

// frozen returns bytes that nobody will write again as a string, without copying a whole page.
func frozen(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
