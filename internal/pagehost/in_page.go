package pagehost

import (
	"context"
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/frames"
	"github.com/holdfast-dev/holdfast/internal/protocol"
	"github.com/holdfast-dev/holdfast/internal/webext"
)

// InPage returns the host for a module in a tab's top frame. It calls its own frame directly, and
// the others through the worker.
func InPage(script webext.Host) *Host {
	worker := protocol.Remote(func(ctx context.Context, envelope string) (string, error) {
		return script.Call(ctx, "sendToWorker", envelope)
	})
	return New(direct{script, worker}, worker, func(*Host) {})
}

type direct struct {
	script webext.Host
	worker protocol.Receiver
}

func (d direct) Call(ctx context.Context, frameID int, method frames.Method, argument string) (string, error) {
	if frameID == frames.Top {
		return d.script.Call(ctx, "callFrame", string(method), argument)
	}
	return protocol.CallFrame.Send(ctx, d.worker, protocol.FrameCall{FrameID: frameID, Method: method, Argument: argument})
}

func (d direct) CallAll(ctx context.Context, method frames.Method, argument string) (map[int]json.RawMessage, error) {
	return protocol.CallAllFrames.Send(ctx, d.worker, protocol.FrameCall{Method: method, Argument: argument})
}
