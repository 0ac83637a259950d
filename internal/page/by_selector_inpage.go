//go:build inpage

package page

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// A page's own module goes without the selector parsers. The worker hosts the sessions that need them.
func (resolver) bySelector(context.Context, Pick) (Element, error) {
	return Element{}, fault.New(fault.Internal, "a page's module cannot find an element by a selector")
}
