package testservices

import (
	"context"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Relay stands between one test and a shared service, so that the test can have an outage to itself.
type Relay struct {
	// Address reaches the service through the relay, in the form that NewRelay was given.
	Address string

	target string
	mu     sync.Mutex
	link   context.Context // Ends with the present period of service.
	cut    context.CancelFunc
}

// NewRelay relays to a service given as host:port or as a URL, until the test ends.
func NewRelay(t testing.TB, service string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	r := &Relay{target: service}
	if parsed, err := url.Parse(service); err == nil && parsed.Host != "" {
		r.target = parsed.Host
	}
	r.Address = strings.Replace(service, r.target, listener.Addr().String(), 1)
	r.Mend()
	t.Cleanup(func() {
		listener.Close()
		r.Cut()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(client)
		}
	}()
	return r
}

// Cut drops every connection, and each new one until Mend.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut()
}

// Mend ends an outage.
func (r *Relay) Mend() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.link, r.cut = context.WithCancel(context.Background())
}

func (r *Relay) carry(client net.Conn) {
	defer client.Close()
	r.mu.Lock()
	link := r.link
	r.mu.Unlock()
	server, err := new(net.Dialer).DialContext(link, "tcp", r.target)
	if err != nil {
		return
	}
	defer server.Close()
	open, hangUp := context.WithCancel(link)
	defer hangUp()
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(untilCut{link, to}, from)
		hangUp()
	}
	go pass(server, client)
	go pass(client, server)
	<-open.Done()
}

// untilCut passes no byte once Cut has returned, although the connection closes a moment later.
type untilCut struct {
	link context.Context
	to   io.Writer
}

func (w untilCut) Write(p []byte) (int, error) {
	if err := w.link.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(p)
}
