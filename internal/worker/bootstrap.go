package worker

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/agent"
	"github.com/holdfast-dev/holdfast/internal/engine"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

func (w *Worker) bootstrap(ctx context.Context, request protocol.BootstrapRequest) (all protocol.Bootstrap, err error) {
	note := func(err error) {
		if err != nil {
			all.Failures = append(all.Failures, present.Sentence(err.Error()))
		}
	}
	all.Settings = new(present.Settings(w.prefs.Get(ctx)))
	v, onShow := &view{Panel: historyPanel}, ""
	if !request.ForOptions {
		var tab *webext.Tab
		if tab, v, err = w.shownView(ctx, request.TabChoice); err != nil {
			return all, err
		}
		entry, unreadable := w.opened(ctx, v)
		all.Popup, all.Progress = w.popupView(ctx, tab, v, entry), w.progress(ctx, tab.ID)
		all.Popup.Trouble = present.TroubleOf(unreadable)
		all.Scraping, err = w.scrapingView(ctx, tab, entry)
		note(err)
		if entry != nil && v.Panel == resultPanel {
			onShow = entry.ID
		}
	}
	// Reading a full history's index would double the time that a worker which has just woken needs.
	if v.Panel == historyPanel {
		summaries, unreadable := w.history.List(ctx)
		all.History = new(present.History(summaries, v.Query, v.listed(), w.tool(ctx), w.now()))
		all.History.Trouble = present.TroubleOf(unreadable)
	}
	all.Backend, err = w.backendView(ctx, onShow)
	note(err)
	return all, nil
}

func (w *Worker) popupView(ctx context.Context, tab *webext.Tab, v *view, entry *history.Entry) *protocol.PopupView {
	tool := w.tool(ctx)
	shown := &protocol.PopupView{
		Panel: v.Panel, Typed: v.Typed, Tools: present.Tools(tool.ID), Intents: present.Intents(w.chosen(ctx).Intent),
		Copied: present.Remark{Text: "Copied for " + tool.Name + "."},
	}
	if err := tab.Scriptable(); err != nil {
		shown.Blocked = present.Sentence(err.Error())
	}
	if parent := v.parent(tab); parent != nil {
		shown.Parent = &protocol.ParentView{Label: v.ParentLabel, Query: engine.Query{Candidate: parent[0]}}
	}
	if entry == nil {
		return shown
	}
	shown.Entry = present.Entry(entry, tool, w.now())
	if v.isUnkept(entry.ID) {
		shown.Entry.Unkept = &v.Why
	}
	if v.Repair != nil && v.Repair.Entry.ID == entry.ID && address.SamePage(v.Repair.Entry.URL, tab.URL) {
		shown.Entry.Repair = present.Repair(v.Repair.Entry, v.Repair.Changes, tool)
	}
	return shown
}

func (w *Worker) progress(ctx context.Context, tabID int) *protocol.Progress {
	s := w.sessionIn(ctx, tabID)
	if s == nil || s.State.Status == agent.Done {
		return nil
	}
	progress := &protocol.Progress{SessionID: s.id(), End: "Cancel"}
	switch s.State.Status {
	case agent.Failed:
		progress.Text, progress.Tone, progress.End = present.Sentence(s.State.FinalResult.Note), present.Bad, "Dismiss"
	case agent.Picking:
		progress.Text = "The picker is open on the page."
	default:
		progress.Text = "Working out the selectors…"
	}
	return progress
}
