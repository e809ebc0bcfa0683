package rest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/lore/lore/schemas"
)

const problemType = "application/problem+json"

var statuses = map[schemas.Code]int{
	schemas.Invalid:         http.StatusUnprocessableEntity,
	schemas.Unauthenticated: http.StatusUnauthorized,
	schemas.Forbidden:       http.StatusForbidden,
	schemas.NotFound:        http.StatusNotFound,
	schemas.Conflict:        http.StatusConflict,
	schemas.TooLarge:        http.StatusRequestEntityTooLarge,
	schemas.Busy:            http.StatusTooManyRequests,
	schemas.Unavailable:     http.StatusServiceUnavailable,
}

// problem is the one form in which errors leave by HTTP.
type problem schemas.Problem

func newProblem(status int, detail string) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Detail: detail}
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return problemType }

func (p *problem) GetHeaders() http.Header {
	switch p.Status {
	case http.StatusServiceUnavailable, http.StatusTooManyRequests:
		return http.Header{"Retry-After": {"1"}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return nil
}

// The errors that huma finds itself, in reading a request, take the same form, with their causes in detail.
func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		var details []string
		for _, cause := range causes {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok && detail.Location == "body" {
				details = append(details, detail.Message)
			} else if ok {
				details = append(details, fmt.Sprintf("%.80s: %s (%.80q)", detail.Location, detail.Message, fmt.Sprint(detail.Value)))
			}
		}
		if len(details) > 0 {
			message = strings.Join(details[:min(len(details), 5)], "; ")
		}
		return newProblem(status, message)
	}
}

// problemOf maps an error to its status. An error that lore did not foresee keeps its cause to the log.
func problemOf(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	if status, ok := statuses[schemas.CodeOf(err)]; ok {
		return newProblem(status, err.Error())
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return newProblem(http.StatusServiceUnavailable, "the call was cut short")
	}
	return newProblem(http.StatusInternalServerError, "lore failed; its log has the cause")
}

func (d door) problem(ctx context.Context, err error) *problem {
	p := problemOf(err)
	if p.Status >= http.StatusInternalServerError && ctx.Err() == nil {
		d.service.Log.ErrorContext(ctx, "a call failed", "status", p.Status, "cause", err)
	}
	return p
}

// WriteError answers with a problem document.
func WriteError(w http.ResponseWriter, err error) {
	p := problemOf(err)
	for name, values := range p.GetHeaders() {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // The caller may have gone.
}
