package schemas

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Code is the kind of an error. In Temporal it is the type of the application error.
type Code string

// The kinds of error. Only Unavailable, Internal and Busy are worth a retry.
const (
	Invalid         Code = "Invalid"
	Unauthenticated Code = "Unauthenticated"
	Forbidden       Code = "Forbidden"
	NotFound        Code = "NotFound"
	Conflict        Code = "Conflict"
	TooLarge        Code = "TooLarge"
	Unavailable     Code = "Unavailable"
	Internal        Code = "Internal"
	// Busy refuses an HTTP request for which there is no room at present.
	Busy Code = "Busy"
	// ModelFailed is the fault of an LLM or a remote embedder in background work.
	ModelFailed Code = "ModelFailed"
)

// Retryable reports whether the same call may succeed later.
func (c Code) Retryable() bool { return c == Unavailable || c == Internal || c == Busy }

// Error is a failure that a caller can act on.
type Error struct {
	Code  Code
	cause error
}

// Errorf makes an Error whose message names the cause.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, cause: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// CodeOf returns the kind of err, which is Internal unless it wraps an Error.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}

// Problem is an error as HTTP carries it: an RFC 9457 problem document.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"The cause."`
}

// Quote quotes a bad value for an error, cut short if it is long.
func Quote(value string) string {
	const longest = 60
	if utf8.RuneCountInString(value) > longest {
		return fmt.Sprintf("%.*q…", longest, value)
	}
	return strconv.Quote(value)
}
