// Package frames reaches the content script in each frame of a tab, and carries the page port over it.
package frames

import (
	"context"
	"encoding/json"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Top is the id of a tab's top frame.
const Top = 0

// Why a frame could not be called.
const (
	CannotScript fault.Name = "CannotScript"
	PageGone     fault.Name = "PageGone"
	NoAnswer     fault.Name = "NoAnswer"
)

// Method names a function of the content script (js/content/main.ts).
type Method string

// Channel calls the content script in the frames of one tab. Arguments and answers are JSON,
// except for the page port's answer.
type Channel interface {
	Call(ctx context.Context, frameID int, method Method, argument string) (string, error)
	// CallAll calls every frame that can be scripted, and returns the answers by frame id.
	CallAll(ctx context.Context, method Method, argument string) (map[int]json.RawMessage, error)
}

// Ask calls one frame, and decodes its answer into result unless that is nil.
func Ask(ctx context.Context, channel Channel, frameID int, method Method, argument, result any) error {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return err
	}
	answer, err := channel.Call(ctx, frameID, method, string(encoded))
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(answer), result)
}

// AskAll calls every frame, and returns the ids of those that answer true.
func AskAll(ctx context.Context, channel Channel, method Method, argument any) ([]int, error) {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return nil, err
	}
	answers, err := channel.CallAll(ctx, method, string(encoded))
	var agreeing []int
	for id, answer := range answers {
		if string(answer) == "true" {
			agreeing = append(agreeing, id)
		}
	}
	return agreeing, err
}
