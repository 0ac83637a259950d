package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/holdfast-dev/holdfast/internal/cdp"
)

const workerScript = "worker.js"

func (b *browser) worker(ctx context.Context) (*target.Info, error) {
	workers, err := b.Targets(ctx, "service_worker")
	at := slices.IndexFunc(workers, func(info *target.Info) bool { return strings.HasSuffix(info.URL, "/"+workerScript) })
	if at < 0 {
		return nil, errors.Join(err, errors.New("the extension's worker is not running"))
	}
	return workers[at], nil
}

// usage is the megabytes in use.
type usage struct{ page, worker float64 }

func (b *browser) memory(ctx context.Context) (usage, error) {
	info, err := b.worker(ctx)
	if err != nil {
		return usage{}, err
	}
	worker, err := b.Tab(ctx, info.TargetID)
	if err != nil {
		return usage{}, err
	}
	defer worker.Close()
	inWorker, errWorker := memoryIn(ctx, worker)
	inPage, errPage := memoryIn(ctx, b.tab)
	return usage{inPage, inWorker}, errors.Join(errWorker, errPage)
}

// memoryIn returns the megabytes of a target's live JavaScript heap and of its modules' memories.
func memoryIn(ctx context.Context, tab *cdp.Tab) (float64, error) {
	modules, errModules := moduleBytes.take(ctx, tab)
	_, errCollect := chromedp.Call(in(ctx, tab), heapprofiler.CollectGarbage, protocol.Empty{})
	heap, err := chromedp.Call(in(ctx, tab), runtime.GetHeapUsage, protocol.Empty{})
	return (modules + heap.UsedSize) / megabyte, errors.Join(errModules, errCollect, err)
}

// census sums something over the live objects of a class, in the extension's worlds of a target.
type census struct{ class, each string }

var (
	moduleBytes = census{"WebAssembly.Memory", "object.buffer.byteLength"}
	observers   = census{"MutationObserver", "1"}
)

func (c census) take(ctx context.Context, tab *cdp.Tab) (total float64, err error) {
	ctx, cancel := context.WithCancel(in(ctx, tab))
	defer cancel()
	var mu sync.Mutex
	var worlds []runtime.ExecutionContextID
	errListen := chromedp.Listen(ctx, func(event any) {
		if created, ok := event.(*runtime.EventExecutionContextCreated); ok && strings.HasPrefix(created.Context.Origin, "chrome-extension:") {
			mu.Lock()
			defer mu.Unlock()
			worlds = append(worlds, created.Context.ID)
		}
	})
	// Enabling announces every world. It is undone at once, because it slows the target.
	_, errEnable := chromedp.Call(ctx, runtime.Enable, protocol.Empty{})
	_, errDisable := chromedp.Call(ctx, runtime.Disable, protocol.Empty{})
	mu.Lock()
	announced := slices.Clone(worlds)
	mu.Unlock()
	if err := errors.Join(errListen, errEnable, errDisable); err != nil || len(announced) == 0 {
		return 0, errors.Join(err, errors.New("the target's worlds could not be listed"))
	}
	for _, world := range announced {
		part, err := c.inWorld(ctx, world)
		if err != nil {
			return 0, err
		}
		total += part
	}
	return total, nil
}

func (c census) inWorld(ctx context.Context, world runtime.ExecutionContextID) (total float64, err error) {
	const group = "census"
	prototype, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: c.class + ".prototype", ContextID: world, ObjectGroup: group})
	if err != nil {
		return 0, err
	}
	all, err := chromedp.Call(ctx, runtime.QueryObjects, runtime.QueryObjectsParams{PrototypeObjectID: prototype.Result.ObjectID, ObjectGroup: group})
	if err != nil {
		return 0, err
	}
	sum, err := chromedp.Call(ctx, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: all.Objects.ObjectID, ReturnByValue: new(true),
		FunctionDeclaration: "function () { return this.reduce((sum, object) => sum + " + c.each + ", 0); }",
	})
	if err != nil {
		return 0, err
	}
	// DevTools would otherwise keep alive what it has found.
	_, err = chromedp.Call(ctx, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	err = errors.Join(err, json.Unmarshal(sum.Result.Value, &total))
	return total, err
}
