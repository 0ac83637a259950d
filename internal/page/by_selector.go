//go:build !inpage

package page

import "context"

func (r resolver) bySelector(ctx context.Context, pick Pick) (Element, error) {
	return r.top.FindOne(ctx, Typed(pick.Selector, pick.Frames))
}
