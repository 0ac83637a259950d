// Package fault names the errors that every interface reports, so that callers branch on a name
// and people read a message that says what to do.
package fault

import (
	"errors"
	"fmt"
)

// Name is the stable, documented identity of a kind of error.
type Name string

// The names that the engine raises. Interfaces declare their own beside the code that raises them.
const (
	Internal        Name = "Internal"
	InvalidPayload  Name = "InvalidPayload"
	InvalidSelector Name = "InvalidSelector"
	NotFound        Name = "NotFound"
	Ambiguous       Name = "Ambiguous"
	Unreachable     Name = "Unreachable"
	Stale           Name = "Stale"
	PageChanged     Name = "PageChanged"
	TooLarge        Name = "TooLarge"
	NoList          Name = "NoList"
	NoSelector      Name = "NoSelector"
)

// Error is an error as it crosses a process boundary.
type Error struct {
	Name    Name   `json:"name"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// New returns a named error with a formatted message.
func New(name Name, format string, args ...any) error {
	return &Error{Name: name, Message: fmt.Sprintf(format, args...)}
}

// From returns err's whole message under the name that it carries, or under Internal.
func From(err error) *Error {
	if named, ok := errors.AsType[*Error](err); ok {
		return &Error{Name: named.Name, Message: err.Error()}
	}
	return &Error{Name: Internal, Message: err.Error()}
}

// Is reports whether err carries the name.
func Is(err error, name Name) bool {
	return err != nil && From(err).Name == name
}
