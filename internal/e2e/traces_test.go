package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	otlp "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
)

// collector receives spans as an OpenTelemetry collector does.
type collector struct {
	otlp.UnimplementedTraceServiceServer
	mu       sync.Mutex
	received strings.Builder
	byTrace  map[string][]string // The names of its spans.
}

func (c *collector) Export(_ context.Context, export *otlp.ExportTraceServiceRequest) (*otlp.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received.WriteString(export.String())
	for _, resource := range export.ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			for _, span := range scope.Spans {
				c.byTrace[string(span.TraceId)] = append(c.byTrace[string(span.TraceId)], span.Name)
			}
		}
	}
	return &otlp.ExportTraceServiceResponse{}, nil
}

func (c *collector) overHTTP(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		var export otlp.ExportTraceServiceRequest
		assert.NoError(t, proto.Unmarshal(body, &export))
		_, err = c.Export(r.Context(), &export)
		assert.NoError(t, err)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (c *collector) overGRPC(t *testing.T) (url string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	otlp.RegisterTraceServiceServer(server, c)
	go server.Serve(listener) //nolint:errcheck // If it fails, no spans arrive.
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

// traceWith returns the names of the spans of the trace that has the named one, and all that was received.
func (c *collector) traceWith(name string) (names []string, received string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, trace := range c.byTrace {
		if slices.Contains(trace, name) {
			names = trace
		}
	}
	return names, c.received.String()
}

func TestOneTraceCrossesHTTPWorkflowAndStores(t *testing.T) {
	for protocol, listen := range map[string]func(*collector, *testing.T) string{"http/protobuf": (*collector).overHTTP, "grpc": (*collector).overGRPC} {
		t.Run(protocol, func(t *testing.T) {
			spans := &collector{byTrace: map[string][]string{}}
			t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
			t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", listen(spans, t))
			lore := loretest.Start(t)
			space := spaceOn(t, lore).of("marguerite")
			space.say("I live in Tallinn.", "")
			space.settle()
			space.recall("Is it Tallinn?")
			space.turns("")
			require.NoError(t, lore.Stop())

			write, received := spans.traceWith("POST /v1/turns")
			assert.Subset(t, write, []string{"HandleSignal:wake", "RunActivity:" + string(schemas.EmbedStep), "ledger.write", "embedder.embed", "vectors.upsert", "graph.link"})
			assert.NotRegexp(t, "Tallinn|marguerite", received)
		})
	}
}
