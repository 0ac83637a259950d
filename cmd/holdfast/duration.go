package main

import (
	"context"
	"strconv"
	"time"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// duration is written with a unit, as in 5s, or as a number of milliseconds.
type duration time.Duration

// leastBare is the smallest number that is taken for milliseconds. People mean seconds by a smaller one.
const leastBare = 200

// UnmarshalText reads a flag, or a string in a tool call.
func (d *duration) UnmarshalText(text []byte) error {
	written := string(text)
	if number, err := strconv.Atoi(written); err == nil {
		if number > 0 && number < leastBare {
			return fault.New(usage, "%[1]d could be seconds or milliseconds; write %[1]ds or %[1]dms", number)
		}
		written += "ms"
	}
	parsed, err := time.ParseDuration(written)
	if err != nil || parsed <= 0 {
		return fault.New(usage, "%q is not a length of time; write one such as 500ms or 10s", text)
	}
	*d = duration(parsed)
	return nil
}

// limit returns a context that ends after d.
func (d duration) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Duration(d))
}
