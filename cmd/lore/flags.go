package main

import (
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lore/lore/worker"
)

// gcPercent is below Go's 100 because most of the heap is weights and caches, which stay and hold few pointers.
const gcPercent = 40

// settings is a worker.Config as flags fill it in.
type settings struct {
	worker.Config
	cacheMiB int
	logLevel slog.Level
	logJSON  bool
}

// newSettings adds the flags that serve, worker and demo share.
func newSettings(flags *pflag.FlagSet) *settings {
	s := &settings{Config: worker.Defaults()}
	flags.StringVar(&s.Temporal, "temporal", "", "address of a Temporal cluster; TEMPORAL_… variables give its namespace, TLS and API key")
	flags.StringVar(&s.TaskQueue, "task-queue", s.TaskQueue, "Temporal task queue")
	flags.StringVar(&s.TemporalUI, "temporal-ui", "", "URL of the cluster's UI, for links")
	flags.StringVar(&s.Postgres, "postgres", "", "URL of a Postgres database for the ledger; also vectors and graph, unless the next two are given")
	flags.StringVar(&s.Qdrant, "qdrant", "", "gRPC address of Qdrant, with https:// for TLS; its key is in LORE_QDRANT_KEY")
	flags.StringVar(&s.Neo4j, "neo4j", "", "URL of Neo4j, as bolt://USER:PASSWORD@HOST:7687")
	flags.StringVar(&s.ModelDir, "model-dir", "", "folder with the local model's files, in place of a download")
	flags.StringVar(&s.LLM.URL, "llm-url", "", "OpenAI-compatible API that extracts, judges and observes; its key is in LORE_LLM_KEY")
	flags.StringVar(&s.LLM.Model, "llm-model", "", "model at --llm-url")
	flags.IntVar(&s.LLM.Concurrency, "llm-concurrency", s.LLM.Concurrency, "most requests to the LLM at once")
	flags.StringVar(&s.Embedder.URL, "embed-url", "", "OpenAI-compatible API that embeds; its key is in LORE_EMBED_KEY")
	flags.StringVar(&s.Embedder.Model, "embed-model", "", "model at --embed-url")
	flags.StringVar(&s.NextEmbedder.URL, "next-embed-url", "", "API of the embedder that lore reindex moves to; its key is in LORE_NEXT_EMBED_KEY")
	flags.StringVar(&s.NextEmbedder.Model, "next-embed-model", "", "model at --next-embed-url, or "+worker.LocalEmbedder+" for the built-in one")
	flags.IntVar(&s.ObserveAt, "observe-at", s.ObserveAt, "tokens of raw turns at which a session's older ones become notes")
	flags.IntVar(&s.ReflectAt, "reflect-at", s.ReflectAt, "tokens of notes at which they are rewritten")
	flags.Var((*days)(&s.KeepReceipts), "keep-receipts", "how long receipts and request ids are kept, as 90d or 36h")
	flags.StringVar(&s.NightlyAt, "nightly-at", s.NightlyAt, "time of the nightly consolidation")
	flags.StringVar(&s.NightlyZone, "nightly-zone", s.NightlyZone, "time zone of --nightly-at, as Europe/Riga")
	flags.IntVar(&s.cacheMiB, "cache-mib", s.CacheBytes>>20, "MiB of memories to keep ready; in-process vectors get half as much again")
	flags.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "debug, info, warn or error")
	flags.BoolVar(&s.logJSON, "log-json", false, "write the log as JSON")
	return s
}

// addListeners adds the flags of a process that serves HTTP.
func (s *settings) addListeners(flags *pflag.FlagSet) {
	flags.StringVar(&s.Listen, "listen", s.Listen, "address of the HTTP API and the console")
	flags.StringVar(&s.TemporalListen, "temporal-listen", s.TemporalListen, "loopback address of the embedded Temporal")
	flags.StringVar(&s.UIListen, "ui-listen", s.UIListen, "loopback address of the embedded Temporal's UI")
}

// start runs lore. Keys come only from the environment, since any user of the machine can read a command line.
func (s *settings) start(cmd *cobra.Command) (*worker.Worker, error) {
	s.AdminKey, s.QdrantKey = os.Getenv("LORE_ADMIN_KEY"), os.Getenv("LORE_QDRANT_KEY")
	s.LLM.Key, s.Embedder.Key, s.NextEmbedder.Key = os.Getenv("LORE_LLM_KEY"), os.Getenv("LORE_EMBED_KEY"), os.Getenv("LORE_NEXT_EMBED_KEY")
	s.CacheBytes, s.Version, s.Progress = s.cacheMiB<<20, cmd.Root().Version, cmd.ErrOrStderr()
	if os.Getenv("OTEL_TRACES_EXPORTER") == "otlp" { // That is lore's default, and it would make the embedded Temporal trace its own polling.
		_ = os.Unsetenv("OTEL_TRACES_EXPORTER") // The name is valid.
	}
	options := &slog.HandlerOptions{Level: s.logLevel}
	if s.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options)); s.logJSON {
		s.Log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	return worker.Start(cmd.Context(), s.Config)
}

// days is a duration that may also be written in whole days.
type days time.Duration

const day = 24 * time.Hour

func (d *days) Type() string { return "duration" }

func (d *days) String() string { return fmt.Sprintf("%dd", time.Duration(*d)/day) }

func (d *days) Set(text string) error {
	if n, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil {
		*d = days(time.Duration(n) * day)
		return nil
	}
	parsed, err := time.ParseDuration(text)
	*d = days(parsed)
	return err
}
