// Package openai adapts any server that speaks OpenAI's chat and embedding protocols.
// It never retries, and reads no OPENAI_* variable.
package openai

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/openai/openai-go/v3/option"
	"golang.org/x/sync/semaphore"
)

// Config says where a model is and how hard it may be driven.
type Config struct {
	// URL is the API's base, such as http://127.0.0.1:8080/v1.
	URL   string
	Model string
	// Key is sent as a bearer token, unless it is empty.
	Key string
	// Concurrency is the most requests in flight. Zero means 4.
	Concurrency int
	// Timeout bounds one request, not its wait for a turn. Zero means two minutes.
	Timeout time.Duration
}

const (
	defaultConcurrency = 4
	defaultTimeout     = 2 * time.Minute
	maxReplyBytes      = 32 << 20
)

// endpoint is what chat and embedding share: options, a limit on concurrency and the reading of failures.
type endpoint struct {
	Config
	// options go straight to the SDK's services, because its Client would add the environment's.
	options []option.RequestOption
	slots   *semaphore.Weighted
}

func newEndpoint(config Config) (*endpoint, error) {
	base, err := url.Parse(config.URL)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		// The URL is not quoted, as it may hold a password.
		return nil, errors.New("the model's URL must look like http://127.0.0.1:8080/v1")
	case config.Model == "":
		return nil, errors.New("the model's name is missing")
	case config.Concurrency < 0 || config.Timeout < 0:
		return nil, errors.New("the model's concurrency and timeout cannot be negative")
	}
	config.Concurrency = cmp.Or(config.Concurrency, defaultConcurrency)
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)

	// A redirect would send users' text to an address that nobody configured.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	options := []option.RequestOption{
		option.WithBaseURL(config.URL), option.WithHTTPClient(client), option.WithMaxRetries(0), option.WithMiddleware(limitReply),
	}
	if config.Key != "" {
		options = append(options, option.WithAPIKey(config.Key))
	}
	return &endpoint{config, options, semaphore.NewWeighted(int64(config.Concurrency))}, nil
}

func limitReply(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}

// call sends one request when a slot is free, and returns its status, or 0 if no reply came.
// Its error is the caller's own context's or a *model.Error.
func (e *endpoint) call(ctx context.Context, send func(context.Context, option.RequestOption) error) (status int, err error) {
	if err := e.slots.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer e.slots.Release(1)
	attempt, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()

	var response *http.Response
	err = send(attempt, option.WithResponseInto(&response))
	switch {
	case response != nil && response.StatusCode >= http.StatusMultipleChoices:
		return response.StatusCode, e.refusal(response, err)
	case err == nil:
		return http.StatusOK, nil
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case attempt.Err() != nil:
		return 0, e.transient("did not answer within %s", e.Timeout)
	case response != nil:
		return response.StatusCode, e.transient("sent a reply that could not be read")
	}
	return 0, e.transient("could not be reached: %s", networkCause(err))
}
