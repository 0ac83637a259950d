package cdp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// NoExtension names the failure to find Holdfast's extension in a browser.
const NoExtension fault.Name = "NoExtension"

const (
	extensionScheme = "chrome-extension://"
	// wakePatience is how long an extension's worker gets to start.
	wakePatience = 5 * time.Second
)

// Bridge is the way into the extension's worker, which stays awake while it is attached.
type Bridge struct{ worker *Tab }

// Bridge finds the extension, and wakes its worker if it has gone idle.
func (b *Browser) Bridge(ctx context.Context) (*Bridge, error) {
	if bridge, err := b.runningBridge(ctx); bridge != nil || err != nil {
		return bridge, err
	}
	stop, err := b.wakeExtensions(ctx)
	if err != nil {
		return nil, err
	}
	defer stop()
	for began := time.Now(); time.Since(began) < wakePatience; {
		if bridge, err := b.runningBridge(ctx); bridge != nil || err != nil {
			return bridge, err
		}
		if err := Pause(ctx, 4*pollInterval); err != nil {
			return nil, err
		}
	}
	return nil, fault.New(NoExtension, "the browser does not have the Holdfast extension; install it there, or run open with --headed --extension FOLDER")
}

func (b *Browser) runningBridge(ctx context.Context) (*Bridge, error) {
	workers, err := b.Targets(ctx, "service_worker")
	for _, info := range workers {
		if !strings.HasPrefix(info.URL, extensionScheme) {
			continue
		}
		// A worker that stops meanwhile, or that is another extension's, is passed over.
		if worker, err := b.Tab(ctx, info.TargetID); err == nil {
			bridge, ours := &Bridge{worker}, false
			if bridge.evaluate(ctx, `"__holdfastBridge" in globalThis`, &ours) == nil && ours {
				return bridge, nil
			}
			worker.Close()
		}
	}
	return nil, err
}

// wakeExtensions starts the extensions' workers. Only a page can ask, so it opens a blank one until stop.
func (b *Browser) wakeExtensions(ctx context.Context) (stop func(), err error) {
	blank, err := cdp.Call(ctx, b.session(), target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(true)})
	if err != nil {
		return nil, err
	}
	tab, err := b.attach(ctx, chromedp.WithTargetID(blank.TargetID))
	if err != nil {
		return nil, err
	}
	updates := chromedp.Events(tab.ctx, serviceworker.WorkerRegistrationUpdated)
	go func() {
		for update, err := range updates {
			if err != nil {
				return
			}
			for _, registration := range update.Registrations {
				if strings.HasPrefix(registration.ScopeURL, extensionScheme) {
					// If it does not start, the search for it says so.
					_, _ = cdp.Call(tab.ctx, tab.session, serviceworker.StartWorker, serviceworker.StartWorkerParams{ScopeURL: registration.ScopeURL})
				}
			}
		}
	}()
	if _, err := cdp.Call(ctx, tab.session, serviceworker.Enable, cdp.Empty{}); err != nil {
		tab.Close()
		return nil, err
	}
	return tab.Close, nil
}

func (b *Bridge) evaluate(ctx context.Context, expression string, result any) error {
	ran, err := cdp.Call(ctx, b.worker.session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)})
	if err != nil {
		return b.worker.top.explain(ctx, err)
	}
	if ran.ExceptionDetails != nil {
		return scriptError(ran.ExceptionDetails)
	}
	return json.Unmarshal(ran.Result.Value, result)
}

// Send sends a bg: message and decodes its result.
func (b *Bridge) Send(ctx context.Context, kind string, payload, result any) error {
	arguments, err := json.Marshal([]any{kind, payload})
	if err != nil {
		return err
	}
	reply := struct {
		Result any          `json:"result"`
		Error  *fault.Error `json:"error"`
	}{Result: result}
	// The protocol carries one string far faster than a large object.
	var encoded string
	if err := b.evaluate(ctx, fmt.Sprintf("__holdfastBridge.handle(...%s).then(JSON.stringify)", arguments), &encoded); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(encoded), &reply); err != nil || reply.Error == nil {
		return err
	}
	return reply.Error
}

// Close lets the worker sleep again.
func (b *Bridge) Close() { b.worker.Close() }
