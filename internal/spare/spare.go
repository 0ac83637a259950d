// Package spare lets a caller fill the time in which one of its calls waits for another process.
// The work runs on the caller's own goroutine, so it needs no lock.
package spare

import "context"

type key struct{}

// Offer returns a context whose first wait runs work. If nothing waits, work never runs.
func Offer(ctx context.Context, work func()) context.Context {
	return context.WithValue(ctx, key{}, &work)
}

// Use runs the work on offer, if any. A transport calls it between sending and waiting.
func Use(ctx context.Context) {
	if offered, _ := ctx.Value(key{}).(*func()); offered != nil && *offered != nil {
		work := *offered
		*offered = nil
		work()
	}
}
