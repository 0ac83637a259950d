package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

type menuItem struct {
	// ID is the mode that the item picks in.
	ID       agent.Mode `json:"id"`
	Title    string     `json:"title"`
	Contexts []string   `json:"contexts"`
}

func init() {
	protocol.Handle(&Handlers, protocol.Installed, installed)
	protocol.Handle(&Handlers, protocol.Command, shortcut)
	protocol.Handle(&Handlers, protocol.MenuClicked, menuClicked)
}

// installed runs at each install, update and start of the browser.
func installed(ctx context.Context, w *Worker, _ protocol.None) (protocol.None, error) {
	// Content scripts can read local storage unless told otherwise. Firefox has no such setting.
	_ = w.Browser.Do(ctx, "storage.local.setAccessLevel", nil, map[string]string{"accessLevel": "TRUSTED_CONTEXTS"})
	err := w.Browser.Do(ctx, "contextMenus.removeAll", nil)
	inPage := []string{"page", "frame", "selection", "link", "editable", "image", "video", "audio"}
	for _, item := range []menuItem{
		{ID: agent.Single, Title: "Pick this element", Contexts: inPage},
		{ID: agent.List, Title: "Pick the list that it is in", Contexts: inPage},
	} {
		err = errors.Join(err, w.Browser.Do(ctx, "contextMenus.create", nil, item))
	}
	tabs, listing := w.Browser.Tabs(ctx, webext.TabQuery{})
	for _, tab := range tabs {
		if tab.Scriptable() == nil {
			go w.plantSentinel(ctx, tab)
		}
	}
	return nil, errors.Join(err, listing)
}

// plantSentinel gives a tab from before the install the script that notes right clicks. A tab that
// refuses is asleep or barred, and gets it from the manifest when it loads.
func (w *Worker) plantSentinel(ctx context.Context, tab webext.Tab) {
	_ = w.Browser.Do(ctx, "scripting.executeScript", nil, map[string]any{
		"target": map[string]any{"tabId": tab.ID, "allFrames": true}, "files": []string{"sentinel.js"}, "injectImmediately": true,
	})
}

// startOrExplain starts a pick that no popup asked for, and opens the popup to say why it could not.
func (w *Worker) startOrExplain(ctx context.Context, tabID int, mode agent.Mode) (started protocol.Started, err error) {
	tab, err := w.Tab(ctx, protocol.TabChoice{TabID: tabID})
	if err == nil {
		started, err = w.StartPick(ctx, tab, engine.Request{Mode: mode}, nil)
	}
	if err != nil {
		w.openPopup(ctx)
	}
	return started, err
}

// shortcut starts picking in the last mode, or cancels a pick that is going on.
func shortcut(ctx context.Context, w *Worker, command protocol.Invocation) (protocol.None, error) {
	if s, ok := w.SessionIn(ctx, command.TabID); ok && !s.Settled() {
		return nil, w.inTurn(ctx, s.ID(), func(s Session) error { return w.discard(ctx, s) })
	}
	_, err := w.startOrExplain(ctx, command.TabID, w.Prefs(ctx).LastMode)
	return nil, err
}

// menuClicked picks the right-clicked element. If the frame saw none, the person picks as usual.
func menuClicked(ctx context.Context, w *Worker, item protocol.Invocation) (protocol.None, error) {
	screen := overlay.Screen{Channel: w.Browser.Frames(item.TabID)}
	click, _ := screen.RightClicked(ctx, item.FrameID) // starting says why a page cannot be reached
	started, err := w.startOrExplain(ctx, item.TabID, agent.Mode(item.Name))
	if err != nil || click == nil {
		return nil, err
	}
	click.SessionID = started.SessionID
	return pickerEvent(ctx, w, *click)
}
