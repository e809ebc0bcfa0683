package admission

import (
	"io"
	"net/http"
	"time"
)

// paced is a body that must keep coming. Its clock runs only while it is being read.
type paced struct {
	io.ReadCloser
	connection *http.ResponseController
	perByte    time.Duration
	left       time.Duration
	ended      error
}

// pace sets a deadline at once, since the server itself reads on in a body that a door has refused.
func pace(w http.ResponseWriter, body io.ReadCloser, limits Limits) *paced {
	p := &paced{ReadCloser: body, connection: http.NewResponseController(w), perByte: time.Second / time.Duration(limits.BytesPerSecond), left: limits.Grace}
	p.setDeadline()
	return p
}

func (p *paced) setDeadline() time.Time {
	now := time.Now()
	_ = p.connection.SetReadDeadline(now.Add(p.left)) // Only a test's recorder lacks deadlines.
	return now
}

func (p *paced) Read(into []byte) (n int, err error) {
	if p.ended != nil { // A deadline set after the body's end would cancel the call.
		return 0, p.ended
	}
	began := p.setDeadline()
	n, p.ended = p.ReadCloser.Read(into)
	p.left += time.Duration(n)*p.perByte - time.Since(began)
	return n, p.ended
}
