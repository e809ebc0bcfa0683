// Package child runs the lore binary as a process of its own, for benchmarks and fault tests.
package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/home"
)

// Server is a running `lore serve`, or another process such as `lore worker`, which has no Client and no Key.
type Server struct {
	*client.Client
	Key     string
	Process *os.Process
	exited  chan struct{}
}

// Serve starts `binary serve` on a data folder and returns once it is ready. Its ports are free ones unless flags name
// others, and its output is added to the file dir+".log".
func Serve(ctx context.Context, binary, dir string, flags ...string) (*Server, error) {
	var url string
	s, err := launch(ctx, exec.Command(binary, ServeArgs(dir, flags...)...), dir+".log", func(pid int) bool {
		announced, err := home.Read(dir)
		url = announced.URL
		return err == nil && announced.PID == pid
	})
	if err != nil {
		return nil, err
	}
	if s.Key, err = home.AdminKey(dir); err == nil {
		s.Client, err = client.New(url, s.Key, nil)
	}
	return s, err
}

// ServeArgs are the arguments with which Serve runs the binary.
func ServeArgs(dir string, flags ...string) []string {
	const free = "127.0.0.1:0"
	return append([]string{"serve", "--dir", dir, "--listen", free, "--temporal-listen", free, "--ui-listen", free}, flags...)
}

// Work starts `binary worker` and returns once it is taking tasks. Its output goes to logFile, which must be new.
func Work(ctx context.Context, binary, logFile string, flags ...string) (*Server, error) {
	return launch(ctx, exec.Command(binary, append([]string{"worker"}, flags...)...), logFile, func(int) bool {
		output, _ := os.ReadFile(logFile)
		return bytes.Contains(output, []byte("taking tasks"))
	})
}

// Start runs any command, with its output added to logFile, and does not wait for it to be ready.
func Start(cmd *exec.Cmd, logFile string) (*Server, error) {
	log, err := os.OpenFile(logFile, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Server{Process: cmd.Process, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Its log says how it ended.
		close(s.exited)
	}()
	return s, nil
}

func launch(ctx context.Context, cmd *exec.Cmd, logFile string, ready func(pid int) bool) (*Server, error) {
	s, err := Start(cmd, logFile)
	if err != nil {
		return nil, err
	}
	for !ready(cmd.Process.Pid) {
		select {
		case <-s.exited:
			output, err := os.ReadFile(logFile)
			return nil, errors.Join(fmt.Errorf("lore ended before it was ready:\n%s", output[max(0, len(output)-2000):]), err)
		case <-ctx.Done():
			s.Kill()
			return nil, ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
	return s, nil
}

// Running reports whether the process has not yet ended.
func (s *Server) Running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return true
	}
}

// Stop sends SIGTERM, and waits for the process to end.
func (s *Server) Stop() { s.end(syscall.SIGTERM) }

// Kill sends SIGKILL, and waits for the process to end.
func (s *Server) Kill() { s.end(os.Kill) }

func (s *Server) end(signal os.Signal) {
	_ = s.Process.Signal(signal) // It may have ended already.
	<-s.exited
}
