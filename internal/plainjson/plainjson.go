// Package plainjson writes JSON that people read, with "<", ">" and "&" as they are.
package plainjson

import (
	"encoding/json"
	"strings"
)

// Encode returns a value on one line. It must be of plain data, which always encodes.
func Encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(out.String(), "\n")
}
