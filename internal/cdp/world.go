package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"sync/atomic"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	cdpdom "github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/port"
	actjs "github.com/holdfast-dev/holdfast/js/act"
	portjs "github.com/holdfast-dev/holdfast/js/port"
)

// The browser keeps one world of this name for as long as a document lives, across DevTools
// sessions. So the port's element ids still hold when the next command attaches. The name changes
// with the scripts, or a page that an older Holdfast has read would go on running that one's.
var worldName = fmt.Sprintf("holdfast-%x", crc32.ChecksumIEEE([]byte(scripts)))

var scripts = portjs.Script + actjs.Script

// shownPart leaves out the head, whose styles are often most of a page.
const shownPart = "document.body ?? document"

var errNavigated = fault.New(fault.PageChanged, "the page went to another document while it was read; try again when it has loaded")

// World is our isolated world in one frame. It implements port.Transport.
type World struct {
	tab     *Tab
	frame   cdp.FrameID
	context runtime.ExecutionContextID
	// handle addresses the world, and is what shownPart was when it was entered.
	// A context id would not do: another process uses the same numbers.
	handle runtime.RemoteObjectID
	inner  map[dom.ID]*World
	// navigated spares a read the call that would find the document gone.
	navigated atomic.Bool

	expectsOutline bool
	search         *closedSearch
}

func (w *World) enter(ctx context.Context) error {
	created, err := cdp.Call(ctx, w.tab.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: w.frame, WorldName: worldName})
	if err != nil {
		return err
	}
	ran, err := cdp.Call(ctx, w.tab.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: scripts + shownPart, ContextID: created.ExecutionContextID,
	})
	if err != nil {
		return err
	}
	if ran.ExceptionDetails != nil {
		return scriptError(ran.ExceptionDetails)
	}
	w.context, w.handle = created.ExecutionContextID, ran.Result.ObjectID
	return nil
}

func scriptError(details *runtime.ExceptionDetails) error {
	if details.Exception == nil {
		return errors.New(details.Text)
	}
	return fmt.Errorf("in the page: %s", details.Exception.Description)
}

// call runs a function in the world. A nil result asks for a reference to the value instead.
// If the document has gone, the error is PageChanged and the next call enters the new one.
func (w *World) call(ctx context.Context, result any, function string, args ...any) (runtime.RemoteObjectID, error) {
	if w.handle == "" {
		if err := w.enter(ctx); err != nil {
			return "", w.explain(ctx, err)
		}
	}
	params := runtime.CallFunctionOnParams{FunctionDeclaration: function, ObjectID: w.handle, ReturnByValue: new(result != nil), AwaitPromise: new(true)}
	for _, arg := range args {
		if object, isObject := arg.(runtime.RemoteObjectID); isObject {
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: object})
			continue
		}
		value, err := json.Marshal(arg)
		if err != nil {
			return "", err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	var reply struct {
		Result struct {
			Value    any                    `json:"value"`
			ObjectID runtime.RemoteObjectID `json:"objectId"`
		} `json:"result"`
		ExceptionDetails *runtime.ExceptionDetails `json:"exceptionDetails"`
	}
	reply.Result.Value = result
	if err := w.tab.session.Call(ctx, runtime.CallFunctionOn.Method, params, &reply); err != nil {
		return "", w.explain(ctx, err)
	}
	if reply.ExceptionDetails != nil {
		return "", scriptError(reply.ExceptionDetails)
	}
	return reply.Result.ObjectID, nil
}

// explain names the failure of a protocol call.
func (w *World) explain(ctx context.Context, err error) error {
	_, refused := errors.AsType[*cdproto.Error](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !w.tab.browser.Alive():
		return fault.New(NoConnection, "the browser was closed; open the page again")
	case !w.tab.Alive():
		return fault.New(NoPage, "the tab was closed; open the page again, or choose another with --tab")
	case refused:
		w.handle = ""
		return errNavigated
	default:
		return err
	}
}

// Act calls a method of js/act, and decodes what it returns into result.
func (w *World) Act(ctx context.Context, result any, method string, args ...any) error {
	if result == nil {
		result = new(any)
	}
	_, err := w.call(ctx, result, "(...args) => __holdfastAct."+method+"(...args)", args...)
	return err
}

// Read implements port.Transport.
func (w *World) Read(ctx context.Context, request []byte) (string, error) {
	if w.navigated.Swap(false) {
		w.handle = ""
	}
	answer, err := w.read(ctx, request)
	if errors.Is(err, errNavigated) {
		return w.read(ctx, request)
	}
	return answer, err
}

func (w *World) read(ctx context.Context, request []byte) (answer string, err error) {
	ask := func() error {
		_, err := w.call(ctx, &answer, "(request) => __holdfastPort.read(JSON.parse(request))", string(request))
		return err
	}
	// Nearly no page has a closed root, so the search runs beside the read, which is repeated if it finds any.
	wanted := asksAboutClosedRoots(request)
	if w.expectsOutline || wanted && !w.search.serves(w) {
		if err := w.seekClosedRoots(ctx); err != nil {
			return "", err
		}
	}
	if err = ask(); err != nil || !wanted {
		return answer, err
	}
	hosts, err := w.closedHosts(ctx)
	if err != nil || len(hosts) == 0 {
		return answer, err
	}
	if err = w.Act(ctx, nil, "markClosed", hosts...); err == nil {
		err = ask()
	}
	return answer, err
}

// Frame implements port.Transport.
func (w *World) Frame(ctx context.Context, element dom.ID) (port.Transport, error) {
	object, err := w.call(ctx, nil, "(id) => __holdfastPort.element(id)", element)
	if err != nil {
		return nil, err
	}
	described, err := cdp.Call(ctx, w.tab.session, cdpdom.DescribeNode, cdpdom.DescribeNodeParams{ObjectID: object})
	if err != nil {
		return nil, w.explain(ctx, err)
	}
	owner := described.Node
	if owner.FrameID == "" {
		return nil, fault.New(fault.Unreachable, "the frame has no document; wait until it has loaded")
	}
	inner := &World{tab: w.tab, frame: owner.FrameID}
	if owner.ContentDocument == nil {
		if inner.tab, err = w.tab.remoteFrame(ctx, owner.FrameID); err != nil {
			return nil, err
		}
	}
	if w.inner == nil {
		w.inner = map[dom.ID]*World{}
	}
	w.inner[element] = inner
	return inner, nil
}

func (t *Tab) remoteFrame(ctx context.Context, id cdp.FrameID) (*Tab, error) {
	if known := t.remote[id]; known != nil && known.Alive() {
		return known, nil
	}
	frame, err := t.browser.Tab(ctx, target.ID(id))
	if fault.Is(err, NoConnection) {
		return nil, fault.New(fault.Unreachable, "the frame does not answer; wait until it has loaded")
	}
	if err == nil {
		t.remote[id] = frame
	}
	return frame, err
}
