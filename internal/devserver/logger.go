package devserver

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"go.temporal.io/server/common/log/tag"
)

// logger passes Temporal's log to slog, a level lower, and never ends the process.
type logger struct {
	out *slog.Logger
	// serving is false during start and stop, when Temporal's services report each other's absence.
	serving atomic.Bool
	fatal   atomic.Pointer[error]
	// diskFailed is when SQLite last reported a full disk or an I/O error.
	diskFailed atomic.Pointer[time.Time]
}

func (l *logger) Debug(string, ...tag.Tag) {}
func (l *logger) Info(string, ...tag.Tag)  {}

func (l *logger) Warn(msg string, tags ...tag.Tag) { l.write(slog.LevelDebug, msg, tags) }

func (l *logger) Error(msg string, tags ...tag.Tag) {
	level := slog.LevelDebug
	if l.serving.Load() {
		level = slog.LevelWarn
	}
	if why := cause(tags); strings.Contains(why, "disk is full") || strings.Contains(why, "disk I/O error") {
		l.diskFailed.Store(new(time.Now()))
	}
	l.write(level, msg, tags)
}

func (l *logger) DPanic(msg string, tags ...tag.Tag) { l.write(slog.LevelError, msg, tags) }
func (l *logger) Panic(msg string, tags ...tag.Tag)  { l.Fatal(msg, tags...) }

func (l *logger) Fatal(msg string, tags ...tag.Tag) {
	err := fmt.Errorf("%s: %s", msg, cause(tags))
	l.fatal.CompareAndSwap(nil, &err)
	l.write(slog.LevelError, msg, tags)
}

// fatalError is the first thing that Temporal would have exited for.
func (l *logger) fatalError() error {
	if err := l.fatal.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *logger) write(level slog.Level, msg string, tags []tag.Tag) {
	l.out.Log(context.Background(), level, "Temporal: "+msg, "error", cause(tags))
}

// cause picks the error from the tags. The others are left out, since some hold whole requests and events.
func cause(tags []tag.Tag) string {
	for _, t := range tags {
		if t.Key() == "error" || t.Key() == "Error" {
			return fmt.Sprint(t.Value())
		}
	}
	return ""
}
