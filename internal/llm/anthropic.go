package llm

import (
	"context"
	"errors"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/holdfast-dev/holdfast/internal/wire"
)

type anthropicModel struct {
	name    string
	service anthropic.MessageService
}

func newAnthropic(config Config) anthropicModel {
	endpoint := option.WithEnvironmentProduction()
	if config.URL != "" {
		endpoint = option.WithBaseURL(config.URL)
	}
	return anthropicModel{config.Name, anthropic.NewMessageService(endpoint, option.WithAPIKey(config.Key), option.WithMaxRetries(retries))}
}

func (m anthropicModel) Submit(ctx context.Context, state wire.State) ([]wire.Selector, error) {
	page := anthropic.NewTextBlock(task(state))
	page.OfText.CacheControl = anthropic.NewCacheControlEphemeralParam() // every turn repeats it
	messages := []anthropic.MessageParam{anthropic.NewUserMessage(page)}
	for _, message := range state.Messages {
		for _, call := range message.ToolCalls {
			messages = append(messages, anthropic.NewAssistantMessage(anthropic.NewToolUseBlock(call.ID, call.Args, wire.Tool)))
		}
		if message.Role == wire.ToolResult {
			messages = append(messages, anthropic.NewUserMessage(anthropic.NewToolResultBlock(message.ToolCallID, message.Content, false)))
		}
	}
	answer, err := m.service.New(ctx, anthropic.MessageNewParams{
		Model: m.name, MaxTokens: maxTokens, Messages: messages,
		System: []anthropic.TextBlockParam{{Text: instructions}},
		Tools: []anthropic.ToolUnionParam{{OfTool: &anthropic.ToolParam{
			Name: wire.Tool, Description: anthropic.String(toolDescription),
			InputSchema: anthropic.ToolInputSchemaParam{Properties: toolProperties, Required: toolRequired},
		}}},
	})
	if refused, ok := errors.AsType[*anthropic.Error](err); ok {
		return nil, failure(ctx, refused.StatusCode)
	}
	if err != nil || answer == nil {
		return nil, failure(ctx, 0)
	}
	r := reply{cutOff: answer.StopReason == anthropic.StopReasonMaxTokens}
	for _, block := range answer.Content {
		r.spoke = r.spoke || block.Text != ""
		if block.Type == "tool_use" && block.Name == wire.Tool {
			r.calls = append(r.calls, string(block.Input))
		}
	}
	return r.selectors()
}
