package worker

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lore/lore/internal/doors/admission"
	"github.com/lore/lore/internal/doors/console"
	"github.com/lore/lore/internal/doors/mcp"
	"github.com/lore/lore/internal/doors/mem0"
	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/internal/telemetry"
)

// draining is how long calls in flight may take once lore is told to stop.
const draining = 5 * time.Second

type api struct {
	listener  net.Listener
	tls       *tls.Config
	telemetry *telemetry.Telemetry
	console   *console.Console
}

// listen takes the ports early, so that a busy one is reported before anything slow begins.
func (w *Worker) listen(ctx context.Context) (err error) {
	if err := w.measure(ctx); err != nil || w.config.Listen == "" {
		return err
	}
	scheme := "http"
	if w.config.TLSCert != "" {
		pair, err := tls.LoadX509KeyPair(w.config.TLSCert, w.config.TLSKey)
		if err != nil {
			return fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		scheme, w.api.tls = "https", &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	if w.api.listener, err = net.Listen("tcp", w.config.Listen); err != nil {
		return fmt.Errorf("cannot serve the API on %s (choose another address with --listen): %w", w.config.Listen, err)
	}
	w.onStop(func() error { _ = w.api.listener.Close(); return nil }) // Serving closes it first.
	address := w.api.listener.Addr().(*net.TCPAddr)
	host := address.IP
	if host.IsUnspecified() {
		host = net.IPv4(127, 0, 0, 1)
	}
	w.URL = scheme + "://" + net.JoinHostPort(host.String(), strconv.Itoa(address.Port))
	return nil
}

// serve opens the doors, and tells local clients where they are.
func (w *Worker) serve(context.Context) (err error) {
	if w.api.listener == nil {
		return nil
	}
	mux := http.NewServeMux()
	rest.Mount(mux, w.service)
	mux.Handle("/mcp", mcp.Handler(w.service))
	mem0.Mount(mux, w.service)
	w.api.console = console.Mount(mux, w.service)
	w.mountMetrics(mux)
	guarded := admission.Guard(mux, w.service.Authenticate, admission.Defaults())
	w.serveOn(w.api.listener, w.api.telemetry.HTTP(guarded), w.api.tls)
	announcement := home.Server{URL: w.URL, PID: os.Getpid()}
	if w.api.tls != nil {
		if announcement.Cert, err = filepath.Abs(w.config.TLSCert); err != nil {
			return err
		}
	}
	withdraw, err := home.Announce(w.config.Dir, announcement)
	if err == nil {
		w.onStop(withdraw)
	}
	return err
}

// serveOn serves HTTP until Stop, or HTTPS if secure is given.
func (w *Worker) serveOn(listener net.Listener, handler http.Handler, secure *tls.Config) {
	calls, endCalls := context.WithCancel(context.Background())
	server := &http.Server{
		Handler: handler, TLSConfig: secure, BaseContext: func(net.Listener) context.Context { return calls },
		ReadHeaderTimeout: 10 * time.Second, WriteTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(w.config.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		serve := server.Serve
		if secure != nil {
			serve = func(l net.Listener) error { return server.ServeTLS(l, "", "") }
		}
		if err := serve(listener); !errors.Is(err, http.ErrServerClosed) {
			w.fail(err)
		}
	}()
	w.onStop(func() error {
		defer endCalls()
		ctx, cancel := context.WithTimeout(calls, draining)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			return server.Close()
		}
		return nil
	})
}

// SignInLink returns a URL that signs a browser in to the console as the admin, once. It needs a lore that serves HTTP.
func (w *Worker) SignInLink() string { return w.URL + w.api.console.Invite() }
