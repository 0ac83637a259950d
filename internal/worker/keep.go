package worker

import (
	"context"
	"errors"
	"time"

	"github.com/holdfast-dev/holdfast/internal/address"
	"github.com/holdfast-dev/holdfast/internal/history"
	"github.com/holdfast-dev/holdfast/internal/overlay"
	"github.com/holdfast-dev/holdfast/internal/present"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// echoPatience bounds the wait for a page that shows an alert, or is busy, while a pick is not yet stored.
const echoPatience = 2 * time.Second

// storable returns a tab's address and title without what the person typed. Only the page knows what
// its fields hold, so if it cannot be asked, nothing stays but the address up to its parameters.
func (w *Worker) storable(ctx context.Context, tab *webext.Tab) (url, title string) {
	ctx, cancel := context.WithTimeout(ctx, echoPatience)
	defer cancel()
	parts := address.Parts(tab.URL)
	echoed, err := w.screen(tab.ID).Echoed(ctx, &overlay.Texts{URL: tab.URL, Parts: parts, Title: tab.Title})
	if err != nil || echoed == nil {
		return address.Storable(tab.URL, parts...), ""
	}
	if url = address.Storable(tab.URL, echoed.Parts...); echoed.Title == "" && url == address.WithoutCredentials(tab.URL) {
		title = tab.Title
	}
	return url, title
}

// keep opens a pick in the tab's popup, and adds it to the history unless the tab is incognito.
// If it cannot be added, the popup still shows it, and the error says why.
func (w *Worker) keep(ctx context.Context, tab *webext.Tab, entry *history.Entry) (refusal error) {
	entry.CreatedAt = w.now().UnixMilli()
	entry.URL, entry.Title = w.storable(ctx, tab)
	unkept, why := entry, present.Remark{Text: "Incognito picks are not kept in the history."}
	if !tab.Incognito {
		if refusal = w.history.Add(ctx, *entry); refusal == nil {
			unkept = nil
		} else {
			why = present.Remark{Text: "This pick is not in the history. " + present.Sentence(refusal.Error()), Tone: present.Bad}
		}
	}
	return errors.Join(refusal, w.changeView(ctx, tab.ID, func(v *view) {
		v.Panel, v.Opened, v.Unkept, v.Why, v.Repair = resultPanel, entry.ID, unkept, why, nil
	}))
}
