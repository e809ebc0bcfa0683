// Command bench measures a lore binary at scale, on data that it makes itself.
//
//	go run ./internal/bench -lore PATH [-scale 0.1] SCENARIO... [-- SERVE-FLAGS...]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/lore/lore/internal/child"
)

var scenarios = map[string]func(*run){"doors": doors, "large": large, "many": many, "load": load}

// run is one scenario on a server of its own. Any error ends the program.
type run struct {
	ctx         context.Context
	binary, dir string
	flags       []string
	scale       float64
	lore        *child.Server
}

func main() {
	log.SetFlags(0)
	binary := flag.String("lore", "lore", "the binary to measure")
	scale := flag.Float64("scale", 1, "a factor on the sizes of the large inputs")
	flag.Parse()
	names, flags := flag.Args(), []string{}
	if i := slices.Index(names, "--"); i >= 0 {
		names, flags = names[:i], names[i+1:]
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return scenarios[name] == nil }) {
		log.Fatalf("name one or more scenarios: %s", strings.Join(slices.Sorted(maps.Keys(scenarios)), ", "))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, name := range names {
		fmt.Println(name)
		r := &run{ctx: ctx, binary: *binary, flags: flags, scale: *scale}
		scratch, err := os.MkdirTemp("", "lore-bench-")
		r.check(err)
		r.dir = filepath.Join(scratch, "data")
		r.start()
		scenarios[name](r)
		r.close()
	}
}

func (r *run) start() {
	var err error
	r.lore, err = child.Serve(r.ctx, r.binary, r.dir, r.flags...)
	r.check(err)
}

func (r *run) close() {
	if r.lore != nil {
		r.lore.Stop()
	}
	if r.dir != "" {
		_ = os.RemoveAll(filepath.Dir(r.dir))
	}
}

func (r *run) check(err error) {
	if err != nil {
		r.close()
		log.Fatal(err)
	}
}

func (r *run) scaled(n int) int { return max(1, int(float64(n)*r.scale)) }

func report(name, format string, args ...any) {
	fmt.Printf("  %-46s %s\n", name, fmt.Sprintf(format, args...))
}
