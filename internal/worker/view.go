package worker

import (
	"context"
	"strconv"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// The popup's panels.
const (
	resultPanel  = "result"
	tablePanel   = "table"
	testerPanel  = "tester"
	historyPanel = "history"
)

// view is where the person left a tab's popup, which closes at every click outside it. It lives in
// session storage, which is memory and is emptied by an update, so it needs no version.
type view struct {
	Panel, Typed, Query string
	// Pages counts the times that more of the history was asked for.
	Pages  int
	Opened string
	// Unkept is the tab's last pick if that is not in the history, and Why the reason.
	Unkept *history.Entry
	Why    present.Remark
	// Parent has the candidates of the element that picks are relative to.
	Parent                 []selector.Candidate
	ParentLabel, ParentURL string
	Repair                 *proposal
}

// proposal is an entry as a repair would leave it.
type proposal struct {
	Entry   *history.Entry
	Changes []string
}

func (v *view) listed() int { return (v.Pages + 1) * present.PageSize }

func (v *view) isUnkept(entryID string) bool { return v.Unkept != nil && v.Unkept.ID == entryID }

// views has them by tab. One is replaced, and never changed.
type views struct {
	sync.Mutex
	byTab map[int]*view
}

func viewKey(tabID int) string { return "popup." + strconv.Itoa(tabID) }

func (w *Worker) view(ctx context.Context, tabID int) (*view, error) {
	w.views.Lock()
	defer w.views.Unlock()
	return w.loadView(ctx, tabID)
}

func (w *Worker) loadView(ctx context.Context, tabID int) (*view, error) {
	if w.views.byTab[tabID] == nil {
		v := &view{Panel: resultPanel}
		if _, err := w.memory.Get(ctx, viewKey(tabID), v); err != nil {
			return nil, err
		}
		w.views.byTab[tabID] = v
	}
	return w.views.byTab[tabID], nil
}

func (w *Worker) changeView(ctx context.Context, tabID int, change func(*view)) error {
	w.views.Lock()
	defer w.views.Unlock()
	before, err := w.loadView(ctx, tabID)
	if err != nil {
		return err
	}
	v := new(*before)
	change(v)
	if err = w.memory.Set(ctx, viewKey(tabID), v); err == nil {
		w.views.byTab[tabID] = v
	}
	return err
}

func (w *Worker) forgetView(ctx context.Context, tabID int) error {
	w.views.Lock()
	defer w.views.Unlock()
	delete(w.views.byTab, tabID)
	return w.memory.Remove(ctx, viewKey(tabID))
}

// shownView returns the tab that a popup belongs to, with its view. The tab is zero if there is
// none, since the history needs none.
func (w *Worker) shownView(ctx context.Context, choice protocol.TabChoice) (*webext.Tab, *view, error) {
	tab, err := w.anyTab(ctx, choice)
	if fault.Is(err, NoTab) {
		tab = &webext.Tab{}
	} else if err != nil {
		return nil, nil, err
	}
	v, err := w.view(ctx, tab.ID)
	return tab, v, err
}

// entry returns a pick from the history, or the tab's own that is not in it.
func (w *Worker) entry(ctx context.Context, v *view, id string) (*history.Entry, error) {
	if v.isUnkept(id) {
		return new(*v.Unkept), nil
	}
	return w.history.Get(ctx, id)
}

// entryIn returns an entry with the tab that it is to be tried in.
func (w *Worker) entryIn(ctx context.Context, r protocol.EntryRef) (*webext.Tab, *history.Entry, error) {
	tab, err := w.tab(ctx, r.TabChoice)
	if err != nil {
		return nil, nil, err
	}
	v, err := w.view(ctx, tab.ID)
	if err != nil {
		return nil, nil, err
	}
	entry, err := w.entry(ctx, v, r.ID)
	return tab, entry, err
}

// opened returns the entry for the result panel, or nil.
func (w *Worker) opened(ctx context.Context, v *view) (*history.Entry, error) {
	if v.Opened == "" {
		return nil, nil
	}
	entry, err := w.entry(ctx, v, v.Opened)
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return entry, err
}

func (w *Worker) takeViewChange(ctx context.Context, change protocol.ViewChange) error {
	tab, _, err := w.shownView(ctx, change.TabChoice)
	if err != nil {
		return err
	}
	return w.changeView(ctx, tab.ID, func(v *view) {
		if change.Panel != nil {
			v.Panel = *change.Panel
		}
		if change.Open != "" {
			v.Panel, v.Opened = resultPanel, change.Open
		}
		if change.Typed != nil {
			v.Typed = *change.Typed
		}
		if change.Query != nil {
			v.Query, v.Pages = *change.Query, 0
		}
		if change.More {
			v.Pages++
		}
		if change.DropParent {
			v.Parent = nil
		}
		if change.DropRepair {
			v.Repair = nil
		}
	})
}
