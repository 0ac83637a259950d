package webext

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/frames"
)

// Frames returns the channel to a tab's frames. It puts the content script into those that it calls.
func (b Browser) Frames(tabID int) frames.Channel { return channel{b, strconv.Itoa(tabID)} }

type channel struct {
	browser Browser
	tab     string
}

func (c channel) Call(ctx context.Context, frameID int, method frames.Method, argument string) (string, error) {
	answer, err := c.browser.Host.Call(ctx, "callFrame", c.tab, strconv.Itoa(frameID), string(method), argument)
	return answer, explain(err)
}

func (c channel) CallAll(ctx context.Context, method frames.Method, argument string) (answers map[int]json.RawMessage, err error) {
	err = c.browser.decode(ctx, &answers, "callAllFrames", c.tab, string(method), argument)
	return answers, explain(err)
}

// explain adds advice to the bare failures that the scripts report.
func explain(err error) error {
	if err == nil {
		return nil
	}
	switch failure := fault.From(err); failure.Name {
	case Refused:
		return fault.New(frames.CannotScript,
			"the browser does not let Holdfast into this page (%s); reload it, and check the extension's site access and its access to file URLs",
			strings.TrimSuffix(failure.Message, "."))
	case frames.CannotScript:
		return fault.New(failure.Name, "this is a PDF, which has no elements to select; switch to a web page")
	case frames.PageGone:
		return fault.New(failure.Name, "the page was closed or left before it answered; try again once it has loaded")
	case frames.NoAnswer:
		return fault.New(failure.Name, "the page does not answer; close its alert or resume its debugger, and try again")
	default:
		return err
	}
}
