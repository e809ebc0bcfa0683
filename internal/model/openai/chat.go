package openai

import (
	"cmp"
	"context"
	"fmt"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/lore/lore/internal/model"
)

// Chat is a model.Chat on the chat completions API.
type Chat struct {
	endpoint    *endpoint
	completions sdk.ChatCompletionService
}

var _ model.Chat = (*Chat)(nil)

// NewChat checks config. It does not contact the server.
func NewChat(config Config) (*Chat, error) {
	e, err := newEndpoint(config)
	if err != nil {
		return nil, err
	}
	return &Chat{e, sdk.NewChatCompletionService(e.options...)}, nil
}

// Ask implements model.Chat.
func (c *Chat) Ask(ctx context.Context, question model.Question, reply any) (model.Usage, error) {
	schema, err := schemaOf(reply)
	if err != nil {
		return model.Usage{}, &model.Error{Cause: fmt.Sprintf("%T cannot hold a model's answer: %v", reply, err), Permanent: true}
	}
	var completion *sdk.ChatCompletion
	_, err = c.endpoint.call(ctx, func(ctx context.Context, capture option.RequestOption) (err error) {
		completion, err = c.completions.New(ctx, c.request(question, schema), capture)
		return err
	})
	if err != nil {
		return model.Usage{}, err
	}
	if completion == nil || len(completion.Choices) == 0 {
		return model.Usage{}, c.endpoint.transient("sent no answer")
	}
	usage := model.Usage{Input: completion.Usage.PromptTokens, Output: completion.Usage.CompletionTokens}
	switch choice := completion.Choices[0]; {
	case choice.FinishReason == "length":
		return usage, c.endpoint.transient("was cut short after %d tokens", usage.Output)
	case choice.FinishReason == "content_filter" || choice.Message.Refusal != "":
		return usage, c.endpoint.transient("declined to answer")
	case !schema.decode([]byte(choice.Message.Content), reply):
		return usage, c.endpoint.transient("did not answer in the JSON that was asked for")
	}
	return usage, nil
}

// request sets no temperature, which reasoning models reject.
func (c *Chat) request(question model.Question, schema *replySchema) sdk.ChatCompletionNewParams {
	request := sdk.ChatCompletionNewParams{
		Model:    c.endpoint.Model,
		Messages: []sdk.ChatCompletionMessageParamUnion{sdk.SystemMessage(question.Instructions), sdk.UserMessage(question.Input)},
		ResponseFormat: sdk.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &sdk.ResponseFormatJSONSchemaParam{
			JSONSchema: sdk.ResponseFormatJSONSchemaJSONSchemaParam{
				Name: cmp.Or(question.Name, "reply"), Strict: sdk.Bool(true), Schema: schema.strict,
			},
		}},
	}
	if question.MaxTokens > 0 {
		request.MaxCompletionTokens = sdk.Int(int64(question.MaxTokens))
	}
	return request
}
