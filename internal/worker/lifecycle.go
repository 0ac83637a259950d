package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/protocol"
)

func init() {
	protocol.Handle(&Handlers, protocol.TabUpdated, tabUpdated)
	protocol.Handle(&Handlers, protocol.TabRemoved, tabRemoved)
}

func tabUpdated(_ context.Context, w *Worker, _ protocol.TabEvent) (protocol.None, error) {
	Local[tabList](w).forget()
	return nil, nil
}

func tabRemoved(_ context.Context, w *Worker, event protocol.TabEvent) (protocol.None, error) {
	Local[tabList](w).forget()
	Local[hostings](w).Delete(event.TabID)
	return nil, nil
}
