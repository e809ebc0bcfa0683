// Package devserver runs the real Temporal server and its UI inside this process, on SQLite.
//
// Nothing here asks for a key, so every listener is on loopback and refuses web pages of other sites.
package devserver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/server/temporal"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
)

// Namespace is the namespace that exists from the first start.
const Namespace = "default"

const readyTimeout = 30 * time.Second

// Config says where the server keeps its data and where it listens. Port 0 takes a free port.
type Config struct {
	// Dir is made if it is absent. The caller ensures that only one server uses it at a time.
	Dir string
	// Listen is the loopback address of the gRPC API.
	Listen string
	// UIListen is the loopback address of the UI. Empty means no UI.
	UIListen string
	// SearchAttributes are given to the namespace when it is made.
	SearchAttributes map[string]enumspb.IndexedValueType
	// Log receives Temporal's errors as warnings, and its warnings at debug level. Nil discards them.
	Log *slog.Logger
}

// Server is a running Temporal server.
type Server struct {
	address  netip.AddrPort
	log      *logger
	database *database
	temporal temporal.Server
	ui       *http.Server
	uiURL    string
	endCalls context.CancelFunc
	stop     func() error
}

// Start returns once the server can run workflows. ctx bounds the start alone.
func Start(ctx context.Context, cfg Config) (_ *Server, err error) {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	s := &Server{log: &logger{out: cfg.Log}}
	s.stop = sync.OnceValue(s.shutDown)
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Stop())
		}
	}()

	var uiListener net.Listener
	if cfg.UIListen != "" {
		if uiListener, err = listen("Temporal UI", cfg.UIListen); err != nil {
			return nil, err
		}
		defer func() {
			if s.ui == nil {
				uiListener.Close()
			}
		}()
	}
	if err := s.startTemporal(ctx, cfg); err != nil {
		return nil, err
	}
	if uiListener != nil {
		if s.ui, err = serveUI(uiListener, s.Address(), cfg.Log); err != nil {
			return nil, fmt.Errorf("start the Temporal UI: %w", err)
		}
		s.uiURL = "http://" + uiListener.Addr().String()
	}
	return s, nil
}

// Address is the host and port of the gRPC API.
func (s *Server) Address() string { return s.address.String() }

// UIURL is the address of the UI, or empty if there is none.
func (s *Server) UIURL() string { return s.uiURL }

// DiskFailing reports whether the database could not be written in the last few seconds. Clients see only a timeout.
func (s *Server) DiskFailing() bool {
	failed := s.log.diskFailed.Load()
	return failed != nil && time.Since(*failed) < 10*time.Second
}

// Scrub leaves no payload of a deleted run in any file. A run counts as deleted once DescribeWorkflowExecution
// answers NotFound for it. Scrub also removes what starts that Temporal refused have left behind.
func (s *Server) Scrub(ctx context.Context) error {
	if err := s.database.scrub(ctx); err != nil {
		return fmt.Errorf("scrub Temporal's database: %w", err)
	}
	return nil
}

// Stop ends the server, and may be repeated. Calls in flight fail, so stop workers first.
func (s *Server) Stop() error { return s.stop() }

func (s *Server) shutDown() error {
	s.log.serving.Store(false)
	var errs []error
	if s.ui != nil {
		errs = append(errs, s.ui.Close())
	}
	if s.temporal != nil {
		s.endCalls()
		errs = append(errs, s.temporal.Stop())
	}
	if s.database != nil {
		errs = append(errs, s.database.close())
	}
	return errors.Join(errs...)
}

func (s *Server) startTemporal(ctx context.Context, cfg Config) error {
	ports, err := reservePorts(cfg.Listen)
	if err != nil {
		return err
	}
	defer ports.release()
	s.address = ports.frontend
	if s.database, err = openDatabase(ctx, cfg); err != nil {
		return fmt.Errorf("open Temporal's database in %s: %w", cfg.Dir, err)
	}
	ports.release()
	running, endCalls := context.WithCancel(context.Background())
	s.endCalls = endCalls
	options := append(serverOptions(ports, s.database.config, s.log), temporal.WithChainedFrontendGrpcInterceptors(endWith(running)))
	if s.temporal, err = assemble(s.log, options); err != nil {
		return fmt.Errorf("start Temporal: %w", err)
	}
	if err := errors.Join(s.temporal.Start(), s.log.fatalError()); err != nil {
		return fmt.Errorf("start Temporal: %w", err)
	}
	if err := awaitReady(ctx, s.Address()); err != nil {
		return fmt.Errorf("wait for Temporal: %w", err)
	}
	s.log.serving.Store(true)
	return nil
}

// endWith ends calls when running ends. A stop would otherwise wait for every long poll.
func endWith(running context.Context) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(running, cancel)()
		return handle(ctx, request)
	}
}

// assemble builds the server, which binds its ports. Temporal reports a port that was taken since it was reserved
// through Fatal, and then panics because that returned.
func assemble(log *logger, options []temporal.ServerOption) (server temporal.Server, err error) {
	defer func() {
		if fatal := log.fatalError(); fatal != nil {
			_ = recover()
			server, err = nil, fatal
		}
	}()
	if server, err = temporal.NewServer(options...); err != nil {
		return nil, err
	}
	return server, nil
}

// awaitReady looks up a workflow that does not exist, which takes the frontend, the namespace and the history shard.
func awaitReady(ctx context.Context, address string) error {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	request := &workflowservice.DescribeWorkflowExecutionRequest{
		Namespace: Namespace,
		Execution: &commonpb.WorkflowExecution{WorkflowId: "readiness-probe"},
	}
	_, err = backoff.Retry(ctx, func() (any, error) {
		_, err := workflowservice.NewWorkflowServiceClient(conn).DescribeWorkflowExecution(ctx, request)
		if status.Code(err) == codes.NotFound {
			return nil, nil
		}
		return nil, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(10*time.Millisecond)))
	return err
}
