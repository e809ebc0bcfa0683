package openai

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	sdk "github.com/openai/openai-go/v3"

	"github.com/lore/lore/internal/model"
)

func (e *endpoint) transient(format string, args ...any) *model.Error {
	return &model.Error{Cause: "model " + e.Model + " " + fmt.Sprintf(format, args...)}
}

// errorName is the shape of an error's type or code. Free text in their place could be an echo of the input.
var errorName = regexp.MustCompile(`^[A-Za-z][A-Za-z_.]{0,47}$`)

// refusal keeps a failed reply's status, type and code. It drops the message, in which servers quote the input and the key.
func (e *endpoint) refusal(response *http.Response, err error) *model.Error {
	status := response.StatusCode
	failure := e.transient("answered %d %s", status, http.StatusText(status))
	if body, ok := errors.AsType[*sdk.Error](err); ok {
		for _, name := range []string{body.Type, body.Code} {
			if errorName.MatchString(name) && (e.Key == "" || !strings.Contains(name, e.Key)) {
				failure.Cause += ", " + name
			}
		}
	}
	failure.Permanent = status < http.StatusInternalServerError && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
	failure.RetryAfter = retryAfter(response.Header, time.Now())
	return failure
}

// longestWait keeps a server's mistake from parking work for days.
const longestWait = time.Hour

// retryAfter reads Retry-After, in seconds or as a date, or the finer Retry-After-Ms.
func retryAfter(header http.Header, now time.Time) time.Duration {
	var seconds float64
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if s, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		seconds = s
	} else if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = at.Sub(now).Seconds()
	}
	if seconds > 0 {
		return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	}
	return 0
}

// networkCause words a failure to connect. Other errors of the HTTP client can quote the URL or the server's bytes.
func networkCause(err error) string {
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return cause.Error()
	}
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return cause.Error()
	}
	return "the connection failed before a reply"
}
