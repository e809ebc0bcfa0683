// Package client calls lore's HTTP API. Failures are schemas.Error values, and passing ones are retried.
package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/lore/lore/schemas"
)

const (
	maxTries   = 12
	firstPause = 100 * time.Millisecond
	longPause  = 10 * time.Second
)

// Client is safe for concurrent use.
type Client struct {
	// Vouch, if set before the first call, is asked before each attempt whether the address is still lore's.
	Vouch func() error

	url, key string
	http     *http.Client
	// reached tells a server that is restarting, and worth waiting for, from a wrong address.
	reached atomic.Bool
}

// New returns a client of the server at address. A nil trust means the system's certificates.
func New(address, key string, trust *tls.Config) (*Client, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return nil, schemas.Errorf(schemas.Invalid, "the URL must look like http://127.0.0.1:7077, not %s", schemas.Quote(address))
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = trust
	return &Client{
		url: strings.TrimRight(address, "/"),
		key: strings.TrimSpace(key),
		http: &http.Client{
			Transport: transport,
			// A redirect would carry the key to another address, and turn a POST into a GET.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// URL is the server's address.
func (c *Client) URL() string { return c.url }

// Write calls a POST route that changes something. It gives the request a request_id if it has none, so that a retry
// cannot apply it twice.
func Write[Reply any, Request schemas.Request](ctx context.Context, c *Client, path string, request Request) (Reply, error) {
	if request.From().RequestID == "" {
		reflect.ValueOf(&request).Elem().FieldByName("RequestID").SetString(rand.Text())
	}
	return Call[Reply](ctx, c, http.MethodPost, path, request)
}

// Call calls a route that is safe to repeat as it stands.
func Call[Reply any](ctx context.Context, c *Client, method, path string, request schemas.Request) (Reply, error) {
	var reply Reply
	body, err := retry(ctx, c, func() ([]byte, error) {
		response, err := c.send(ctx, method, path, request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return body, c.broken(err)
	})
	if err != nil {
		return reply, err
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return reply, fmt.Errorf("%s does not answer like lore: %w", c.url, err)
	}
	return reply, nil
}

// retry repeats a call for about half a minute while it fails as Unavailable.
func retry[T any](ctx context.Context, c *Client, call func() (T, error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = firstPause, longPause
	return backoff.Retry(ctx, func() (T, error) {
		result, err := call()
		if err != nil && (schemas.CodeOf(err) != schemas.Unavailable || !c.reached.Load()) {
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries))
}

// send makes one attempt, and returns only a successful response.
func (c *Client) send(ctx context.Context, method, path string, request schemas.Request) (*http.Response, error) {
	// Encoding would put U+FFFD in place of a bad byte, so the server could not quote it.
	if err := schemas.CheckCaller(request.From()); err != nil {
		return nil, err
	}
	if c.Vouch != nil {
		if err := c.Vouch(); err != nil {
			return nil, c.broken(err)
		}
	}
	var body bytes.Buffer
	if method == http.MethodGet || method == http.MethodDelete {
		path += "?" + query(request).Encode()
	} else {
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(request); err != nil {
			return nil, err
		}
	}
	call, err := http.NewRequestWithContext(ctx, method, c.url+path, &body)
	if err != nil {
		return nil, err
	}
	call.Header.Set("Authorization", "Bearer "+c.key)
	call.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(call)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, c.broken(failed.Err)
	}
	c.reached.Store(true)
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, refusal(response)
	}
	return response, nil
}

func (c *Client) broken(err error) error {
	if err == nil {
		return nil
	}
	return schemas.Errorf(schemas.Unavailable, "cannot reach lore at %s: %w", c.url, err)
}

// query holds the request's fields that have a query tag and a value.
func query(request schemas.Request) url.Values {
	values, fields := url.Values{}, reflect.ValueOf(request)
	for _, field := range reflect.VisibleFields(fields.Type()) {
		name, value := field.Tag.Get("query"), fields.FieldByIndex(field.Index)
		if name == "" || value.IsZero() {
			continue
		}
		if at, ok := value.Interface().(schemas.Time); ok {
			values.Set(name, at.Format(time.RFC3339Nano))
		} else {
			values.Set(name, fmt.Sprint(value))
		}
	}
	return values
}
