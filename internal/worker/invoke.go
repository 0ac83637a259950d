package worker

import (
	"context"
	"errors"

	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

type menuItem struct {
	// ID is the mode that the item picks in.
	ID       agent.Mode `json:"id"`
	Title    string     `json:"title"`
	Contexts []string   `json:"contexts"`
}

// installed runs at each install, update and start of the browser.
func (w *Worker) installed(ctx context.Context, _ protocol.None) error {
	// Content scripts can read local storage unless told otherwise. Firefox has no such setting.
	_ = w.browser.Do(ctx, "storage.local.setAccessLevel", nil, map[string]string{"accessLevel": "TRUSTED_CONTEXTS"})
	err := w.browser.Do(ctx, "contextMenus.removeAll", nil)
	inPage := []string{"page", "frame", "selection", "link", "editable", "image", "video", "audio"}
	for _, item := range []menuItem{
		{ID: agent.Single, Title: "Pick this element", Contexts: inPage},
		{ID: agent.List, Title: "Pick the list that it is in", Contexts: inPage},
	} {
		err = errors.Join(err, w.browser.Do(ctx, "contextMenus.create", nil, item))
	}
	tabs, listing := w.browser.Tabs(ctx, webext.TabQuery{})
	for _, tab := range tabs {
		if tab.Scriptable() == nil {
			// A tab from before the install lacks the script that notes right clicks. One that refuses
			// is asleep or barred, and gets it from the manifest when it loads.
			w.attempt(ctx, "scripting.executeScript", map[string]any{
				"target": map[string]any{"tabId": tab.ID, "allFrames": true}, "files": []string{"sentinel.js"}, "injectImmediately": true,
			})
		}
	}
	return errors.Join(err, listing)
}

// startOrExplain starts a pick that no popup asked for, and opens the popup to say why it could not.
func (w *Worker) startOrExplain(ctx context.Context, tabID int, mode agent.Mode) (protocol.Started, error) {
	started, err := w.startPick(ctx, protocol.TabChoice{TabID: tabID}, &pickOrder{mode: mode, inParent: true})
	if err != nil {
		w.openPopup(ctx)
	}
	return started, err
}

// shortcut starts picking in the last mode, or cancels a pick that is going on.
func (w *Worker) shortcut(ctx context.Context, command protocol.Invocation) error {
	if s := w.sessionIn(ctx, command.TabID); s != nil && s.State.Status == agent.Picking {
		return w.cancelSession(ctx, protocol.SessionRef{SessionID: s.id()})
	}
	_, err := w.startOrExplain(ctx, command.TabID, w.chosen(ctx).LastMode)
	return err
}

// menuClicked picks the right-clicked element. If the frame saw none, the person picks as usual.
func (w *Worker) menuClicked(ctx context.Context, item protocol.Invocation) error {
	click, _ := w.screen(item.TabID).RightClicked(ctx, item.FrameID) // starting says why a page cannot be reached
	started, err := w.startOrExplain(ctx, item.TabID, agent.Mode(item.Name))
	if err != nil || click == nil {
		return err
	}
	click.SessionID = started.SessionID
	return w.pickerEvent(ctx, *click)
}
