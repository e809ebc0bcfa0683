//go:build linux

package soak

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/child"
)

// patience is how long anything may take before it counts as stuck.
const patience = 4 * time.Minute

var binary = os.Getenv("LORE")

func TestMain(m *testing.M) {
	if binary == "" {
		dir, err := os.MkdirTemp("", "lore-binary-")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "lore")
		if output, err := exec.Command("go", "build", "-o", binary, "../../cmd/lore").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("cannot build lore: %v\n%s", err, output))
		}
	}
	m.Run()
}

// process is a child that can be run many times, into one log. Only the test's own goroutine may use it.
type process struct {
	t    *testing.T
	name string
	args []string
	env  []string
	// readyLine is what it logs once it is ready.
	readyLine string

	log string
	// logged is the length of the log when the present run began.
	logged int
	cmd    *exec.Cmd
	run    *child.Server
}

func newProcess(t *testing.T, name, readyLine string, args ...string) *process {
	// The settings of whoever runs the test must not point it at their own stores.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		family, _, _ := strings.Cut(name, "_")
		return slices.Contains([]string{"LORE", "TEMPORAL", "OTEL"}, family) && name != "LORE_CACHE" && name != "LORE_MODEL_DIR"
	})
	p := &process{t: t, name: name, args: args, env: env, readyLine: readyLine, log: filepath.Join(t.TempDir(), "log")}
	t.Cleanup(func() {
		p.stop(syscall.SIGKILL)
		_, race, found := strings.Cut(p.output(), "WARNING: DATA RACE")
		assert.False(t, found, "%s has a data race:%.6000s", name, race)
		if t.Failed() {
			t.Logf("the log of %s ends:\n%s", name, p.lastLines())
		}
	})
	return p
}

// launch returns without waiting for the process to be ready.
func (p *process) launch(moreArgs ...string) {
	p.cmd, p.logged = exec.Command(p.args[0], slices.Concat(p.args[1:], moreArgs)...), len(p.output())
	p.cmd.Env, p.cmd.SysProcAttr = p.env, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	var err error
	p.run, err = child.Start(p.cmd, p.log)
	require.NoError(p.t, err)
}

// becomesReady reports false if the process exits first.
func (p *process) becomesReady() bool {
	waitFor(p.t, p.name+" to start", func() bool { return strings.Contains(p.output()[p.logged:], p.readyLine) || !p.running() })
	return p.running()
}

func (p *process) start(moreArgs ...string) {
	p.launch(moreArgs...)
	require.True(p.t, p.becomesReady(), "%s did not start", p.name)
}

func (p *process) running() bool { return p.run != nil && p.run.Running() }

func (p *process) signal(signal syscall.Signal) {
	require.NoError(p.t, p.cmd.Process.Signal(signal), "%s has ended by itself", p.name)
}

func (p *process) stop(signal syscall.Signal) {
	if p.running() {
		p.signal(signal)
		waitFor(p.t, p.name+" to stop", func() bool { return !p.running() })
	}
}

func (p *process) output() string {
	text, _ := os.ReadFile(p.log) // There is none before the first run.
	return string(text)
}

func (p *process) lastLines() string {
	text := p.output()
	return text[max(0, len(text)-3000):]
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}
