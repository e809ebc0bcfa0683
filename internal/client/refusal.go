package client

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/lore/lore/schemas"
)

var codes = map[int]schemas.Code{
	http.StatusBadRequest:            schemas.Invalid,
	http.StatusUnprocessableEntity:   schemas.Invalid,
	http.StatusUnauthorized:          schemas.Unauthenticated,
	http.StatusForbidden:             schemas.Forbidden,
	http.StatusNotFound:              schemas.NotFound,
	http.StatusConflict:              schemas.Conflict,
	http.StatusRequestEntityTooLarge: schemas.TooLarge,
	http.StatusTooManyRequests:       schemas.Unavailable,
	http.StatusBadGateway:            schemas.Unavailable,
	http.StatusServiceUnavailable:    schemas.Unavailable,
	http.StatusGatewayTimeout:        schemas.Unavailable,
}

// refusal turns a problem document, or whatever a proxy sent in its place, into an error.
func refusal(response *http.Response) error {
	const longestProblem = 1 << 16
	var problem schemas.Problem
	if json.NewDecoder(io.LimitReader(response.Body, longestProblem)).Decode(&problem) != nil || problem.Detail == "" {
		problem.Detail = response.Request.URL.Host + " answered " + response.Status
		if moved, err := response.Location(); err == nil {
			problem.Detail += ", pointing at " + moved.Scheme + "://" + moved.Host
		}
	}
	err := schemas.Errorf(cmp.Or(codes[response.StatusCode], schemas.Internal), "%s", problem.Detail)
	if seconds, bad := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16); bad == nil {
		return postponed{err, &backoff.RetryAfterError{Duration: min(time.Duration(seconds)*time.Second, longPause)}}
	}
	return err
}

// postponed is a refusal that says when to try again.
type postponed struct {
	error
	pause error
}

func (p postponed) Unwrap() []error { return []error{p.error, p.pause} }
