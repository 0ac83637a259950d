package stored

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// damaged words a decoder's complaint without Go's type names.
func damaged(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return fault.New(Damaged, "it is not valid JSON (line %d: %v)", line, syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.New(Damaged, "%s must not be a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return fault.New(Damaged, "%v", err)
}
