package questions

import (
	"cmp"
	"context"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/recipe"
)

func init() {
	protocol.Handle(&pagehost.Handlers, protocol.ReadInPage, readTable)
	protocol.Handle(&pagehost.Handlers, protocol.ReviseInPage, func(ctx context.Context, h *pagehost.Host, v engine.Revision) (recipe.Recipe, error) {
		return h.Engine.Revise(ctx, v)
	})
	protocol.Handle(&pagehost.Handlers, protocol.RememberInPage, func(ctx context.Context, h *pagehost.Host, picked recipe.Locator) (engine.FirstPage, error) {
		return h.Engine.Remember(ctx, picked)
	})
	protocol.Handle(&pagehost.Handlers, protocol.ProveInPage, func(ctx context.Context, h *pagehost.Host, pick protocol.SecondPick) (engine.Result, error) {
		return h.Engine.OnBothPages(ctx, pick.First, pick.Picked, pick.Mode, pick.Settings)
	})
}

func readTable(ctx context.Context, h *pagehost.Host, q protocol.TableQuestion) (read present.Reading, err error) {
	if locator := cmp.Or(q.Recipe.Next, q.Recipe.LoadMore); locator != nil {
		pager, err := h.Engine.FindPager(ctx, *locator)
		read.HasPager = err == nil && pager != nil
	}
	read.Table, err = h.Engine.Extract(ctx, q.Recipe, func(i int, _ page.Element) bool { return q.Limit == 0 || i < q.Limit })
	read.Table.Elements = nil // the answer outlives the index
	return read, err
}
