package worker

import (
	"context"
	"strconv"
	"sync"

	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/page"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// The panels that the worker knows about.
const (
	resultPanel  = "result"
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
	Parent *parentChoice
	Repair *proposal
}

type parentChoice struct {
	Label, URL string
	Candidates []selector.Candidate
}

// proposal is an entry as a repair would leave it.
type proposal struct {
	Entry   history.Entry
	Changes []string
}

func (v *view) listed() int { return (v.Pages + 1) * present.PageSize }

// parent returns nil unless a parent was chosen on the page that the tab shows.
func (v *view) parent(tab webext.Tab) *parentChoice {
	if v.Parent == nil || !present.SamePage(v.Parent.URL, tab.URL) {
		return nil
	}
	return v.Parent
}

type views struct {
	sync.Mutex
	byTab map[int]view
}

func viewKey(tabID int) string { return "popup." + strconv.Itoa(tabID) }

// view returns a tab's view, after a change if one is given.
func (w *Worker) view(ctx context.Context, tabID int, change func(*view)) (view, error) {
	all := Local[views](w)
	all.Lock()
	defer all.Unlock()
	if all.byTab == nil {
		all.byTab = map[int]view{}
	}
	v, known := all.byTab[tabID]
	if !known {
		v.Panel = resultPanel
		if _, err := w.Browser.Session().Get(ctx, viewKey(tabID), &v); err != nil {
			return v, err
		}
	}
	if change != nil {
		change(&v)
		if err := w.Browser.Session().Set(ctx, viewKey(tabID), v); err != nil {
			return v, err
		}
	}
	all.byTab[tabID] = v
	return v, nil
}

func (w *Worker) changeView(ctx context.Context, tabID int, change func(*view)) error {
	_, err := w.view(ctx, tabID, change)
	return err
}

// ForgetView drops what a closed tab's popup showed.
func (w *Worker) ForgetView(ctx context.Context, tabID int) error {
	all := Local[views](w)
	all.Lock()
	defer all.Unlock()
	delete(all.byTab, tabID)
	return w.Browser.Session().Remove(ctx, viewKey(tabID))
}

// ShowPanel chooses the panel that a tab's popup opens with.
func (w *Worker) ShowPanel(ctx context.Context, tabID int, panel string) error {
	return w.changeView(ctx, tabID, func(v *view) { v.Panel = panel })
}

// setParent makes the tab's next picks relative to the element that these candidates match.
func (w *Worker) setParent(ctx context.Context, tab webext.Tab, label string, candidates []selector.Candidate) error {
	return w.changeView(ctx, tab.ID, func(v *view) { v.Parent = &parentChoice{label, history.WithoutCredentials(tab.URL), candidates} })
}

// chosenParent returns the element that the tab's picks are relative to, or nil.
func (w *Worker) chosenParent(ctx context.Context, tab webext.Tab) (*page.Pick, error) {
	v, err := w.view(ctx, tab.ID, nil)
	if parent := v.parent(tab); parent != nil {
		return history.PickOf(parent.Candidates), err
	}
	return nil, err
}

// entry returns a pick from the history, or the tab's own that is not in it.
func (w *Worker) entry(ctx context.Context, v view, id string) (history.Entry, error) {
	if v.Unkept != nil && v.Unkept.ID == id {
		return *v.Unkept, nil
	}
	return w.History().Get(ctx, id)
}

// opened returns the entry for the result panel, or nil.
func (w *Worker) opened(ctx context.Context, v view) (*history.Entry, error) {
	if v.Opened == "" {
		return nil, nil
	}
	entry, err := w.entry(ctx, v, v.Opened)
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &entry, nil
}

func init() {
	Provide(protocol.PopupSection, popupView)
	protocol.Handle(&Handlers, protocol.ChangeView, changeView)
	protocol.Handle(&Handlers, protocol.UseAsParent, func(ctx context.Context, w *Worker, r protocol.EntryRef) (protocol.None, error) {
		tab, entry, err := w.entryIn(ctx, r)
		if err != nil {
			return nil, err
		}
		review, err := w.review(ctx, tab, entry, nil)
		if err != nil {
			return nil, err
		} else if use := entry.Use(); review.Status != engine.Holds || use.List || use.Relative {
			return nil, fault.New(fault.NotFound, "a parent must be one element that is on this page; choose another, or repair this one")
		}
		return nil, w.setParent(ctx, tab, entry.Label, entry.Candidates)
	})
}

func popupView(ctx context.Context, w *Worker, tab webext.Tab) (protocol.PopupView, error) {
	v, err := w.view(ctx, tab.ID, nil)
	if err != nil {
		return protocol.PopupView{}, err
	}
	tool := w.Tool(ctx)
	shown := protocol.PopupView{
		Panel: v.Panel, Typed: v.Typed, Tools: present.Tools(tool.ID), Intents: present.Intents(w.Prefs(ctx).Intent), Copied: "Copied for " + tool.Name + ".",
	}
	if err := tab.Scriptable(); err != nil {
		shown.Blocked = present.Sentence(err.Error())
	}
	if parent := v.parent(tab); parent != nil {
		shown.Parent = &protocol.ParentView{Label: parent.Label, Query: engine.Query{Candidate: parent.Candidates[0]}}
	}
	entry, err := w.opened(ctx, v)
	if shown.Trouble = present.TroubleOf(err); entry == nil {
		return shown, nil
	}
	shown.Entry = present.Entry(*entry, tool, w.Now())
	if v.Unkept != nil && v.Unkept.ID == entry.ID {
		shown.Entry.Unkept = &v.Why
	}
	if v.Repair != nil && v.Repair.Entry.ID == entry.ID && present.SamePage(v.Repair.Entry.URL, tab.URL) {
		shown.Entry.Repair = present.Repair(v.Repair.Entry, v.Repair.Changes, tool)
	}
	return shown, nil
}

func changeView(ctx context.Context, w *Worker, change protocol.ViewChange) (protocol.None, error) {
	tab, err := w.shownTab(ctx, change.TabChoice)
	if err != nil {
		return nil, err
	}
	return nil, w.changeView(ctx, tab.ID, func(v *view) {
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
