//go:build inpage

package page

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// A page's own module is smaller for not running what people type. The worker hosts the sessions that need it.
func (resolver) bySelector(context.Context, Pick) (Element, error) {
	return Element{}, fault.New(fault.Internal, "a page's module cannot find an element by a selector")
}
