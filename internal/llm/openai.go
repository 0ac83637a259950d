package llm

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/holdfast-dev/holdfast/internal/wire"
)

// openAIModel uses Chat Completions, the one API that compatible servers have in common.
type openAIModel struct {
	name    string
	service openai.ChatCompletionService
}

func newOpenAI(config Config) openAIModel {
	options := []option.RequestOption{option.WithEnvironmentProduction(), option.WithMaxRetries(retries)}
	if config.URL != "" {
		options[0] = option.WithBaseURL(config.URL)
	}
	if config.Key != "" {
		options = append(options, option.WithAPIKey(config.Key))
	}
	return openAIModel{config.Name, openai.NewChatCompletionService(options...)}
}

func (m openAIModel) Submit(ctx context.Context, state wire.State) ([]wire.Selector, error) {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(instructions), openai.UserMessage(task(state))}
	for _, message := range state.Messages {
		for _, call := range message.ToolCalls {
			arguments, err := json.Marshal(call.Args)
			if err != nil {
				return nil, err
			}
			messages = append(messages, openai.ChatCompletionMessageParamUnion{OfAssistant: &openai.ChatCompletionAssistantMessageParam{
				ToolCalls: []openai.ChatCompletionMessageToolCallUnionParam{{OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
					ID: call.ID, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: wire.Tool, Arguments: string(arguments)},
				}}},
			}})
		}
		if message.Role == wire.ToolResult {
			messages = append(messages, openai.ToolMessage(message.Content, message.ToolCallID))
		}
	}
	answer, err := m.service.New(ctx, openai.ChatCompletionNewParams{
		Model: m.name, MaxCompletionTokens: openai.Int(maxTokens), Messages: messages,
		Tools: []openai.ChatCompletionToolUnionParam{openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name: wire.Tool, Description: openai.String(toolDescription),
			Parameters: openai.FunctionParameters{"type": "object", "properties": toolProperties, "required": toolRequired},
		})},
	})
	if refused, ok := errors.AsType[*openai.Error](err); ok {
		return nil, failure(ctx, refused.StatusCode)
	}
	if err != nil || answer == nil {
		return nil, failure(ctx, 0)
	}
	var r reply
	for _, choice := range answer.Choices {
		r.spoke, r.cutOff = choice.Message.Content != "", choice.FinishReason == "length"
		for _, call := range choice.Message.ToolCalls {
			if call.Function.Name == wire.Tool {
				r.calls = append(r.calls, call.Function.Arguments)
			}
		}
	}
	return r.selectors()
}
