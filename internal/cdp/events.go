package cdp

import (
	"cmp"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// Dialog is an alert, confirm or prompt that the page showed, and that was answered at once.
type Dialog struct {
	Kind     string `json:"kind"`
	Message  string `json:"message"`
	Accepted bool   `json:"accepted"`
}

// Aftermath is what a page showed outside itself while it was watched.
type Aftermath struct {
	Dialogs []Dialog `json:"dialogs,omitempty"`
	// Opened are the addresses that it opened in other tabs.
	Opened []string `json:"opened,omitempty"`
	// Loading is an address that the tab still waits for, and Failed one that did not load.
	Loading string `json:"loading,omitempty"`
	Failed  string `json:"failed,omitempty"`
}

type watch struct {
	sync.Mutex
	accept bool
	// seen is nil while nobody watches.
	seen *Aftermath
}

// Watch says whether to accept dialogs, which are otherwise dismissed, until stop is called.
func (t *Tab) Watch(accept bool) (stop func() Aftermath) {
	set := func(seen *Aftermath, accept bool) {
		t.watch.Lock()
		defer t.watch.Unlock()
		t.watch.seen, t.watch.accept = seen, accept
	}
	seen := &Aftermath{}
	set(seen, accept)
	return func() Aftermath {
		set(nil, false)
		return *seen
	}
}

func (t *Tab) hear(event any) {
	t.watch.Lock()
	defer t.watch.Unlock()
	seen := cmp.Or(t.watch.seen, &Aftermath{})
	switch event := event.(type) {
	case *page.EventJavascriptDialogOpening:
		// Leaving the page is what the navigation or the click asked for.
		accept := t.watch.accept || event.Type == page.DialogTypeBeforeunload
		seen.Dialogs = append(seen.Dialogs, Dialog{string(event.Type), event.Message, accept})
		// A dialog stops the page's scripts and ours, and a listener must not wait for a reply. If
		// the answer fails, the dialog has gone already.
		go func() {
			_, _ = cdp.Call(t.ctx, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: event.DefaultPrompt})
		}()
	case *page.EventWindowOpen:
		seen.Opened = append(seen.Opened, event.URL)
	case *page.EventFrameNavigated:
		if event.Frame.ID == t.top.frame {
			t.top.navigated.Store(true)
			seen.Loading, seen.Failed = "", event.Frame.UnreachableURL
		}
	case *page.EventFrameStartedNavigating:
		if event.FrameID == t.top.frame {
			seen.Loading = event.URL
		}
	case *page.EventFrameStoppedLoading:
		if event.FrameID == t.top.frame {
			seen.Loading = ""
		}
	}
}
